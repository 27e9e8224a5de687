package rules

import (
	"slices"
	"testing"

	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

func TestEveryVerbCanBeWrittenAndHasAHandler(t *testing.T) {
	sentences := map[step.Verb]string{
		step.Navigate: "Go to shop.test/a", step.Back: "Go back", step.Forward: "Go forward", step.Reload: "Reload the page",
		step.Click: "Click Save", step.DoubleClick: "Double-click Notes", step.RightClick: "Right-click Notes", step.Hover: "Hover over Reports",
		step.Drag: `Drag "Card" to Done`, step.Scroll: "Scroll down", step.Wait: "Wait 2 seconds", step.Read: "Read the Total",
		step.Set: "Set Priority to High", step.Pick: "Choose High", step.Choose: "Choose High from Priority", step.Unchoose: "Remove Design from Tags",
		step.Check: `Tick "Remember me"`, step.Uncheck: `Untick "Remember me"`, step.Upload: `Upload "photo.png" to Picture`,
		step.Type: `Type "text" into Title`, step.Append: `Add "text" at the end of Notes`, step.Clear: "Clear the Title field", step.Press: "Press Enter",
		step.PlaceCaret: `Place the caret after "word"`, step.SelectText: `Select the text "some words"`,
		step.Accept: "Accept the confirmation", step.Dismiss: "Dismiss the confirmation",
		step.Download: "Download report.csv", step.Allow: "Allow notifications", step.Block: "Block location",
		step.SendRequest: "Send a GET request to /a", step.Mock: "Answer GET /a with 500", step.Unmock: "Stop answering GET /a",
		step.SwitchTab: "Switch to the new tab", step.CloseTab: "Close the tab", step.Close: "Close the browser",
	}
	// These come of another intent, once the rules have seen the page.
	derived := []step.Verb{step.Fill, step.Enter, step.Unset, step.Assert, step.Authenticate}
	for _, verb := range step.Verbs(step.JournalOnly) {
		if slices.Contains(derived, verb) {
			continue
		}
		readings, err := grammar.Parse(sentences[verb])
		if !slices.ContainsFunc(readings, func(r grammar.Parsed) bool { return r.Intent.Verb() == verb }) {
			t.Errorf("%q is not read as %s (%v); add the verb to the grammar's classes, and a sentence here", sentences[verb], verb, err)
		}
		if new(stepExecutor).handlerOf(grammar.Intent(verb)) == nil {
			t.Errorf("the rules cannot %s; add it to handlerOf", verb)
		}
	}
}
