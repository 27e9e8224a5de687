package rules

import (
	"context"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// checkFiles fails, before anything is done, for a file that a step would upload and that is not there.
func (p *Planner) checkFiles(readings []grammar.Parsed) (err error) {
	grammar.Walk(readings, func(c grammar.Command) {
		if c, _ = withoutBlanks(c); c.Intent == grammar.Upload && err == nil && !slices.ContainsFunc(readings, func(r grammar.Parsed) bool { return r.Intent == grammar.Pick }) {
			_, err = p.paths(c.Values)
		}
	})
	return err
}

func (p *Planner) paths(names []string) (string, error) {
	var list []string
	for _, name := range names {
		path, err := p.Access.File(name)
		if err != nil {
			return "", err
		}
		list = append(list, path)
	}
	return strings.Join(list, "\n"), nil
}

func (h *stepExecutor) upload(ctx context.Context, c grammar.Command) error {
	files, err := h.paths(c.Values)
	if err != nil {
		return err
	}
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action := journal.Action{Verb: step.Upload, Value: files}
		if h.Last().Chooser {
			return action, nil
		}
		finder, inputs := h.finder(s), s.All(func(e *page.Element) bool { return e.Type == "file" })
		finder.Only = func(e *page.Element) bool { return !e.Is(page.Editable) }
		found, err := finder.Find(c.Target, locator.Click)
		if c.Target.Empty() {
			found, err = finder.Find(locator.Query{Words: "upload", Alternatives: locator.Named("upload", "attach", "browse", "choose file").Alternatives}, locator.Click)
		}
		switch {
		case len(inputs) == 1 && (c.Target.Empty() || err == nil && !found.Is(page.Control) && mayServe(inputs[0], found.Element)):
			action.Element = inputs[0].Number
		case len(inputs) > 1 && c.Target.Empty():
			return action, &locator.Ambiguous{Words: "the place to upload", Candidates: inputs}
		case err != nil:
			return action, err
		default:
			action.Element = found.Number
		}
		return action, nil
	})
}

// mayServe reports whether a file input may be the one that some words stand for. One with a name of its own elsewhere is another field.
func mayServe(input, words *page.Element) bool {
	return input.Caption() == "" || input.Is(page.VisuallyHidden) && input.Name == "" || input.Box.Gap(words.Box) < 120
}
