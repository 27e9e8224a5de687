package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// A check that names a kind of element. The locator takes the kind for a hint, and to a check it is part of what must be true.

// controlKinds are the kinds of thing that plain text is not.
var controlKinds = []locator.Kind{locator.Button, locator.Link, locator.Field, locator.Checkbox, locator.Radio, locator.Dropdown, locator.Tab, locator.Slider}

// kindOfName returns the kind of control that a target says some name is, or "".
func kindOfName(target locator.Query, name string) locator.Kind {
	for _, r := range target.Alternatives {
		if r.Name != "" && r.Name == name && r.Doubt < 0.1 && slices.Contains(controlKinds, r.Kind) {
			return r.Kind
		}
	}
	return ""
}

// isKind lets a link pass for a button and the reverse, as only their styles may tell them apart.
func isKind(e *page.Element, kind locator.Kind) bool {
	fits := func(e *page.Element) bool {
		switch kind {
		case locator.Field, locator.Dropdown, locator.Slider:
			return e.Is(page.Editable|page.HasPopup|page.Checkable) || e.Type != "" && e.Role != "button" || e.Has("combobox", "listbox", "slider", "spinbutton", "textbox", "radiogroup") ||
				kind == locator.Dropdown && isControl(e)
		case locator.Checkbox, locator.Radio:
			return e.Is(page.Checkable)
		}
		return (isControl(e) || e.Has("button", "link", "tab")) && !e.Is(page.Editable)
	}
	// The words may be inside the control, or be those of a small group around it.
	return e.Closest(fits) != nil || len(e.Within()) < 12 && e.Shown() == "" && !e.Has("row", "listitem", "cell") && slices.ContainsFunc(e.Within(), fits)
}

// checkKind refuses a match that has the name of a control and is none.
func checkKind(target locator.Query, m locator.Match) error {
	if kind := kindOfName(target, m.Reading.Name); kind != "" && !isKind(m.Element, kind) {
		return fmt.Errorf(`%s is no %s; if the words alone will do, leave out "%[2]s"`, m.Element, kind)
	}
	return nil
}

// checkHeading refuses plain text for a heading. A style may make it look like one, so its denial does not pass either.
func checkHeading(m locator.Match) error {
	isHeading := func(e *page.Element) bool {
		return e.Has("heading", "columnheader", "rowheader") || e.Is(page.Editable) || e != m.Element && e.Name == m.Shown()
	}
	if m.Reading.Kind == locator.Heading && m.Closest(isHeading) == nil {
		return fmt.Errorf(`%s is no heading; if the words alone will do, leave out "heading"`, m.Element)
	}
	return nil
}

// ofNamedKind returns what a target describes. If all that has its name is of another kind, the error says so.
func ofNamedKind(finder *locator.Finder, target locator.Query) ([]locator.Match, error) {
	all := allOf(finder, target)
	if len(all) == 0 {
		return nil, nil
	}
	err := checkKind(target, all[0])
	if err == nil {
		return all, nil
	}
	narrowed, kind := *finder, kindOfName(target, all[0].Reading.Name)
	narrowed.Only = func(e *page.Element) bool { return finder.Only(e) && isKind(e, kind) }
	return allOf(&narrowed, target), err
}

// namesControl reports whether a claim is plainly about a control, as of "the Checkout button", so that a sentence with those words is not it.
func namesControl(claim grammar.Claim) bool {
	words := english.Read(claim.Target.Words)
	return words.StartsWith("the|a|an") && words[:1].IsPlain() && slices.ContainsFunc(claim.Target.Alternatives, func(r locator.Alternative) bool {
		return len(r.Relations) == 0 && kindOfName(claim.Target, r.Name) != "" && !english.Read(r.Name).IsPlain()
	})
}

// mayHideControl reports whether a denial is of a control whose name stands as text. Only a closer look shows whether a script listens to that.
func mayHideControl(s *page.Snapshot, claim grammar.Claim) bool {
	return claim.Not && claim.Test == step.Shown && slices.ContainsFunc(claim.Target.Alternatives, func(r locator.Alternative) bool {
		return kindOfName(claim.Target, r.Name) != "" && showing(s.Elements, r.Name) != nil
	})
}
