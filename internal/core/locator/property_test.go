package locator_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/harness/pagetest"
	"github.com/errand/errand/internal/lang/grammar"
)

// eachControl tries every usable control of every recorded page. To decline is always allowed, so it also checks that most are found.
func eachControl(t *testing.T, isFound func(where string, e *page.Element) bool) {
	t.Parallel()
	pages, tried, found := pagetest.Pages(t), 0, 0
	for _, where := range slices.Sorted(maps.Keys(pages)) {
		for _, e := range pages[where].All(isUsable) {
			if tried++; isFound(where, e) {
				found++
			}
		}
	}
	if t.Logf("found %d of %d controls on %d pages", found, tried, len(pages)); tried == 0 || found < tried*3/4 {
		t.Error("want at least three in four")
	}
}

func isUsable(e *page.Element) bool { return e.Is(page.Control) && !e.Is(page.Inert) }

// without returns a copy of an element's page that lacks the element.
func without(gone *page.Element) *page.Snapshot {
	s := *gone.Snapshot()
	s.Elements = nil
	for _, e := range gone.Snapshot().Elements {
		if !gone.Contains(e) {
			s.Elements = append(s.Elements, new(*e))
		}
	}
	s.Link()
	return &s
}

func TestWordsLocateTheirElementOrDecline(t *testing.T) {
	nouns := map[string]string{"button": "button", "link": "link", "textbox": "field", "checkbox": "checkbox", "combobox": "dropdown", "option": "option"}
	describe := func(e *page.Element) string {
		words := strings.TrimSpace(fmt.Sprintf(`the "%s" %s`, e.Caption(), nouns[e.Role]))
		if f, _ := locator.FingerprintOf(e, ""); f.Row != "" && f.Row != e.Caption() {
			words += fmt.Sprintf(` in the "%s" row`, f.Row)
		}
		return words
	}
	eachControl(t, func(where string, e *page.Element) bool {
		if e.Caption() == "" {
			return false
		}
		words := describe(e)
		got, err := (&locator.Finder{Snapshot: e.Snapshot()}).Find(grammar.Target(words), locator.Click)
		// A click on a part of a control, or on one with the very same description, is what those words ask for.
		if err == nil && !got.Contains(e) && !e.Contains(got.Element) && describe(got.Element) != words {
			t.Errorf("%s: %s describes element %d, and located %s, element %d", where, words, e.Number, got.Element, got.Number)
		}
		return err == nil && got.Element == e
	})
}

func TestFingerprintFindsItsElementOrDeclines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	eachControl(t, func(where string, e *page.Element) bool {
		taken, proven := locator.FingerprintOf(e, "")
		if !proven {
			return false
		}
		var f locator.Fingerprint
		if stored, err := json.Marshal(taken); err != nil || json.Unmarshal(stored, &f) != nil {
			t.Fatalf("%s: %s cannot be stored", where, taken)
		}
		controls := e.Snapshot().All(isUsable)
		for _, gone := range []*page.Element{e, controls[random.IntN(len(controls))]} {
			if got, err := f.Find(without(gone)); err == nil && got.Number != e.Number {
				t.Errorf("%s: without element %d, the fingerprint of element %d (%s) found element %d", where, gone.Number, e.Number, f, got.Number)
			}
		}
		got, _ := f.Find(e.Snapshot())
		if got != e {
			t.Errorf("%s: once stored, the fingerprint of element %d (%s) no longer finds it", where, e.Number, f)
		}
		return true
	})
}
