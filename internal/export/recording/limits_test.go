package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func packed(t testing.TB, comment, text string) []byte {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	packer.Comment = comment
	_, err := packer.Write([]byte(text))
	check(t, err)
	check(t, packer.Close())
	return out.Bytes()
}

func TestAFileBeyondTheLimitsIsRefused(t *testing.T) {
	path, whole := filepath.Join(t.TempDir(), "a.vbrec"), sample(t)
	refused := func(want string) {
		t.Helper()
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refused("name a .vbrec file")
	for want, content := range map[string]string{
		"exceeded max depth": strings.Replace(whole, `"Café"`, strings.Repeat("[", 1<<20), 1),
		"larger than 16 MB":  strings.Replace(whole, `"steps":[`, `"steps":[`+strings.Repeat(" ", mostMetadataBytes), 1),
		"not a recording":    string(packed(t, "", whole)),
	} {
		check(t, os.WriteFile(path, []byte(content), 0o600))
		refused(want)
	}
	check(t, os.Truncate(path, mostBytes+1))
	refused("larger than 512 MB")
}

// gzip reads files that are joined as one, which makes a large bomb cheap to build.
func TestAStreamThatUnpacksToGigabytesIsReadNoFurtherThanALine(t *testing.T) {
	bomb := bytes.NewReader(slices.Concat(packed(t, "", page+"\n"), bytes.Repeat(packed(t, "", strings.Repeat("x", 1<<20)), 4096)))
	events, err := Streamed(bomb)
	check(t, err)
	if n := len(slices.Collect(events)); n != 1 || bomb.Len() < int(bomb.Size())*9/10 {
		t.Errorf("it has %d events, and %d of %d bytes are unread", n, bomb.Len(), bomb.Size())
	}
}

func TestAStreamFromANewerErrandIsRefused(t *testing.T) {
	if _, err := Streamed(bytes.NewReader(packed(t, "errand stream 2", page+"\n"))); err == nil || !strings.Contains(err.Error(), "upgrade errand") {
		t.Errorf("got %v", err)
	}
}

// What plays is handed to the player as it is written anew, so that must read the same.
func FuzzParse(f *testing.F) {
	whole := sample(f)
	f.Add([]byte(whole))
	f.Add([]byte(whole[:len(whole)-20]))
	f.Add([]byte(`{"events":[{"type":2,"timestamp":1,"data":{"a":"\ud800"}}],"x":[],"metadata":{"steps":[{"actions":[{}]}]},"version":1,"format":"vbrec"}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := Parse(content, "a.vbrec")
		if err != nil {
			return
		}
		var written bytes.Buffer
		check(t, file.Write(&written))
		again, err := Parse(written.Bytes(), "again.vbrec")
		if err != nil || !again.Playable() || len(again.Events) != len(file.Events) || !reflect.DeepEqual(again.Metadata.Error, file.Metadata.Error) {
			t.Errorf("it is written as %q, which reads as %+v: %v", &written, again, err)
		}
	})
}

// A stream is redacted again when a password is recognised late, by a scanner that trusts its JSON.
func FuzzStreamed(f *testing.F) {
	f.Add(page + "\n" + `{"type":3,"data":{"text":"tr0ub\"4dor", "b\\" : ["\\\\"]}}` + "\n{")
	f.Fuzz(func(t *testing.T, text string) {
		events, err := Streamed(bytes.NewReader(packed(t, "", text)))
		check(t, err)
		for e := range events {
			if clean := redact(e.Data, journal.NewRedactor(`tr0ub"4dor`)); !json.Valid(clean) {
				t.Errorf("%s is redacted to %s", e.Data, clean)
			}
		}
	})
}
