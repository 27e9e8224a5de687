package rules

import (
	"cmp"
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
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// A verb and a thing: "Delete Budget". The thing is found first, and then the control, wherever the app keeps it.

// thing finds the record that words name, and never one that only resembles it.
func (h *stepExecutor) thing(s *page.Snapshot, d locator.Query) (locator.Match, error) {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool { return !e.Is(page.Inert) && !e.IsSearch() && locator.HeaderOf(e) == nil }
	found, err := finder.Find(d, locator.Place)
	if tie, ok := errors.AsType[*locator.Ambiguous](err); ok {
		inList := page.Filter(tie.Candidates, func(e *page.Element) bool { return locator.RecordOf(e) != nil })
		if len(inList) > 0 && !slices.ContainsFunc(inList, func(e *page.Element) bool { return locator.RecordOf(e) != locator.RecordOf(inList[0]) }) {
			found.Element, err = inList[0], nil
		}
	}
	if err == nil && (found.Score < plausible || !finder.NamesItsRecord(found) || found.Reading.Name == "" && !slices.Contains([]locator.Kind{locator.Row, locator.Result, locator.Thing, locator.Pronoun}, found.Reading.Kind)) {
		return locator.Match{}, &locator.Missing{Words: d.Words, What: "record", Nearest: []*page.Element{found.Element}}
	}
	return found, err
}

// recordsNamed lists the words of a command that may be for a record: what its verb is done to, or what its target is placed by.
func recordsNamed(c grammar.Command) (named []locator.Query) {
	if c.Intent == grammar.Download && !c.Destination.Empty() {
		return []locator.Query{c.Destination}
	} else if !c.Object.Empty() {
		return []locator.Query{c.Object}
	}
	for _, reading := range c.Target.Alternatives {
		for _, relation := range reading.Relations {
			if !isPartOfPage(relation.Of) && !slices.ContainsFunc(named, func(d locator.Query) bool { return d.Words == relation.Of.Words }) {
				named = append(named, relation.Of)
			}
		}
	}
	return named
}

func isPartOfPage(d locator.Query) bool {
	return slices.ContainsFunc(d.Alternatives, func(r locator.Alternative) bool { return r.Name == "" && r.Kind.IsPlace() })
}

// doTo does a verb to a record whose row shows no control for it.
func (h *stepExecutor) doTo(ctx context.Context, c grammar.Command) error {
	var thing *page.Element
	var failure error
	if err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		if _, failure = h.target(s, c); !isMissing(failure) {
			return nil // the page was still being drawn
		}
		found, err := h.thing(s, c.Object)
		if thing = found.Element; isMissing(err) {
			return failure
		}
		return err
	}); err != nil {
		return err
	}
	record := locator.RecordOf(thing)
	if !isMissing(failure) || record == nil && !isControl(thing) {
		return h.point(ctx, c)
	}
	verb := locator.Query{Words: c.Target.Words, Alternatives: []locator.Alternative{{Name: c.Phrase, Action: true}}}
	// The step before may have opened its menu.
	if last := h.Last(); record != nil && last.Verb.Is(step.Clicking) && h.Page().Refind(last.On) != nil && record.Contains(h.Page().Refind(last.On)) {
		if done, err := h.clickIn(ctx, verb, func(e *page.Element) bool { return e.Fresh() && (!locator.IsInList(e) || record.Contains(e)) }); done || err != nil {
			return err
		}
	}
	if done, err := h.reveal(ctx, c, failure); done || err != nil {
		return err
	}
	if _, err := h.target(h.Page(), c); !isMissing(err) {
		return h.point(ctx, c)
	}
	// A chip is taken away by its own cross.
	if crosses := page.Filter(cmp.Or(record, thing).Within(), isCross); english.Akin(c.Phrase, "remove") && len(crosses) == 1 && takesAway(crosses[0], thing) {
		return h.do(ctx, journal.Action{Verb: step.Click}, crosses[0])
	}
	ways := []func(context.Context, *page.Element, locator.Query) (bool, error){h.bySelecting, h.byOpening, h.byContextMenu}
	switch opener := h.openerOf(thing); {
	case opener.Leads() || isEditing(c.Phrase) && record != nil:
		ways = ways[1:2]
	case record == nil:
		return h.point(ctx, c) // its panel may still be unfolding
	case record.Has("listitem", "treeitem"):
		ways[1], ways[2] = ways[2], ways[1]
	}
	for _, way := range ways {
		if thing = h.Page().Refind(thing); thing == nil || thing.Is(page.Inert) {
			break
		}
		if done, err := way(ctx, thing, verb); done || err != nil {
			return err
		}
	}
	return fmt.Errorf("found %s, and no way to %s it in its row, its menu or its own page; write the clicks that do it", c.Object.Words, c.Phrase)
}

// takesAway reports whether a cross is the record's own. It is not if it shares its place with a tag's name or a quantity.
func takesAway(cross, thing *page.Element) bool {
	return !slices.ContainsFunc(cross.Up().Within(), func(e *page.Element) bool {
		return !cross.Contains(e) && !thing.Contains(e) && !e.Contains(thing) && (e.Shown() != "" || isControl(e)) && e.Box.Gap(cross.Box) < 24
	}) && strings.Trim(cross.Up().Text, " ×x✕") == "" || cross.Up() == thing
}

func isCross(e *page.Element) bool {
	drawn := lexicon.IconDrawn(e.Shown(), e.Hints)
	return isControl(e) && !e.Is(page.Checkable|page.Editable) && e.Box.Width < 40 && len([]rune(e.Caption())) < 2 && drawn != nil && (drawn.Name() == "x" || drawn.Name() == "minus")
}

func isEditing(verb string) bool { return english.Akin(verb, "edit") }

func isEditControl(e *page.Element) bool {
	return english.Read(english.Fold(e.Caption())).StartsWith("edit")
}

// clickIn clicks the control for a verb among some elements, if there is one.
func (h *stepExecutor) clickIn(ctx context.Context, verb locator.Query, among func(*page.Element) bool) (done bool, err error) {
	finder := h.finder(h.Page())
	finder.Only = func(e *page.Element) bool { return doesSomething(e) && !e.Is(page.Inert|page.Disabled) && among(e) }
	control, err := finder.Find(verb, locator.Click)
	if isMissing(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, h.do(ctx, journal.Action{Verb: step.Click}, control.Element)
}

// byMenu opens the one menu of a record or panel and takes the verb from it. It closes a menu that lacks the verb.
func (h *stepExecutor) byMenu(ctx context.Context, holder *page.Element, verb locator.Query) (done bool, err error) {
	if holder == nil {
		return false, nil
	}
	return h.byMenuAmong(ctx, holder.Within(), verb)
}

func (h *stepExecutor) byMenuAmong(ctx context.Context, elements []*page.Element, verb locator.Query) (done bool, err error) {
	menus := page.Filter(elements, locator.OpensMenu)
	if len(menus) == 0 || !menus[0].Contains(menus[len(menus)-1]) {
		return false, nil
	}
	return h.fromPopup(ctx, journal.Action{Verb: step.Click, Reason: "Open its menu"}, menus[len(menus)-1], verb)
}

func (h *stepExecutor) byContextMenu(ctx context.Context, thing *page.Element, verb locator.Query) (done bool, err error) {
	if !locator.IsInList(thing) {
		return false, nil
	}
	return h.fromPopup(ctx, journal.Action{Verb: step.RightClick, AllowNoOp: true, Reason: "Open its context menu"}, thing, verb)
}

func (h *stepExecutor) fromPopup(ctx context.Context, open journal.Action, on *page.Element, verb locator.Query) (done bool, err error) {
	if err := h.do(ctx, open, on); err != nil {
		return false, err
	}
	if done, err = h.clickIn(ctx, verb, (*page.Element).Fresh); done || err != nil || !slices.ContainsFunc(h.Page().Elements, (*page.Element).Fresh) {
		return done, err
	}
	return false, h.do(ctx, journal.Action{Verb: step.Press, Value: "Escape", Reason: "Close the menu"}, nil)
}

// bySelecting ticks a record and uses the list's own button, unless that would take other ticked records along.
func (h *stepExecutor) bySelecting(ctx context.Context, thing *page.Element, verb locator.Query) (done bool, err error) {
	boxes := page.Filter(locator.RecordOf(thing).Within(), selectsRow)
	if len(boxes) != 1 || slices.ContainsFunc(h.Page().Elements, func(e *page.Element) bool { return e.Is(page.Checked) && e != boxes[0] && selectsRow(e) }) {
		return false, nil
	}
	before := h.Page()
	if err := widget.Check(ctx, h, boxes[0], true); err != nil {
		return false, err
	}
	name := verb.Alternatives[0].Name
	// A button that was there all along may be for the whole list.
	done, err = h.clickIn(ctx, verb.Or(locator.Named(name+" selected"), 0), func(e *page.Element) bool {
		old := before.Element(e.Number)
		return locator.RecordOf(e) == nil && (old == nil || old.Is(page.Disabled|page.VisuallyHidden) || english.Mentions(e.Caption(), "selected"))
	})
	if done || err != nil || boxes[0].Is(page.Checked) {
		return done, err
	}
	return false, widget.Check(ctx, h, cmp.Or(h.Page().Refind(boxes[0]), boxes[0]), false)
}

// ownLink returns the link that opens a record, or nil.
func ownLink(finder *locator.Finder, record *page.Element) *page.Element {
	if opener := finder.Opener(record); opener != nil && opener.Leads() && locator.Opens(opener) {
		return opener
	}
	return nil
}

func (h *stepExecutor) openerOf(thing *page.Element) *page.Element {
	record := locator.RecordOf(thing)
	if thing.Closest(isControl) != nil || record == nil {
		return cmp.Or(thing.Closest(func(e *page.Element) bool { return e.Leads() }), thing)
	}
	if thing == record {
		return cmp.Or(h.finder(thing.Snapshot()).Opener(record), thing)
	}
	return cmp.Or(ownLink(h.finder(thing.Snapshot()), record), thing)
}

// byOpening opens a record, makes sure that what opened is that record, and looks for the verb there.
func (h *stepExecutor) byOpening(ctx context.Context, thing *page.Element, verb locator.Query) (done bool, err error) {
	opener, before := h.openerOf(thing), h.Page()
	if record := locator.RecordOf(opener); opener.Has("button") || opener.Is(page.Checkable|page.Editable) || opener.Closest(isControl) == nil && (record == nil || record.Role == "generic" || !locator.IsInList(opener)) {
		return false, nil
	}
	// A record's form may have a Delete, but is not its page.
	if name := verb.Alternatives[0].Name; opener != thing && isEditControl(opener) && !isEditing(name) && !english.Akin(name, "delete") {
		return false, nil
	}
	if err := h.do(ctx, journal.Action{Verb: step.Click, AllowNoOp: true, Reason: "Open " + thing.String()}, opener); err != nil {
		return false, err
	}
	s := h.Page()
	isNew := func(e *page.Element) bool { return s.Document != before.Document || before.Element(e.Number) == nil }
	opened := s.All(func(e *page.Element) bool { return isNew(e) && !e.Is(page.Inert) && !locator.IsInList(e) })
	name := cmp.Or(thing.Shown(), opener.Shown())
	if name != "" && !slices.ContainsFunc(opened, func(e *page.Element) bool { return english.Mentions(e.Shown()+" "+e.Value, name) }) {
		return false, nil
	}
	if done, err = h.clickIn(ctx, verb, func(e *page.Element) bool { return slices.Contains(opened, e) }); done || err != nil && !isEditing(verb.Alternatives[0].Name) {
		return done, err
	}
	if isEditing(verb.Alternatives[0].Name) && slices.ContainsFunc(opened, func(e *page.Element) bool { return (e.Is(page.Editable) || e.Role == "combobox") && !e.IsSearch() }) {
		return true, nil
	}
	return h.byMenuAmong(ctx, page.Filter(opened, func(e *page.Element) bool {
		return e.Closest(func(around *page.Element) bool {
			return around.Has("banner", "navigation") && locator.PopupOf(around) == nil
		}) == nil
	}), verb)
}
