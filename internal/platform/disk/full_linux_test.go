package disk

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestExplainNamesAFullDisk(t *testing.T) {
	err := Explain(os.WriteFile("/dev/full", []byte("x"), 0o600), "keep the run", "/data", "ERRAND_HOME")
	want := "could not keep the run in /data: the disk is full; free some space, or set ERRAND_HOME"
	if !errors.Is(err, ErrFull) || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}
