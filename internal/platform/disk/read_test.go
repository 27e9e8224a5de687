package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileOverTheLimitIsNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for _, source := range []io.Reader{file, strings.NewReader("12345")} {
		if _, err := ReadAtMost(source, 4); !errors.Is(err, ErrTooLarge) {
			t.Errorf("a %T of 5 bytes gave %v", source, err)
		}
	}
	if content, err := ReadAtMost(file, 5); string(content) != "12345" {
		t.Errorf("after the refusal, %q was left to read: %v", content, err)
	}
}
