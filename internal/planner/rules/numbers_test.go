package rules

import (
	"testing"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

func TestChecksReadNumbersByTheirMeaning(t *testing.T) {
	for _, c := range []struct {
		total, claim string
		want         bool
	}{
		{"12,50 €", "the Total is less than 50", true},
		{"1 234,50 €", "the Total is more than 1,000", true},
		{"1 234,50 €", "the Total is 1234.5", true},
		{"1 234,50 €", "the Total is at least EUR 1 234,50", true},
		{"1 234,50 €", `the page shows "1 234,50"`, true},
		{"(12.50)", "the Total is less than 0", true},
		{"−5 in stock", "the Total is less than 0", true},
		{"(3)", "the Total is 3", true},
		{"9007199254740993", "the Total is more than 9007199254740992", true},

		{"1.234,56 €", "the Total is less than 50", false},
		{"1.250", "the Total is less than 50", false}, // the other amount has a decimal comma
		{"(12.50)", "the Total is 12.50", false},
		{"−5", "the Total is 5", false},
		{"5", `the page shows "−5"`, false},
		{"12,50 €", "the Total is 1250", false},
		{"(3)", "the Total is less than 2", false},
		{"about - 5", "the Total is less than 2", false},
		{"5 of 3x", "the Total is less than 50", false},
	} {
		s := &page.Snapshot{Elements: []*page.Element{
			{Number: 1, Role: "text", Text: "Total: " + c.total},
			{Number: 2, Role: "text", Text: "Postage: 4,90 €", Box: page.Box{Y: 200}},
		}}
		s.Link()
		readings, err := grammar.Parse("Verify that " + c.claim)
		if err != nil || passes(s, readings) != c.want {
			t.Errorf("with a total of %q, that %s is %t (%v)", c.total, c.claim, !c.want, err)
		}
	}
}
