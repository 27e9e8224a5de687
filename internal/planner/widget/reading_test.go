package widget

import (
	"testing"
	"time"

	"github.com/errand/errand/internal/core/page"
)

func TestPeriodIn(t *testing.T) {
	now := time.Date(2031, time.May, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"8 June 2031 – 19 July 2031":       "2031-06-08 2031-07-19",
		"from 2031-06-08 to 2031-07-19":    "2031-06-08 2031-07-19",
		"2031-06-08 - 2031-07-19":          "2031-06-08 2031-07-19",
		"8–19 June 2033":                   "2033-06-08 2033-06-19",
		"28 December to 3 January 2034":    "2033-12-28 2034-01-03",
		"28 December 2033 until 3 January": "2033-12-28 2034-01-03",
		"between 2 May and 4 May":          "2031-05-02 2031-05-04",
		"Monday and Thursday":              "",
		"2031-06-08":                       "",
		"03/04/2031 - 05/04/2031":          "",
		"Oslo to Bergen":                   "",
	} {
		got := ""
		if p, ok := periodIn(text, now); ok {
			got = p[0].Format(time.DateOnly) + " " + p[1].Format(time.DateOnly)
		}
		if got != want {
			t.Errorf("%q reads as %q; want %q", text, got, want)
		}
	}
}

func TestSuggestionFor(t *testing.T) {
	s := &page.Snapshot{}
	for i, name := range []string{"Lisbon (LIS)", "OPO – Porto", "Paris, France", "Paris, Texas", "Lamp shade", "Marta Lind <ml@example.test>", "Bergen, Norway"} {
		s.Elements = append(s.Elements, &page.Element{Number: i + 1, Role: "option", Name: name})
	}
	s.Link()
	for value, want := range map[string]int{"lisbon": 1, "LIS": 1, "Porto": 2, "Paris, Texas": 4, "ml@example.test": 6, "Paris": 0, "Lamp": 0, "Lis bon": 0, "Norway": 0, "": 0} {
		if got := suggestionFor(value, s.Elements); got != s.Element(want) {
			t.Errorf("the suggestion for %q is %v; want %v", value, got, s.Element(want))
		}
	}
}

func FuzzPeriodIn(f *testing.F) {
	f.Add("8–19 June 2033")
	f.Add("29 February to tomorrow")
	f.Fuzz(func(t *testing.T, text string) {
		if p, ok := periodIn(text, time.Date(2031, time.May, 1, 0, 0, 0, 0, time.UTC)); ok && (!p[0].HasMonth || !p[1].HasMonth) {
			t.Errorf("%q reads as a range with an end that is no date: %v", text, p)
		}
	})
}
