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
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// toolExecutor carries out one tool call. It wraps an executor, with the model's reason added to each action, and a guard before it.
type toolExecutor struct {
	planner.GoalExecutor
	goalLoop *goalLoop
	toolCall toolCall
}

func (h *toolExecutor) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	return h.GoalExecutor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		if err != nil {
			return action, err
		}
		// Opening a list on the way to a choice commits nothing, whatever the choice does.
		direct := action.Reason == ""
		action.Commits = h.toolCall.Commits && (direct || action.Verb != step.Click && !action.Verb.Types())
		action.Reason, action.Varies, action.By = cmp.Or(action.Reason, string(h.toolCall.Why)), h.toolCall.Varies, journal.Model
		return action, refuseRepeat(h.Results(), action, s, h.toolCall.Again)
	})
}

func (h *toolExecutor) do(ctx context.Context, action journal.Action, target *page.Element) error {
	return planner.Do(ctx, h, action, target)
}

func (h *toolExecutor) typed(value loose) string {
	return h.goalLoop.options.Redactor.Reveal(string(value))
}

// plain makes the handler for a verb that is one action of the browser's.
func plain(spec step.Spec) handler {
	verb := spec.Verb
	return func(h *toolExecutor, ctx context.Context, o toolCall, target *page.Element) error {
		action := journal.Action{Verb: verb}
		if target != nil && (verb != step.Click || !target.Is(page.Control) || target.Is(page.Editable)) && verb != step.Append {
			action.Phrase = string(o.Text)
		}
		if action.Phrase != "" && !english.Mentions(target.Value+" "+target.Content(), action.Phrase) {
			return fmt.Errorf("%s does not hold %q", target, action.Phrase)
		}
		switch {
		case spec.Wants(step.OrPoint) && o.onPoint():
			action.At = h.goalLoop.point(*o.X, *o.Y)
		case !spec.Wants(step.Target | step.NamedTarget):
			action.Value, target = h.typed(o.Value), nil
		case spec.Wants(step.Value) || verb.Types():
			action.Value = h.typed(o.Value)
		}
		return h.do(ctx, action, target)
	}
}

func (h *toolExecutor) drag(ctx context.Context, o toolCall, target *page.Element) error {
	if o.onPoint() && o.ToX != nil && o.ToY != nil {
		return h.do(ctx, journal.Action{Verb: step.Drag, At: h.goalLoop.point(*o.X, *o.Y), To: h.goalLoop.point(*o.ToX, *o.ToY)}, nil)
	}
	if target == nil || o.To == 0 {
		return errors.New("drag needs element and to, or all of x, y, to_x and to_y")
	}
	destination, err := h.goalLoop.numbered(o.To)
	if err != nil {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Drag, Destination: destination.Number, Value: string(o.Value)}, target)
}

func (h *toolExecutor) set(ctx context.Context, o toolCall, field *page.Element) error {
	if value := h.typed(o.Value); value != "" && value == field.Value && field.Is(page.Editable) && !field.Is(page.HasPopup) {
		return widget.Holds(ctx, h, field, value)
	}
	return widget.Set(ctx, h, field, h.typed(o.Value))
}

func (h *toolExecutor) unset(ctx context.Context, o toolCall, field *page.Element) error {
	return widget.Unchoose(ctx, h, field, string(o.Value))
}

func (h *toolExecutor) typeText(ctx context.Context, o toolCall, field *page.Element) error {
	text := h.typed(o.Value)
	switch focused := h.Page().Focused(); {
	case field != nil && field.Is(page.Editable) && !field.Is(page.Multiline):
		line, enters := strings.CutSuffix(text, "\n")
		if err := widget.Type(ctx, h, field, line); err != nil || !enters {
			return err
		}
		return h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter"}, nil)
	case field != nil && (focused == nil || !field.Contains(focused) && !focused.Contains(field) || h.Page().Caret == ""):
		return h.do(ctx, journal.Action{Verb: step.Append, Value: text}, field)
	case h.Page().Caret == "" && focused == nil:
		return errors.New("nothing has the caret; give the element to type in")
	}
	return h.do(ctx, journal.Action{Verb: step.Type, Value: text}, nil)
}

func (h *toolExecutor) press(ctx context.Context, o toolCall, target *page.Element) error {
	key, known := english.Key(string(o.Value))
	if !known {
		return fmt.Errorf("%q is no key; use type for text", o.Value)
	}
	return h.do(ctx, journal.Action{Verb: step.Press, Value: key}, target)
}

func (h *toolExecutor) placeCaret(ctx context.Context, o toolCall, target *page.Element) error {
	side := "end"
	if o.Value == "start" {
		side = "start"
	}
	return h.do(ctx, journal.Action{Verb: step.PlaceCaret, Phrase: string(o.Text), Value: side}, target)
}

// upload takes only a file that the user named: a page must not be able to talk the model into sending another.
func (h *toolExecutor) upload(ctx context.Context, o toolCall, field *page.Element) error {
	name := string(o.Value)
	if !offersFile(h.goalLoop.goal.Text, name) {
		return fmt.Errorf("the task does not name the file %q, so it is not uploaded", name)
	}
	path, err := h.File(name)
	if err != nil {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Upload, Value: path}, field)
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

func (h *toolExecutor) scroll(ctx context.Context, o toolCall, target *page.Element) error {
	direction := strings.ToLower(string(o.Value))
	if !slices.Contains([]string{"up", "down", "left", "right", "top", "bottom"}, direction) && (direction != "" || target == nil) {
		return fmt.Errorf("scroll needs a direction or an element, and got %q", o.Value)
	}
	return h.do(ctx, journal.Action{Verb: step.Scroll, Value: direction}, target)
}

func (h *toolExecutor) navigate(ctx context.Context, o toolCall, _ *page.Element) error {
	// A secret goes only into an address that the task spells out with it.
	to := strings.TrimSpace(string(o.Value))
	if whole := h.typed(loose(to)); strings.Contains(whole, "/") && strings.Contains(h.goalLoop.goal.Text, strings.TrimPrefix(whole, "https://")) {
		to = whole
	}
	address, err := url.Parse(h.Page().URL)
	if err == nil {
		address, err = address.Parse(to)
	}
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return fmt.Errorf("%q is no http or https address", o.Value)
	}
	return h.do(ctx, journal.Action{Verb: step.Navigate, Value: address.String()}, nil)
}

func (h *toolExecutor) wait(ctx context.Context, o toolCall, _ *page.Element) error {
	const longest = 30 * time.Second
	if o.Text != "" {
		return h.Await(ctx, longest, showing(string(o.Text), new(*page.Element)))
	}
	seconds, _ := english.Number(strings.TrimRight(string(o.Value), "s "))
	length := time.Duration(min(max(seconds, 1), longest.Seconds()) * float64(time.Second))
	return h.do(ctx, journal.Action{Verb: step.Wait, Value: length.String()}, nil)
}
