package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// doButton presses the button that a verb names. The verb says what should be
// done, so a task does not end on a page that is still asking whether to.
func (h *stepExecutor) doButton(ctx context.Context, c grammar.Command) error {
	if s := h.Page(); s.Prompt != nil && answerTo(s.Prompt, c) != "" {
		return h.point(ctx, c)
	}
	if words := english.Fold(c.Target.Words); (words == "delete it" || words == "remove it") && h.Page().Selection != "" && h.Page().Caret != "" {
		return h.do(ctx, journal.Action{Verb: step.Press, Value: "Backspace"}, nil)
	}
	var err error
	if c.Intent == grammar.Submit {
		err = h.submit(ctx, c.Target)
	} else if _, noButton := h.target(h.Page(), c); isMissing(noButton) && !c.Object.Empty() {
		err = h.doTo(ctx, c)
	} else {
		err = h.point(ctx, c)
	}
	last := h.Last()
	if err != nil || !h.final() || last.Wrote || last.After == nil {
		return err
	}
	verb, _, _ := strings.Cut(english.Fold(c.Target.Words), " ")
	if asking := slices.IndexFunc(page.Diff(last.Before, last.After).Appeared, func(e *page.Element) bool {
		name := english.Fold(e.Caption())
		return e.Role == "button" && (lexicon.IsConfirm(name) || strings.HasPrefix(name, verb) && (locator.PopupOf(e) != nil || e.Is(page.Submits)))
	}); asking >= 0 && !slices.Contains([]string{"edit", "alter", "modify", "show", "view", "open", "go", "next", "continue", "proceed", "skip", "preview"}, verb) {
		return fmt.Errorf(`the page wants more before it will %s; add the steps that finish it, such as "Confirm"`, verb)
	}
	return nil
}

// submitter finds the button that submits what has been entered: the one named, or else the form's own.
func (h *stepExecutor) submitter(s *page.Snapshot, named locator.Query) (locator.Match, error) {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool { return isControl(e) && !e.Is(page.Editable) }
	found, err := finder.Find(named, locator.Click)
	if _, missing := errors.AsType[*locator.Missing](err); !missing {
		return found, err
	}
	field := finder.Subject
	if field == nil {
		field = s.Focused()
	}
	form := field.Closest(func(e *page.Element) bool { return e.Has("form", "search", "dialog") })
	if forms := s.All(isFilledForm); form == nil && field == nil && len(forms) == 1 {
		form = forms[0]
	}
	if form == nil {
		return found, err
	}
	buttons := page.Filter(form.Within(), func(e *page.Element) bool {
		return e.Is(page.Submits) && !e.Is(page.VisuallyHidden|page.HasPopup) && e.Shown() != "" && !lexicon.IsDestructive(e.Caption())
	})
	if saving := page.Filter(buttons, func(e *page.Element) bool { return lexicon.Validates(e.Caption()) }); len(saving) > 0 {
		buttons = saving
	}
	if len(buttons) != 1 {
		return found, err
	}
	return locator.Match{Element: buttons[0], Score: plausible}, nil
}

func isFilledForm(e *page.Element) bool {
	return e.Role == "form" && !e.Is(page.Inert) && slices.ContainsFunc(e.Within(), func(field *page.Element) bool {
		return field.Is(page.Editable) && !field.IsSearch() && field.Value != ""
	})
}

func (h *stepExecutor) submit(ctx context.Context, named locator.Query) error {
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		button, err := h.submitter(s, named)
		if focused := s.Focused(); err != nil && focused != nil && focused.Is(page.Editable) && !focused.Is(page.Multiline) && h.Last().Verb.Types() {
			if _, missing := errors.AsType[*locator.Missing](err); missing {
				return journal.Action{Verb: step.Press, Value: "Enter"}, nil
			}
		}
		if err != nil {
			return journal.Action{}, err
		}
		return journal.Action{Verb: step.Click, Element: button.Number}, nil
	})
}
