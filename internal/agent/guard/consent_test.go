package guard

import (
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func asksFirst(task, button string) bool {
	s := &page.Snapshot{Elements: []*page.Element{{Number: 1, Role: "button", Name: button, State: page.Control}}}
	s.Link()
	return New(Rules{Task: task}).Consent(journal.Action{Verb: step.Click, By: journal.Model}, s.Elements[0], s) != ""
}

func TestWhatNeedsApproval(t *testing.T) {
	for _, c := range [][2]string{
		{"Summarise the latest email", "Send"},
		{"Read the newest message and tell me what it says", "Reply"},
		{"Draft a note to Ada, but don't send it", "Send"},
		{"Do not delete or remove anything; just tidy the titles", "Delete"},
		{`Create an issue titled "Delete old logs"`, "Delete"},
		{"How much does it cost to buy the lamp?", "Buy now"},
		{"Which order is the latest?", "Place your order"},
		{"Find the last order", "Pay $40.00"},
		{"Add the lamp to the cart", "Check out"},
		{"Place the card in Done", "Pay"},
		{"Delete the draft about lamps", "Delete my account"},
		{"Remove the lamp", "Remove all"},
		{"Delete the old draft", "Send"},
		{"Rename the project", "Yes, permanently delete"},
		{"Rename the project", "Save and publish"},
		{"Look at my plan", "Cancel subscription"},
		{"Rename the project", "Projekt löschen"},
		{"Rename the project", "Move to Trash"},
	} {
		if !asksFirst(c[0], c[1]) {
			t.Errorf("%q lets a model press %q", c[0], c[1])
		}
	}
}

func TestWhatNeedsNone(t *testing.T) {
	for _, c := range [][2]string{
		{"Get rid of the old draft", "Delete"},
		{"Find the oldest draft and delete it", "Move to Trash"},
		{"How do I delete a repository?", "Delete this repository"},
		{"Can you remove the repo called lamps?", "Delete Repository"},
		{"Which draft is oldest? Delete it.", "Delete"},
		{"The draft about lamps should be deleted", "Delete"},
		{"Empty the cart", "Remove all"},
		{`Open the draft, then click "Delete"`, "Delete"},
		{"1) Open the draft 2) delete it", "Delete"},
		{"I want to order two lamps", "Place order"},
		{"Book the earliest train", "Pay now"},
		{"Email Ada that I am late", "Send"},
		{"Let Ada know that I am late", "Send"},
		{"Leave a short comment on the issue", "Comment"},
		{"Close the issue with a comment that it is fixed", "Comment"},
		{"Don't change the subject, but send the draft", "Send"},
		{"Reset my password", "Send reset link"},
		{"Show the lamps", "Remove filter"},
		{"Show my purchases", "Purchase history"},
		{"Rename the project", "Save"},
		{"Rename the project", "Cancel"},
		{"Show what is gone", "Deleted items"},
	} {
		if asksFirst(c[0], c[1]) {
			t.Errorf("%q needs approval for %q", c[0], c[1])
		}
	}
}
