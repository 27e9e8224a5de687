package rules

import (
	"context"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/match"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/lang/grammar"
)

// checkFiles fails, before anything is done, for a file that a step would upload and that is not there.
func (p *Planner) checkFiles(readings []grammar.Reading) (err error) {
	grammar.Walk(readings, func(c grammar.Command) {
		if c, _ = withoutBlanks(c); c.Intent == grammar.Upload && err == nil && !slices.ContainsFunc(readings, func(r grammar.Reading) bool { return r.Intent == grammar.Pick }) {
			_, err = p.paths(c.Values)
		}
	})
	return err
}

func (p *Planner) paths(names []string) (string, error) {
	var list []string
	for _, name := range names {
		path, err := p.Reach.File(name)
		if err != nil {
			return "", err
		}
		list = append(list, path)
	}
	return strings.Join(list, "\n"), nil
}

func (h *hand) upload(ctx context.Context, c grammar.Command) error {
	files, err := h.paths(c.Values)
	if err != nil {
		return err
	}
	return h.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		action := run.Action{Verb: run.Upload, Value: files}
		if h.Last().Chooser {
			return action, nil
		}
		finder, inputs := h.finder(s), s.All(func(e *page.Element) bool { return e.Type == "file" })
		finder.Only = func(e *page.Element) bool { return !e.Is(page.Editable) }
		found, err := finder.Find(c.Target, match.Click)
		if c.Target.Empty() {
			found, err = finder.Find(match.Description{Words: "upload", Readings: match.Named("upload", "attach", "browse", "choose file").Readings}, match.Click)
		}
		switch {
		case len(inputs) == 1 && (c.Target.Empty() || err == nil && !found.Is(page.Control)):
			action.Element = inputs[0].Number
		case len(inputs) > 1 && c.Target.Empty():
			return action, &match.Ambiguous{Words: "the place to upload", Candidates: inputs}
		case err != nil:
			return action, err
		default:
			action.Element = found.Number
		}
		return action, nil
	})
}
