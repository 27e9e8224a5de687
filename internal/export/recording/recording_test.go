package recording

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

const page = `{"type":2,"document":"a","data":{"node":{"tagName":"input","textContent":"Café"}}}`

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStream(t *testing.T, redactor *journal.Redactor) (stream *Stream, read func() []Event) {
	path := filepath.Join(t.TempDir(), "stream")
	stream, err := Create(path, redactor)
	check(t, err)
	return stream, func() []Event {
		content, err := os.ReadFile(path)
		check(t, err)
		events, err := Streamed(bytes.NewReader(content))
		check(t, err)
		return slices.Collect(events)
	}
}

func TestAStreamIsOnDiskBeforeItEnds(t *testing.T) {
	stream, read := newStream(t, journal.NewRedactor("secret"))
	for _, event := range []string{`not "JSON`, `{"type":3}`, `{"data":"`, page} {
		stream.Add("tab", event)
	}
	for deadline := time.Now().Add(time.Minute); len(read()) == 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	if events := read(); len(events) != 1 || !(File{Events: events}).Playable() {
		t.Errorf("a killed run would leave %+v", events)
	}
	check(t, stream.Close())
}

func TestSecretsKnownEarlyAndLate(t *testing.T) {
	redactor := journal.NewRedactor("input", `tr0ub"4dor`)
	stream, read := newStream(t, redactor)
	stream.Add("tab", page)
	stream.Add("tab", `{"type":3,"data":{"text":"tr0ub\"4","href":"/?p=tr0ub%224dor","input":["opensesame"]}}`)
	stream.Keep("/a.css", "/a.css", "text/css", []byte(`a::after { content: "opensesame" }`))
	redactor.Hide("opensesame")
	check(t, stream.Close())
	var got []string
	for _, e := range read() {
		got = append(got, string(e.Data))
	}
	want := []string{
		`{"node":{"tagName":"input","textContent":"Café"}}`,
		`{"text":"•••","href":"/?p=•••","input":["•••"]}`,
		`{"tag":"asset","payload":{"url":"/a.css","type":"text/css","text":"a::after { content: \"•••\" }"}}`,
		`{"tag":"end"}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func sample(t testing.TB) string {
	event := Event{Type: fullSnapshot, Timestamp: 1, Data: []byte(`{"text":"Café"}`)}
	var file strings.Builder
	check(t, File{Describe("id", nil), []Event{event, event, event}}.Write(&file))
	return file.String()
}

func TestAFileCutAnywhereKeepsItsWholeEvents(t *testing.T) {
	whole := sample(t)
	for end := range len(whole) {
		file, err := Parse([]byte(whole[:end]), "cut.vbrec")
		want := strings.Count(whole[:end], `"Café"}}`)
		if len(file.Events) != want || (err != nil) != (want == 0) || want > 0 && !bytes.Contains(file.Events[0].Data, []byte("Café")) {
			t.Fatalf("%q gives %d events and %v", whole[:end], len(file.Events), err)
		}
	}
}

func TestFilesThatDoNotPlay(t *testing.T) {
	whole := sample(t)
	for content, want := range map[string]string{
		"":                         "it is empty",
		"\x89PNG\x00\x01":          "not a recording of errand's",
		`[{"type":2}]`:             "not a recording of errand's",
		`{"events":[],"format":3}`: "not a recording of errand's",
		whole + whole:              "more follows the recording",
		strings.Replace(whole, `"version":1`, `"version":2`, 1):    "from a newer errand",
		strings.Replace(whole, `,{"type":2`, `,{"type":?`, 1):      "damaged in event 2",
		strings.Replace(whole, `"timestamp":1,`, ``, 1):            "damaged in event 1",
		strings.Replace(whole, `"metadata"`, `"other"`, 1):         "lacks its version or its metadata",
		strings.ReplaceAll(whole, `{"type":2`, `{"type":3`):        "before its first page",
		strings.Replace(whole, `"steps":[]`, `"steps":"three"`, 1): `damaged in "metadata"`,
	} {
		if _, err := Parse([]byte(content), "a.vbrec"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, not %q", content, err, want)
		}
	}
}

func TestAnEditorKeepsNoneOfASecretsFirstKeys(t *testing.T) {
	stream, read := newStream(t, journal.NewRedactor("zq7-secret"))
	stream.Mask(true)
	stream.Add("tab", `{"type":3,"document":"a","data":{"adds":[{"node":{"textContent":"zq7"}},{"node":{"textContent":"Saving"}}]}}`)
	check(t, stream.Close())
	if data := string(read()[0].Data); strings.Contains(data, "zq7") || !strings.Contains(data, "Saving") {
		t.Errorf("the recording has %s", data)
	}
}
