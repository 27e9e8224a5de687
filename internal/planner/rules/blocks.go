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
	"github.com/errand/errand/internal/planner"
)

// The lines and blocks of an editor.

// isDocument reports whether an editor holds more than a field's worth, which typing must not wipe out.
func isDocument(e *page.Element) bool {
	return isEditor(e) && (len(linesOf(e)) > 1 || slices.ContainsFunc(e.Within(), func(line *page.Element) bool { return line.Role == "heading" }) || e.Value != "" && e.Box.Height > 200)
}

func linesOf(editor *page.Element) []*page.Element {
	return page.Filter(editor.Within(), func(e *page.Element) bool {
		return (e.Has("text", "paragraph", "heading") || e.Text != "") && !e.Is(page.Control)
	})
}

// startLine puts the caret on an empty line of the body, making one at the end if there is none.
func (h *stepExecutor) startLine(ctx context.Context, editor *page.Element) error {
	lines := linesOf(editor)
	isEmpty := func(e *page.Element) bool { return e.Role == "paragraph" }
	if slices.ContainsFunc(lines, func(e *page.Element) bool { return isEmpty(e) && e.Is(page.Focused) }) && h.Page().Caret != "" {
		return nil
	}
	end := len(lines)
	for end > 0 && isEmpty(lines[end-1]) {
		end--
	}
	click := journal.Action{Verb: step.Click, Reason: "Go to an empty line of the body"}
	switch {
	case end < len(lines):
		return h.do(ctx, click, lines[end])
	case end == 0:
		return h.do(ctx, click, editor)
	}
	if err := h.do(ctx, journal.Action{Verb: step.PlaceCaret, Value: "end", Reason: "Go to the end of the body"}, lines[end-1]); err != nil {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter", Reason: "Start a new line"}, nil)
}

// newLine starts a line after the one that has the caret, or else at the end of the body.
func (h *stepExecutor) newLine(ctx context.Context, c grammar.Command) (err error) {
	switch line := h.Page().Focused(); {
	case h.Page().Caret == "" || line == nil:
		var body *page.Element
		if body, err = h.body(ctx); err == nil && isEditor(body) {
			err = h.startLine(ctx, body)
		} else if err == nil {
			return h.do(ctx, journal.Action{Verb: step.Append, Value: "\n" + c.Value}, body)
		}
	case line.Role != "paragraph":
		if err = h.do(ctx, journal.Action{Verb: step.Press, Value: "End"}, nil); err == nil {
			err = h.do(ctx, journal.Action{Verb: step.Press, Value: "Enter"}, nil)
		}
	}
	if err != nil || c.Value == "" {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Type, Value: c.Value}, nil)
}

func (h *stepExecutor) body(ctx context.Context) (*page.Element, error) {
	return h.find(ctx, func(s *page.Snapshot) (locator.Match, error) {
		return h.finder(s).Find(locator.Some(locator.Body), locator.Write)
	})
}

// blockNames holds what editors call each block, the plainest first.
var blockNames = [][]string{
	{"heading 1", "heading", "h1"}, {"heading 2", "subheading", "h2"}, {"heading 3", "h3"},
	{"bullet list", "bulleted list"}, {"numbered list", "ordered list"},
	{"to-do list", "check list", "checklist", "todo list", "to-do", "task list"},
	{"toggle list", "toggle"}, {"code", "code block"}, {"quote", "blockquote"}, {"divider", "horizontal rule"}, {"paragraph", "text"},
}

// insert adds a block through the slash menu. The entry must have the block's own name: a table is not a database.
func (h *stepExecutor) insert(ctx context.Context, c grammar.Command) error {
	editor, err := h.body(ctx)
	if err != nil {
		return err
	}
	if err := h.startLine(ctx, editor); err != nil {
		return err
	}
	names := []string{c.Phrase}
	for _, group := range blockNames {
		if slices.Contains(group, strings.ToLower(c.Phrase)) {
			names = append(names, group...)
		}
	}
	if err := h.do(ctx, journal.Action{Verb: step.Type, Value: "/", Reason: "Open the menu of blocks"}, nil); err != nil {
		return err
	}
	var entry locator.Match
	look := func(s *page.Snapshot) (err error) {
		finder := h.finder(s)
		finder.Only = func(e *page.Element) bool { return locator.PopupOf(e) != nil && locator.EditorOf(e) == nil }
		entry, err = finder.Find(locator.Named(names...), locator.Pick)
		return err
	}
	if look(h.Page()) != nil {
		if err := h.do(ctx, journal.Action{Verb: step.Type, Value: c.Phrase, Reason: "Narrow the menu"}, nil); err != nil {
			return err
		}
	}
	if err := h.Await(ctx, planner.Timeout, look); err != nil {
		return err
	}
	if err := h.do(ctx, journal.Action{Verb: step.Choose, Value: entry.Caption()}, entry.Element); err != nil || c.Value == "" {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Type, Value: c.Value}, nil)
}
