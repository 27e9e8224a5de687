package pagetest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// recordedOrigin stands for the server's, whose port differs each time.
const recordedOrigin = "http://app.test"

// recording has each distinct page and element once. They are referred to by position, from 1.
type recording struct {
	// Site is a digest of the site as the test gives it.
	Site     string
	Calls    []*call
	Pages    []json.RawMessage
	Elements []json.RawMessage
}

// call is one input, or one wait for its effect, with all that followed until the next.
type call struct {
	Input string
	// Left is the page that was rechecked as a click left a field.
	Before, Left, Interim, After int
	Observation                  *journal.Observation
	Moved                        bool
	Error                        string
	// Reads are the pages that later snapshots showed, and Blocked the inputs whose targets could not be used.
	Reads    []int
	Blocked  map[string]*journal.ActionabilityError
	Received []string
}

// storedPage and storedElement add what a snapshot's own JSON leaves out.
type storedPage struct {
	page.Snapshot
	Mark     english.DecimalMark `json:"mark,omitempty"`
	Elements []int               `json:"elements"`
}

type storedElement struct {
	page.Element
	Notation *page.Notation `json:"notation,omitempty"`
}

func inputOf(a journal.Action) string {
	return strings.TrimRight(fmt.Sprintf("%s [%d %d] %s|%s", a.Verb, a.Element, a.Destination, a.Value, a.Phrase), "|")
}

func digest(site string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(site))) }

func (r *recording) add(s *page.Snapshot) int {
	if s == nil {
		return 0
	}
	stored := storedPage{Snapshot: *s, Mark: s.Mark}
	for _, e := range s.Elements {
		element := storedElement{*e, e.Notation}
		element.Box = page.Box{X: math.Round(e.Box.X), Y: math.Round(e.Box.Y), Width: math.Round(e.Box.Width), Height: math.Round(e.Box.Height)}
		stored.Elements = append(stored.Elements, intern(&r.Elements, encode(element)))
	}
	return intern(&r.Pages, encode(stored))
}

var zeroField = regexp.MustCompile(`,"[A-Z]\w*":(null|false|0\b|"")`)

func encode[T any](value T) []byte {
	line, _ := json.Marshal(value) // it holds only text and numbers
	return zeroField.ReplaceAll(line, nil)
}

func intern(table *[]json.RawMessage, line []byte) int {
	if at := slices.IndexFunc(*table, func(other json.RawMessage) bool { return bytes.Equal(other, line) }); at >= 0 {
		return at + 1
	}
	*table = append(*table, line)
	return len(*table)
}

// page returns a new copy of a page, as a browser would, or nil for number 0.
func (r *recording) page(t testing.TB, number int) *page.Snapshot {
	if number == 0 {
		return nil
	}
	var stored storedPage
	check(t, json.Unmarshal(r.Pages[number-1], &stored))
	s := &stored.Snapshot
	s.Mark = stored.Mark
	for _, n := range stored.Elements {
		var e storedElement
		check(t, json.Unmarshal(r.Elements[n-1], &e))
		e.Element.Notation = e.Notation
		s.Elements = append(s.Elements, &e.Element)
	}
	s.Link()
	return s
}

func pathOf(t testing.TB) string {
	name := regexp.MustCompile(`\W+`).ReplaceAllString(strings.TrimPrefix(t.Name(), "Test"), "-")
	return filepath.Join("testdata", "recorded", name+".json")
}

// save writes each call, page and element on a line of its own.
func (r *recording) save(t testing.TB, origin string) {
	text := fmt.Sprintf(`{"Site":%q,"Calls":%s,"Pages":%s,"Elements":%s}`+"\n", r.Site, lines(r.Calls), lines(r.Pages), lines(r.Elements))
	check(t, os.MkdirAll(filepath.Dir(pathOf(t)), 0o755))
	check(t, os.WriteFile(pathOf(t), []byte(strings.ReplaceAll(text, origin, recordedOrigin)), 0o644))
}

func lines[T any](values []T) string {
	var all []string
	for _, value := range values {
		all = append(all, string(encode(value)))
	}
	return "[\n" + strings.Join(all, ",\n") + "\n]"
}

func load(t testing.TB, path string) (r recording) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; record it by running this test with -update", err)
	}
	check(t, json.Unmarshal(data, &r))
	return r
}

// Pages returns the pages of all the project's recordings, by file and position.
func Pages(t testing.TB) map[string]*page.Snapshot {
	pages := map[string]*page.Snapshot{}
	for _, folder := range []string{"*", "*/*"} {
		paths, err := filepath.Glob(filepath.Join(moduleRoot(t), "internal", folder, "testdata/recorded/*.json"))
		check(t, err)
		for _, path := range paths {
			r := load(t, path)
			for i := range r.Pages {
				pages[fmt.Sprintf("%s, page %d", filepath.Base(path), i+1)] = r.page(t, i+1)
			}
		}
	}
	return pages
}

func moduleRoot(t testing.TB) string {
	folder, err := os.Getwd()
	check(t, err)
	return folder[:strings.LastIndex(folder, "internal")]
}
