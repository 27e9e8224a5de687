package journal

import (
	"reflect"
	"slices"
	"testing"

	"github.com/errand/errand/internal/core/page"
)

// eachText visits every string that can be reached from the value. With grow,
// it first gives each pointer and list something to hold.
func eachText(value reflect.Value, path string, grow bool, visit func(path string, text reflect.Value)) {
	switch value.Kind() {
	case reflect.String:
		visit(path, value)
	case reflect.Pointer:
		if grow {
			value.Set(reflect.New(value.Type().Elem()))
		}
		eachText(value.Elem(), path, grow, visit)
	case reflect.Slice:
		if grow {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		for i := range value.Len() {
			eachText(value.Index(i), path, grow, visit)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() {
				eachText(value.Field(i), path+"."+field.Name, grow, visit)
			}
		}
	default:
	}
}

// A field that is added to an event fails this test until it is redacted or listed.
func TestEveryTextOfAnEventIsRedacted(t *testing.T) {
	vocabulary := []string{
		".Kind", ".Change", ".Status", ".Source", ".Action.Verb", ".Action.By", ".Action.Secret", ".Verdict.Checks.Check", ".Call.Purpose", ".Call.Model", ".Judgement.By",
		".Action.Locator.Role", ".Action.Locator.Type", ".Action.Locator.Within.Role", ".Action.Onto.Role", ".Action.Onto.Type", ".Action.Onto.Within.Role", ".Action.Claim.Test", ".Action.Claim.Bound", ".Action.Claim.Edge",
		".Action.Locator.Markup.Syntax", ".Action.Onto.Markup.Syntax", ".Verdict.Outcome", ".Writes.Method", ".Writes.Fate", ".Writes.Role",
		".Snapshot.Mark", ".Snapshot.Elements.Notation.InputMode", ".Snapshot.Elements.Notation.Step", ".Snapshot.Elements.Notation.Mark",
		".Snapshot.Unanswered", ".Snapshot.Prompt.Kind", ".Snapshot.Elements.Role", ".Snapshot.Elements.Type",
		".Task.Emulation.Device", ".Task.Emulation.Viewport", ".Task.Emulation.Locale", ".Task.Emulation.TimeZone", ".Task.Emulation.ColorScheme", ".Task.Emulation.Location",
		// These are digests, or come from events that were redacted. No journal stores them.
		".Loop.Items.Identity.Content", ".Loop.Items.Identity.Name", ".Loop.Items.Identity.Mark", ".Loop.Progress.Pending.Content", ".Loop.Progress.Pending.Name",
		".Loop.Progress.Pending.Mark", ".Loop.Progress.Doubt", ".Loop.Progress.Unsure", ".Loop.Progress.Changed",
		".Action.HTTP.Method", ".Request.Method", ".Request.Type",
	}
	var original, journaled Event
	eachText(reflect.ValueOf(&original).Elem(), "", true, func(_ string, text reflect.Value) { text.SetString("swordfish") })
	if err := NewJournal(NewRedactor("swordfish"), func(e Event) error { journaled = e; return nil }).Add(original); err != nil {
		t.Fatal(err)
	}
	eachText(reflect.ValueOf(journaled), "", false, func(path string, text reflect.Value) {
		if masked := text.String() == Mask; masked == slices.Contains(vocabulary, path) {
			t.Errorf("%s is %q", path, text)
		}
	})
	eachText(reflect.ValueOf(original), "", false, func(path string, text reflect.Value) {
		if text.String() != "swordfish" {
			t.Errorf("the caller's %s was changed", path)
		}
	})
}

func TestRedactedSnapshotIsStillATree(t *testing.T) {
	snapshot := &page.Snapshot{Elements: []*page.Element{{Number: 1, Name: "swordfish"}, {Number: 2, Parent: 1}}}
	snapshot.Link()
	clean := NewRedactor("swordfish").Snapshot(snapshot)
	if clean.Element(2).Up().Name != Mask || snapshot.Element(2).Up().Name != "swordfish" {
		t.Errorf("the parents are %q and %q", clean.Element(2).Up().Name, snapshot.Element(2).Up().Name)
	}
}

func TestSecretsAreListedOnceAndNeverBlank(t *testing.T) {
	if got := NewRedactor("one", " ", "", "two", "one").Secrets(); !slices.Equal(got, []string{"one", "two"}) {
		t.Errorf("got %q", got)
	}
}
