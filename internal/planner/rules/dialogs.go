package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// answerTo says how a command that was written for any dialog answers the browser's own, if it does.
func answerTo(prompt *page.Prompt, c grammar.Command) step.Verb {
	word := english.Fold(c.Target.Core())
	switch c.Intent {
	case grammar.Press:
		word = map[string]string{"Enter": "ok", "Escape": "cancel"}[c.Value]
	case grammar.Type, grammar.Set:
		if prompt.Kind == "prompt" && (c.Target.Empty() || c.Target.Is(locator.Dialog, locator.Field, locator.Box) || english.Mentions(c.Target.Words, "prompt") || english.Mentions(prompt.Message, word)) {
			return step.Accept
		}
		return ""
	case grammar.Close:
		return step.Dismiss
	}
	if prompt.Kind == page.Leaving {
		word = cmp.Or(map[string]string{"leave": "ok", "leave page": "ok", "leave site": "ok", "reload": "ok", "stay": "no", "stay on page": "no"}[word], word)
	}
	switch {
	case lexicon.IsYes(word):
		return step.Accept
	case lexicon.IsNo(word):
		return step.Dismiss
	}
	return ""
}

// wasAnswered reports whether the last action met an alert or answered a prompt, which leaves nothing for "Click OK" to do.
func (h *stepExecutor) wasAnswered() bool {
	return len(h.Last().Alerts) > 0 || h.Last().Verb == step.Accept
}

// answer accepts or dismisses the browser's own dialog, or presses the like button of the page's.
func (h *stepExecutor) answer(ctx context.Context, c grammar.Command) error {
	verb, names := step.Accept, lexicon.ConfirmButtons
	if c.Intent == grammar.Dismiss {
		verb, names = step.Dismiss, lexicon.CancelButtons
	} else if on := h.Last().On; on != nil && on.Caption() != "" {
		names = append(slices.Clip(names), on.Caption()) // "Delete" is confirmed with "Delete"
	}
	buttons := locator.Query{Words: h.clause}.Or(c.Target, 0).Or(locator.Named(names...), 0.01)
	if on := h.Last().On; verb == step.Accept && on != nil {
		asked, _, _ := strings.Cut(english.Fold(on.Caption()), " ")
		if lexicon.ConsequenceOfIcon(on.Hints) == lexicon.Deletes && asked == "" {
			asked = "delete"
		}
		buttons.Alternatives = append(buttons.Alternatives, locator.Alternative{Name: cmp.Or(asked, "confirm"), Literal: true, Action: true, Doubt: 0.03})
	}
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		finder, dialog := h.finder(s), topmost(s)
		switch {
		case s.Prompt != nil && c.Value == "":
			return journal.Action{Verb: verb, Value: s.Prompt.Default}, nil
		case s.Prompt != nil:
			return journal.Action{Verb: verb, Value: c.Value}, nil
		case c.Value != "":
			return journal.Action{}, planner.RetryableError("no prompt is open to type in; add the step that opens it")
		case dialog == nil && (h.wasAnswered() || h.Last().Verb == "" && english.Mentions(h.clause, "alert")):
			return journal.Action{Verb: step.Assert, Value: "the dialog has been accepted"}, nil
		case dialog == nil:
			// The question may have a page of its own. After a change, another "Delete" there may be the next item's.
			last := h.Last()
			asks := func(e *page.Element) bool {
				arrived := last.Before != nil && last.Before.Document != s.Document
				return arrived && e.Is(page.Submits) && (!last.Wrote || lexicon.IsConfirm(e.Caption()))
			}
			finder.Only = func(e *page.Element) bool {
				return isControl(e) && (e.Fresh() || asks(e) || english.Mentions(e.Caption(), c.Target.Core()))
			}
		default:
			finder.Only = func(e *page.Element) bool { return isControl(e) && dialog.Contains(e) && !e.Is(page.Editable) }
		}
		button, err := finder.Find(buttons, locator.Click)
		if err != nil && dialog != nil && verb == step.Accept {
			// Of two buttons, the one that does not back out is the yes.
			others := page.Filter(dialog.Within(), func(e *page.Element) bool {
				return e.Role == "button" && e.Caption() != "" && !lexicon.BacksOut(e.Caption())
			})
			if len(others) == 1 {
				button.Element, err = others[0], nil
			}
		}
		if err != nil {
			return journal.Action{}, err
		}
		return journal.Action{Verb: step.Click, Element: button.Number}, nil
	})
}

// close closes what is on top, by its own button or else with Escape, and checks that it has gone.
func (h *stepExecutor) close(ctx context.Context, c grammar.Command) error {
	var layer *page.Element
	err := h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		finder := h.finder(s)
		if layer = topmost(s); !c.Target.Empty() {
			if named, err := finder.Find(c.Target, locator.Place); err == nil && (layer == nil || named.Reading.Name != "") {
				layer = named.Closest(func(e *page.Element) bool { return slices.ContainsFunc(e.Within(), isControl) })
			}
		}
		switch {
		case s.Prompt != nil:
			return journal.Action{Verb: step.Dismiss}, nil
		case layer == nil && h.wasAnswered():
			return journal.Action{Verb: step.Assert, Value: "the dialog has been closed"}, nil
		case layer == nil && len(s.Tabs) > 1 && c.Target.Is(locator.Dialog):
			return journal.Action{Verb: step.CloseTab}, nil
		case layer == nil && c.Optional && c.Target.Empty():
			return journal.Action{Verb: step.Press, Value: "Tab", AllowNoOp: true}, nil
		case layer != nil:
			finder.Only = layer.Contains
		}
		closers := locator.Query{Words: h.clause, Alternatives: []locator.Alternative{{Name: "close", Kind: locator.Icon}}}
		if layer != nil {
			closers = closers.Or(locator.Named(lexicon.CloseButtons...), 0.25)
		}
		button, err := finder.Find(closers, locator.Click)
		if err != nil && layer != nil {
			return journal.Action{Verb: step.Press, Value: "Escape"}, nil
		} else if err != nil {
			return journal.Action{}, err
		}
		return journal.Action{Verb: step.Click, Element: button.Number}, nil
	})
	if err != nil || layer == nil {
		return err
	}
	return h.Await(ctx, planner.Timeout/5, func(s *page.Snapshot) error {
		if now := s.Refind(layer); now != nil && !now.Is(page.VisuallyHidden) && len(now.Within()) >= len(layer.Within()) && h.Last().Verb != step.Dismiss {
			return planner.RetryableError(fmt.Sprintf("%s is still open; name the button that closes it", layer))
		}
		return nil
	})
}

// tabFor returns the position, from 1, of the browser tab that a command means, or 0.
func tabFor(s *page.Snapshot, c grammar.Command) int {
	count, current := len(s.Tabs), slices.IndexFunc(s.Tabs, func(t page.Tab) bool { return t.Current })
	switch {
	case count < 2 || c.Times > count || c.Side == "other" && count > 2:
		return 0
	case c.Side == "previous":
		return (current+count-1)%count + 1
	case c.Side != "":
		return (current+1)%count + 1
	case c.Times != 0:
		return (c.Times + count + 1) % (count + 1)
	}
	found := 0
	for i, t := range s.Tabs {
		if english.Mentions(t.Title+" "+t.URL, c.Value) {
			if found != 0 {
				return 0
			}
			found = i + 1
		}
	}
	return found
}

func fitTab(s *page.Snapshot, c grammar.Command) float64 {
	switch {
	case tabFor(s, c) == 0 && len(s.Tabs) == 1 && c.Times == 1:
		return lastResort // the pop-up has closed by itself
	case tabFor(s, c) == 0:
		return 0
	case c.Value == "":
		return certain
	}
	return 0.96
}

func (h *stepExecutor) switchTab(ctx context.Context, c grammar.Command) error {
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		position := tabFor(s, c)
		if len(s.Tabs) == 1 && c.Times == 1 {
			position = 1
		}
		if position == 0 {
			return journal.Action{}, planner.RetryableError(fmt.Sprintf("none of the %d open tabs is plainly the one meant; name it by its title or position", len(s.Tabs)))
		}
		return journal.Action{Verb: step.SwitchTab, Value: strconv.Itoa(position)}, nil
	})
}
