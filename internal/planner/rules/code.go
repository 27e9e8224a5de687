package rules

import (
	"context"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

var verifyName = locator.Named(lexicon.VerifyButtons...).Or(signInName, 0.1)

// codeField returns the field for a second factor's code, which every site calls something else, or the first of a row of boxes.
func codeField(s *page.Snapshot) *page.Element {
	const fewestBoxes, widestBox = 4, 90
	fields := s.All(func(e *page.Element) bool {
		return e.Is(page.Editable) && !e.Is(page.Inert|page.Multiline) && !e.IsSearch() && !lexicon.IsOtherCodeField(namesOf(e))
	})
	for _, e := range fields {
		if lexicon.IsCodeField(namesOf(e) + " " + e.Hints) {
			return e
		}
	}
	if boxes := page.Filter(fields, func(e *page.Element) bool { return e.Box.Width < widestBox }); len(boxes) >= fewestBoxes && boxes[0].Box.Y == boxes[fewestBoxes-1].Box.Y {
		return boxes[0]
	}
	return nil
}

// giveCode gets past the screen that follows the password's.
func (h *stepExecutor) giveCode(ctx context.Context, user, code string) error {
	var field *page.Element
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		// A site may trust the browser, and ask for none.
		if field = codeField(s); field == nil && !showsUser(s, user) {
			return &locator.Missing{Words: h.clause, What: "field for the code"}
		}
		return nil
	})
	if err != nil || field == nil {
		return err
	}
	// Some forms go by themselves at the last digit.
	if err = widget.Type(ctx, h, field, code); err == nil && codeField(h.Page()) != nil {
		err = h.submit(ctx, verifyName)
	}
	if err != nil {
		return err
	}
	return h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		if codeField(s) != nil && !showsUser(s, user) {
			return planner.RetryableError("the page still asks for a code after it was given one; check the key, and this machine's clock")
		}
		return nil
	})
}
