package memory_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/harness/pagetest"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/rules"
)

func staff(names ...string) string {
	var out strings.Builder
	out.WriteString("<label>Note <input></label><table><tr><th>Name<th>Actions")
	for _, name := range names {
		fmt.Fprintf(&out, `<tr><td>%s<td><button onclick="save('%[1]s')">Promote</button>`, name)
	}
	return out.String() + "</table>\n"
}

var staffSite = staff("Grace Hopper", "Ada Byron") + "-- reordered.html --\n" + staff("Ada Byron", "Cy Young", "Grace Hopper") +
	"-- gone.html --\n" + staff("Grace Hopper", "Cy Young") + "-- replaced.html --\n" + staff("Grace Hopper", "Ada Lovelace") +
	"-- namesake.html --\n" + staff("Ada Lovelace", "Ada Byron")

// suggester stands in for the rules on "Click Promote". It suggests each row by its first word, or else by its position.
type suggester struct {
	*rules.Planner
	byPosition bool
}

func (s suggester) Plan(text string, goal bool) (planner.Plan, error) {
	if !strings.HasPrefix(text, "Click Promote") {
		return s.Planner.Plan(text, goal)
	}
	return func(ctx context.Context, executor planner.Executor) error {
		offer := &planner.Suggestions{Err: errors.New("it is ambiguous"), Clause: "Click Promote"}
		buttons := executor.Page().All(func(e *page.Element) bool { return e.Role == "button" })
		for i, button := range buttons {
			words := fmt.Sprintf("Click Promote for %q", strings.Fields(button.Row())[0])
			if s.byPosition {
				words = "Click the " + []string{"first", "second"}[i] + " Promote"
			}
			offer.Steps = append(offer.Steps, words)
		}
		chosen, err := executor.(planner.Chooser).Choose(ctx, offer)
		if chosen == "" {
			return errors.Join(err, offer)
		}
		return planner.Do(ctx, executor, journal.Action{Verb: step.Click}, buttons[slices.Index(offer.Steps, chosen)])
	}, nil
}

func picking(n int) journal.Picker {
	return func(context.Context, string, []string) (int, error) { return n, nil }
}

const promotion = `Type "well done" into Note. Click Promote.`

func TestAChoiceIsRemembered(t *testing.T) {
	for name, c := range map[string]struct{ file, start, task, saved, fails string }{
		"other rows and order":    {file: "reordered.html", saved: `"Ada Byron"`},
		"no longer suggested":     {file: "gone.html", fails: "ambiguous"},
		"same words, another row": {file: "replaced.html", fails: "ambiguous"},
		"a namesake comes first":  {file: "namesake.html", fails: `was for the row "Ada Byron`},
		"another value":           {task: `Type "Well done" into Note. Click Promote.`, fails: "ambiguous"},
		"another start":           {start: "/?team=2", fails: "ambiguous"},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, staffSite, func(t *testing.T, s *pagetest.Session) {
				s.Planner, s.Options.Pick = suggester{Planner: rules.New()}, picking(2)
				want := journal.Choice{Clause: "Click Promote", Step: `Click Promote for "Ada"`}
				if got := s.Run(promotion).Want(`"Ada Byron"`, "").Steps[1].Choices; !slices.Equal(got, []journal.Choice{want}) {
					t.Errorf("the choices are %v; want %v", got, want)
				}
				if s.Options.Pick, s.Start = nil, c.start; c.file != "" {
					s.ServeAsIndex(c.file)
				}
				if c.task == "" {
					c.task = promotion
				}
				last := s.Run(c.task).Want(c.saved, c.fails).Steps[1]
				if want.Remembered = true; c.fails == "" && (!slices.Equal(last.Choices, []journal.Choice{want}) || last.Source != journal.Memory) {
					t.Errorf("the step is by %s with the choices %v; want memory and %v", last.Source, last.Choices, want)
				}
			})
		})
	}
}

func TestAChoiceIsNotRemembered(t *testing.T) {
	for name, c := range map[string]struct {
		byPosition  bool
		task, fails string
	}{
		"by position":        {byPosition: true, task: "Click Promote"},
		"in a failed run":    {task: `Click Promote. Verify that the page shows "Demoted".`, fails: "Demoted"},
		"after a value read": {task: "Type x into Note. Read the Note field as note. Type {{note}} into Note. Click Promote."},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, staffSite, func(t *testing.T, s *pagetest.Session) {
				s.Planner, s.Options.Pick = suggester{rules.New(), c.byPosition}, picking(2)
				s.Run(c.task).Want(`"Ada Byron"`, c.fails)
				s.Options.Pick = nil
				s.Run(c.task).Want("", "ambiguous")
			})
		})
	}
}

func TestWithNoChoiceTheStepFailsWithItsSuggestions(t *testing.T) {
	pagetest.Test(t, staffSite, func(t *testing.T, s *pagetest.Session) {
		s.Planner = suggester{Planner: rules.New()}
		want := []string{`Click Promote for "Grace"`, `Click Promote for "Ada"`}
		for _, pick := range []journal.Picker{nil, picking(0), picking(3), picking(-1)} {
			s.Options.Pick = pick
			if got := s.Run("Click Promote").Want("", "ambiguous. Try `Click").Steps[0].Suggestions; !slices.Equal(got, want) {
				t.Errorf("the suggestions are %q; want %q", got, want)
			}
		}
	})
}

func TestASolverGoesBeforeThePerson(t *testing.T) {
	pagetest.Test(t, staffSite, func(t *testing.T, s *pagetest.Session) {
		s.Planner, s.Options.Pick = suggester{Planner: rules.New()}, picking(2)
		s.Solver = solver{steps: []string{"Click the first Promote button"}, proof: "Saved"}
		s.Run("Click Promote").Want(`"Grace Hopper"`, "")
	})
}
