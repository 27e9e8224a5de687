package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// What on a page counts for a claim, or against it.

// addressHas takes an address whole, from its host or from its path, with or without its query.
func addressHas(address string, claim grammar.Claim) bool {
	full, want := strings.ToLower(address), strings.ToLower(claim.Value)
	if claim.Exact {
		full, want = address, claim.Value
	}
	if claim.Edge == "" {
		return strings.Contains(full, want)
	}
	_, fromHost, _ := strings.Cut(full, "://")
	_, path, _ := strings.Cut(fromHost, "/")
	return slices.ContainsFunc([]string{full, fromHost, "/" + path, path}, func(form string) bool {
		bare := form[:strings.IndexAny(form+"?", "?#")]
		return claim.Edge.Holds(form, want) || !claim.Exact && claim.Edge.Holds(strings.TrimSuffix(bare, "/"), strings.TrimSuffix(want, "/")) && (want != "/" || claim.Edge == step.Whole)
	})
}

var titleParts = regexp.MustCompile(`\s[-–—|·•‹›«»:]+\s`)

// titleHas lets the title be that of the page without the site's: "Invoices" of "Invoices - Acme".
func titleHas(title string, claim grammar.Claim, has matcher) bool {
	switch {
	case claim.Exact:
		return english.SameExactly(title, claim.Value)
	case claim.Edge == step.Whole:
		return slices.ContainsFunc(append(titleParts.Split(title, -1), title), func(part string) bool {
			return english.SameText(english.WithoutIcons(part), claim.Value) || english.SameText(part, claim.Value)
		})
	}
	return has(title, claim.Value) && claim.Edge.Holds(english.Fold(title), english.Fold(claim.Value))
}

// deniesDescription reports whether a claim denies what it only describes, as "no published posts" does. No page would show those very words.
func deniesDescription(claim grammar.Claim) bool {
	words := english.Read(claim.Value)
	if !claim.Not || len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return words.IsPlain() || len(words) > 1 && !last.Capitalised() && english.Singular(last.Word) != last.Word // "Suspended customers"
}

// showingEachWord returns the element with the first of the words, if each is somewhere on the page.
func showingEachWord(s *page.Snapshot, words string) (first *page.Element) {
	for _, word := range slices.Backward(strings.Fields(words)) {
		if first = cmp.Or(showing(s.Elements, word), showing(s.Elements, english.Singular(word))); first == nil {
			break
		}
	}
	return first
}

// onlyLeadsTo reports whether an element is the button that opens "the Edit dialog", and not that dialog.
func onlyLeadsTo(thing locator.Query, e *page.Element) bool {
	words := english.Read(thing.Words)
	control := e.Closest(isControl)
	switch {
	case len(words) < 2 || !words[len(words)-1:].IsPlain() || e.Is(page.Editable):
		return false
	case words.EndsWith("dialog|modal|popup|pop-up|drawer|popover"):
		return locator.PopupOf(e) == nil
	case words.EndsWith("page|screen") && control == nil:
		return locator.HeaderOf(e) != nil || rowOf(e) != nil
	case words.EndsWith("form|page|screen|panel|pane|view|section"):
		return control != nil && !control.Is(page.Selected|page.Expanded) && (!control.Is(page.Submits) || !words.EndsWith("form"))
	}
	return false
}

// isOtherValue reports whether an element has the words of a name, by which the locator goes, and yet shows another value: A- for A+.
func isOtherValue(claim grammar.Claim, e *page.Element) bool {
	text, other := e.Shown(), false
	for _, r := range claim.Target.Alternatives {
		switch {
		case !english.Mentions(text, r.Name):
		case says(text, r.Name), (claim.Not || isControl(e)) && english.Resembles(text, r.Name):
			return false
		default:
			other = true
		}
	}
	return other
}

// allOf returns what some words describe. A table's headings are none of its "rows", and nor is one cell across it, such as "No results".
func allOf(finder *locator.Finder, things locator.Query) []locator.Match {
	return slices.DeleteFunc(finder.All(things, locator.Look), func(m locator.Match) bool {
		table := m.Closest(func(e *page.Element) bool { return e.Has("table", "grid") })
		if m.Role != "row" || m.Reading.Name != "" || table == nil {
			return false
		}
		isHeading := func(e *page.Element) bool { return e.Role == "columnheader" }
		cells := page.Filter(m.Within(), func(e *page.Element) bool { return e.Up() == m.Element })
		return slices.ContainsFunc(cells, isHeading) || len(cells) == 1 && cells[0].Box.Width > 0.9*table.Box.Width && len(page.Filter(table.Within(), isHeading)) > 1
	})
}

// isSomeList is true of "the list of issues", which may as well be the menu that has the word Issues in it.
func isSomeList(r locator.Alternative) bool {
	return r.Kind == locator.List && r.Name == "" && len(r.Relations) == 1 && !r.Relations[0].Of.Is(locator.Dialog, locator.Sidebar, locator.Section) && english.Read(r.Relations[0].Of.Words).IsPlain()
}

func isOnlyAName(subject locator.Match, text string) bool {
	holdsMore := subject.Is(page.Editable|page.Checkable) || subject.Has("combobox", "heading", "row", "listitem") || subject.Reading.Kind == locator.Row
	return locator.HeaderOf(subject.Element) != nil || subject.Reading.Name != "" && !holdsMore && len(subject.Within()) == 0 && (subject.Is(page.Control) || english.Fold(text) == english.Fold(subject.Reading.Name))
}

// namedRow returns the row or card that a claim's subject names, as "EX-204" does in "EX-204 is Rejected", or nil.
func namedRow(subject locator.Match, claim grammar.Claim) *page.Element {
	if subject.Reading.Name == "" || subject.Column() == "" && !subject.Leads() && !titlesCard(subject, claim) || subject.Is(page.Editable|page.Checkable) || !english.Mentions(subject.Content(), subject.Reading.Name) || len(subject.Reading.Relations) > 0 {
		return nil
	}
	return locator.RecordOf(subject.Element)
}

// titlesCard reports whether a subject is the name of a card with several parts. A title can also label the figure under it.
// A first text that is no heading may be a label too, so it counts only against a denial.
func titlesCard(subject locator.Match, claim grammar.Claim) bool {
	card := locator.RecordOf(subject.Element)
	if card == nil || countDigits(claim.Value) > 0 || !english.SameText(subject.Content(), subject.Reading.Name) {
		return false
	}
	texts := page.Filter(card.Within(), func(e *page.Element) bool { return e.Shown() != "" && e.Role != "button" })
	return len(texts) > 2 && (subject.Role == "heading" && !slices.ContainsFunc(card.Until(subject.Element), isHeading) || claim.Not && texts[0] == subject.Element)
}

func isHeading(e *page.Element) bool { return e.Role == "heading" }

// rowHas reports whether a cell of a row is the value, which may come with the name of its column: "genre Science", "in the Stationery category".
func rowHas(row *page.Element, value string) bool {
	words := english.Read(value)
	bare := words.Skip("in|on|at|from|under|the|a|an|marked|as|now").String()
	said := english.Fold(bare)
	return slices.ContainsFunc(row.Within(), func(e *page.Element) bool {
		// A button's name and an unticked box's label say what the record could be.
		if control := e.Closest(isControl); control != nil && control != row && (control.Role == "button" || control.Is(page.Checkable) || isOffer(control)) || offersOnly(e) {
			return e.Is(page.Checked) && (english.Fold(e.Caption()) == said || english.Fold(e.Column()) == said)
		}
		text := cmp.Or(e.Value, e.Content())
		own, column := english.Fold(text), english.Fold(e.Column())
		isWords := countDigits(text) == 0 && says(bare, english.WithoutIcons(text))
		return own != "" && (equals(e, text, value) || isWords && (said == own || said == own+" "+column) ||
			column != "" && english.Akin(strings.TrimPrefix(said, own+" as a "), column) && strings.HasPrefix(said, own+" as a ") ||
			column != "" && strings.HasPrefix(said, column+" ") && len(words) > 1 && equals(e, text, words.Skip("the|a|an")[len(strings.Fields(column)):].Skip("of|:|=").String()))
	})
}

// isOffer is false for a link under a heading, which may be a value that many records share.
func isOffer(e *page.Element) bool {
	return e.Role == "button" && e.Shown() != "" || e.Is(page.Checkable) || locator.IsAction(e) && (e.Column() == "" || english.Singular(english.Fold(e.Column())) == "action")
}

// offersOnly reports whether a cell or text is there for a button or a checkbox.
func offersOnly(e *page.Element) bool {
	return slices.ContainsFunc(e.Within(), isOffer) || e.Role == "text" && slices.ContainsFunc(e.Up().Within(), func(box *page.Element) bool {
		return box.Is(page.Checkable) && box.Caption() == e.Shown() && box.Up() == e.Up() && box.Column() != "" && !selectsRow(box)
	})
}

// nextPage returns the control that would show more of a list, or nil.
func nextPage(finder *locator.Finder) *page.Element {
	finder.Only = func(e *page.Element) bool {
		return isControl(e) && !e.Is(page.Disabled|page.Inert) && !slices.Contains(strings.Fields(e.Hints+" "+cmp.Or(e.Up(), e).Hints), "disabled")
	}
	if found := finder.All(locator.Named("next page", "go to next page", "load more"), locator.Click); len(found) > 0 && found[0].Score >= locator.Sure {
		return found[0].Element
	}
	return nil
}

// showing leaves out the fields that are being edited: what the run typed there proves nothing.
func (h *stepExecutor) showing(has matcher, elements []*page.Element, words string) *page.Element {
	if len(elements) == 0 {
		return nil
	}
	var fields []*page.Element
	for _, typed := range h.Last().Editing {
		if now := elements[0].Snapshot().Refind(typed); now != nil && now.Is(page.Editable) {
			fields = append(fields, now)
		}
	}
	return has.in(page.Filter(elements, func(e *page.Element) bool {
		return !slices.ContainsFunc(fields, func(field *page.Element) bool {
			return field.Contains(e) || e.Contains(field) && english.Mentions(field.Content(), words)
		})
	}), words)
}

func onlyTyped(words string, field *page.Element) string {
	field = cmp.Or(field.Closest(func(e *page.Element) bool { return e.Is(page.Editable) }), field)
	return fmt.Sprintf("%q stands only in %s, where it was typed and has not been saved; add the step that saves it, or name that field in the check", words, field)
}

// matcher reports whether a text has some words.
type matcher func(text, words string) bool

func showing(elements []*page.Element, words string) *page.Element {
	return matcher(says).in(elements, words)
}

// in returns the element that shows the words. They may run over a few neighbours.
func (has matcher) in(elements []*page.Element, words string) *page.Element {
	if words == "" {
		return nil
	}
	visible := page.Filter(elements, func(e *page.Element) bool { return !e.Is(page.VisuallyHidden) })
	if at := slices.IndexFunc(visible, func(e *page.Element) bool {
		return has(e.Shown(), words) || e.Type == "select" && has(e.Value, words) || e.Is(page.Editable) && !e.IsSearch() && has(e.Value, words)
	}); at >= 0 {
		return visible[at]
	}
	for _, e := range slices.Backward(visible) {
		if parts := e.Within(); len(parts) > 1 && len(parts) <= 4 && !slices.ContainsFunc(parts, func(part *page.Element) bool { return part.Is(page.VisuallyHidden) }) && has(e.Content(), words) {
			return e
		}
	}
	return nil
}
