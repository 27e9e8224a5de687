package memory

import (
	"testing"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
)

var today = time.Date(2031, time.October, 15, 9, 0, 0, 0, time.UTC)

func firstOf(rows ...string) *page.Element {
	s := &page.Snapshot{Elements: []*page.Element{{Number: 1, Role: "list"}}}
	for i, text := range rows {
		s.Elements = append(s.Elements, &page.Element{Number: i + 2, Parent: 1, Role: "listitem", Text: text})
	}
	s.Link()
	return s.Elements[1]
}

func TestAPickStandsWhileItsListDoes(t *testing.T) {
	for _, c := range []struct {
		then, now []string
		days      int
		stands    bool
	}{
		{[]string{"Acme open", "Beta paid"}, []string{"Beta paid", "Acme open"}, 30, true},
		{[]string{"Acme 2 minutes ago"}, []string{"Acme 3 hours ago"}, 0, true},
		{[]string{"Acme due 2031-10-16"}, []string{"Acme due 2031-10-16"}, 0, true},
		{[]string{"Acme due 2031-10-16"}, []string{"Acme due 2031-10-16"}, 1, false},
		{[]string{"Acme open", "Beta paid"}, []string{"Acme paid", "Beta open"}, 0, false},
		{[]string{"Acme open"}, []string{"Acme open", "Beta open"}, 0, false},
	} {
		if stands := digestOfList(firstOf(c.then...), today) == digestOfList(firstOf(c.now...), today.AddDate(0, 0, c.days)); stands != c.stands {
			t.Errorf("a pick from %q stands for %q after %d days: %t", c.then, c.now, c.days, stands)
		}
	}
}

func TestATextWithTodaysDateIsOfTheDay(t *testing.T) {
	for text, want := range map[string]bool{"Stand-up 2031-10-15": true, "October 16, 2031": true, "2031-12-24": false, "Stand-up": false} {
		if got := isOfTheDay(plan.Action{Value: text}, today); got != want {
			t.Errorf("isOfTheDay(%q) = %t", text, got)
		}
	}
}

func TestGoesByPosition(t *testing.T) {
	for clause, want := range map[string]bool{
		"Click the second Edit button": true, "Open the last result": true, "Click the 12th link": true, "Click Edit in row 3": true, "Open the newest order": true,
		`Click Edit next to "first draft"`: false, "Click Top sellers": false, "Type Ada into the first name field": false, "Open order 3": false,
	} {
		if got := goesByPosition(clause); got != want {
			t.Errorf("%s: got %t", clause, got)
		}
	}
}
