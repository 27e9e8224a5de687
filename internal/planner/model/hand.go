package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// hand carries out one order. It is the stage, with the model's reason added to each action, and a guard before it.
type hand struct {
	planner.GoalStage
	pursuit *pursuit
	order   order
}

func (h *hand) Act(ctx context.Context, decide func(*page.Snapshot) (run.Action, error)) error {
	return h.GoalStage.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		action, err := decide(s)
		if err != nil {
			return action, err
		}
		// Opening a list on the way to a choice commits nothing, whatever the choice does.
		direct := action.Reason == ""
		action.Commits = h.order.Commits && (direct || action.Verb != run.Click && !action.Verb.Types())
		action.Reason, action.Varies, action.By = cmp.Or(action.Reason, string(h.order.Why)), h.order.Varies, run.Model
		return action, refuseRepeat(h.Deeds(), action, s, h.order.Again)
	})
}

func (h *hand) do(ctx context.Context, action run.Action, target *page.Element) error {
	return planner.Do(ctx, h, action, target)
}

func (h *hand) typed(value loose) string { return h.pursuit.options.Redactor.Reveal(string(value)) }

// plain makes the verbs that are one action of the browser's.
func plain(verb run.Verb) func(*hand, context.Context, order, *page.Element) error {
	return func(h *hand, ctx context.Context, o order, target *page.Element) error {
		action := run.Action{Verb: verb}
		if target != nil && (verb != run.Click || !target.Is(page.Control) || target.Is(page.Editable)) && verb != run.Append {
			action.Phrase = string(o.Text)
		}
		if action.Phrase != "" && !english.Mentions(target.Value+" "+target.Content(), action.Phrase) {
			return fmt.Errorf("%s does not hold %q", target, action.Phrase)
		}
		switch verb {
		case run.Click, run.DoubleClick, run.RightClick, run.Hover:
			if o.onPoint() {
				action.At = h.pursuit.point(*o.X, *o.Y)
			}
		case run.Back, run.CloseTab, run.Dismiss, run.SwitchTab, run.Accept:
			action.Value, target = h.typed(o.Value), nil
		case run.Fill, run.Append:
			action.Value = h.typed(o.Value)
		}
		return h.do(ctx, action, target)
	}
}

func (h *hand) drag(ctx context.Context, o order, target *page.Element) error {
	if o.onPoint() && o.ToX != nil && o.ToY != nil {
		return h.do(ctx, run.Action{Verb: run.Drag, At: h.pursuit.point(*o.X, *o.Y), To: h.pursuit.point(*o.ToX, *o.ToY)}, nil)
	}
	if target == nil || o.To == 0 {
		return errors.New("drag needs element and to, or all of x, y, to_x and to_y")
	}
	destination, err := h.pursuit.numbered(o.To)
	if err != nil {
		return err
	}
	return h.do(ctx, run.Action{Verb: run.Drag, Destination: destination.Number, Value: string(o.Value)}, target)
}

func (h *hand) set(ctx context.Context, o order, field *page.Element) error {
	if value := h.typed(o.Value); value != "" && value == field.Value && field.Is(page.Editable) && !field.Is(page.Opener) {
		return widget.Holds(ctx, h, field, value)
	}
	return widget.Set(ctx, h, field, h.typed(o.Value))
}

func (h *hand) unset(ctx context.Context, o order, field *page.Element) error {
	return widget.Unchoose(ctx, h, field, string(o.Value))
}

func (h *hand) typeText(ctx context.Context, o order, field *page.Element) error {
	text := h.typed(o.Value)
	switch focused := h.Page().Focused(); {
	case field != nil && field.Is(page.Editable) && !field.Is(page.Multiline):
		line, enters := strings.CutSuffix(text, "\n")
		if err := widget.Type(ctx, h, field, line); err != nil || !enters {
			return err
		}
		return h.do(ctx, run.Action{Verb: run.Press, Value: "Enter"}, nil)
	case field != nil && (focused == nil || !field.Contains(focused) && !focused.Contains(field) || h.Page().Caret == ""):
		return h.do(ctx, run.Action{Verb: run.Append, Value: text}, field)
	case h.Page().Caret == "" && focused == nil:
		return errors.New("nothing has the caret; give the element to type in")
	}
	return h.do(ctx, run.Action{Verb: run.Type, Value: text}, nil)
}

func (h *hand) press(ctx context.Context, o order, target *page.Element) error {
	key, known := english.Key(string(o.Value))
	if !known {
		return fmt.Errorf("%q is no key; use type for text", o.Value)
	}
	return h.do(ctx, run.Action{Verb: run.Press, Value: key}, target)
}

func (h *hand) placeCaret(ctx context.Context, o order, target *page.Element) error {
	side := "end"
	if o.Value == "start" {
		side = "start"
	}
	return h.do(ctx, run.Action{Verb: run.PlaceCaret, Phrase: string(o.Text), Value: side}, target)
}

// upload takes only a file that the user named: a page must not be able to talk the model into sending another.
func (h *hand) upload(ctx context.Context, o order, field *page.Element) error {
	name := string(o.Value)
	if !offersFile(h.pursuit.goal.Text, name) {
		return fmt.Errorf("the task does not name the file %q, so it is not uploaded", name)
	}
	path, err := h.File(name)
	if err != nil {
		return err
	}
	return h.do(ctx, run.Action{Verb: run.Upload, Value: path}, field)
}

// offersFile is false for "what my notes say", and for "never upload private.txt".
func offersFile(goal, name string) bool {
	words, banned := english.Read(goal), false
	for i, t := range words {
		word := words[i : i+1]
		banned = word.Is("not|never|don't|except") || banned && !word.Is(".|,|;|but|then|forget")
		if t.Text == name && !banned && (t.Quoted || strings.ContainsAny(name, `./\`) || words[:i].EndsWith("upload|attach|file")) {
			return true
		}
	}
	return false
}

func (h *hand) scroll(ctx context.Context, o order, target *page.Element) error {
	direction := strings.ToLower(string(o.Value))
	if !slices.Contains([]string{"up", "down", "left", "right", "top", "bottom"}, direction) && (direction != "" || target == nil) {
		return fmt.Errorf("scroll needs a direction or an element, and got %q", o.Value)
	}
	return h.do(ctx, run.Action{Verb: run.Scroll, Value: direction}, target)
}

func (h *hand) navigate(ctx context.Context, o order, _ *page.Element) error {
	// A secret goes only into an address that the task spells out with it.
	to := strings.TrimSpace(string(o.Value))
	if whole := h.typed(loose(to)); strings.Contains(whole, "/") && strings.Contains(h.pursuit.goal.Text, strings.TrimPrefix(whole, "https://")) {
		to = whole
	}
	address, err := url.Parse(h.Page().URL)
	if err == nil {
		address, err = address.Parse(to)
	}
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return fmt.Errorf("%q is no http or https address", o.Value)
	}
	return h.do(ctx, run.Action{Verb: run.Navigate, Value: address.String()}, nil)
}

func (h *hand) wait(ctx context.Context, o order, _ *page.Element) error {
	const longest = 30 * time.Second
	if o.Text != "" {
		return h.Await(ctx, longest, showing(string(o.Text), new(*page.Element)))
	}
	seconds, _ := english.Number(strings.TrimRight(string(o.Value), "s "))
	length := time.Duration(min(max(seconds, 1), longest.Seconds()) * float64(time.Second))
	return h.do(ctx, run.Action{Verb: run.Wait, Value: length.String()}, nil)
}
