package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

func isField(e *page.Element) bool {
	return e.Is(page.Editable) || e.Has("combobox", "slider", "spinbutton", "listbox", "radiogroup") || e.Type == "file"
}

func isOption(e *page.Element) bool {
	return e.Has("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")
}

// isTickable leaves out the buttons that merely stay pressed.
func isTickable(e *page.Element) bool { return e.Is(page.Checkable) && e.Role != "button" }

func isControl(e *page.Element) bool { return e.Is(page.Control) }

// isReplaced reports whether the element is a native list that stays in the page, out of sight, behind a scripted one.
func isReplaced(e *page.Element) bool {
	return e.Type == "select" && e.Is(page.VisuallyHidden) && e.Box.Width <= 2
}

func isMain(e *page.Element) bool { return e.Role == "main" }

// isTitleField reports whether the element is where a document's title is typed.
func isTitleField(e *page.Element) bool {
	if !e.Is(page.Editable) {
		return false
	}
	names := strings.Join(append([]string{e.Name, e.Label, e.Hints}, e.Aliases...), " ")
	return english.Mentions(names, "title") || english.Mentions(names, "untitled") || e.Closest(func(around *page.Element) bool { return around.Level == 1 }) != nil
}

func isRow(e *page.Element) bool { return e.Has("row", "listitem", "article", "option", "treeitem") }

// EditorOf returns the editable region that an element is a line of, or nil.
func EditorOf(e *page.Element) *page.Element {
	if e.Is(page.Control) && e.Role != "link" && e.Role != "generic" {
		return nil
	}
	return e.Up().Closest(func(around *page.Element) bool { return around.Type == "rich" })
}

// HeaderOf returns the column heading that an element is or is in, or nil.
func HeaderOf(e *page.Element) *page.Element {
	return e.Closest(func(around *page.Element) bool { return around.Role == "columnheader" })
}

// PopupOf returns the menu, list or dialog that floats around an element, or nil.
func PopupOf(e *page.Element) *page.Element {
	return e.Closest(func(around *page.Element) bool {
		return around.Has("dialog", "alertdialog") || around.Is(page.Modal) || around.Is(page.Floating) && around.Born() > 0
	})
}

func hints(e *page.Element, words ...string) bool {
	return e.Hints != "" && slices.ContainsFunc(strings.Fields(e.Hints), func(hint string) bool { return slices.Contains(words, hint) })
}

func when(holds bool, weight float64) float64 {
	if holds {
		return weight
	}
	return 0
}

func first(weights ...float64) float64 {
	if at := slices.IndexFunc(weights, func(w float64) bool { return w > 0 }); at >= 0 {
		return weights[at]
	}
	return 0
}

// Holds reports whether the element is a part of the page of this kind.
func (k Kind) Holds(e *page.Element) bool { return k.IsPlace() && k.isPlace(e) }

// is reports whether the element is plainly of the kind.
func (k Kind) is(e *page.Element) bool {
	if k.IsPlace() {
		return k.isPlace(e)
	}
	switch k {
	case Button:
		return e.Role == "button" || e.Role == "link" && !e.Leads() && e.Caption() == ""
	case Link:
		return e.Role == "link"
	case Field:
		return isField(e) || groupsFields(e)
	case Box:
		return isField(e) || e.Is(page.Checkable)
	case Checkbox:
		return e.Is(page.Checkable)
	case Radio:
		return e.Has("radio", "menuitemradio")
	case Dropdown:
		return e.Is(page.HasPopup) || e.Role == "listbox" || isControl(e) && hints(e, "dropdown", "select")
	case Option:
		return isOption(e) || e.Role == "radio"
	case Tab:
		// Many rows of tabs are plain links, set apart from the site's own navigation.
		return e.Role == "tab" || e.Has("link", "button") && e.Closest(func(around *page.Element) bool {
			return hints(around, "tab", "tabs", "tabbar", "tabular") && len(around.Within()) < 40 || around.Role == "navigation" && around.Closest(isMain) != nil
		}) != nil
	case Slider:
		return e.Role == "slider"
	case Icon:
		return isControl(e) && !isField(e) && e.Box.Width < 64
	case Handle:
		return isControl(e) && e.Box.Width < 64 && (e.Is(page.Draggable) || hints(e, "handle", "grip", "drag"))
	case Heading:
		return e.Role == "heading" || isTitleField(e)
	case Title:
		return e.Level == 1 || isTitleField(e)
	case Body:
		return e.Is(page.Multiline)
	case Text:
		return e.Shown() != "" || e.Is(page.Multiline)
	case Line:
		return e.Has("text", "paragraph") && e.Closest(isTitleField) == nil
	case EmptyLine:
		return (e.Role == "paragraph" || e.Is(page.Multiline) && e.Value == "" && len(e.Within()) == 0) && e.Closest(isTitleField) == nil
	case Image:
		return e.Has("image", "canvas")
	case Cell:
		return e.Has("cell", "gridcell")
	case Column:
		return HeaderOf(e) != nil
	case Row:
		return e.Has("row", "listitem", "article")
	case Message:
		return e.Is(page.LiveRegion|page.ErrorStyled) && e.Shown() != ""
	}
	return true
}

func (k Kind) isPlace(e *page.Element) bool {
	holder := len(e.Within()) > 0 && e.Role != "text"
	switch k {
	case Dialog:
		return e.Has("dialog", "alertdialog") || holder && PopupOf(e) == e
	case Menu:
		return e.Has("menu", "menubar", "listbox", "navigation") || holder && (PopupOf(e) == e || hints(e, "menu"))
	case List:
		return e.Has("list", "listbox", "table", "grid", "tree", "feed") || holder && hints(e, "list")
	case Table:
		return e.Has("table", "grid", "treegrid")
	case Form:
		return e.Has("form", "search")
	case Toolbar:
		return e.Role == "toolbar" || holder && hints(e, "toolbar")
	case Sidebar:
		column := e.Box.Width < 420 && e.Box.Height > e.Box.Width/2
		return e.Role == "complementary" || holder && (hints(e, "sidebar", "sidenav", "drawer") || e.Role == "navigation" && column)
	case Main:
		return isMain(e) || holder && hints(e, "main") && !Navigation.isPlace(e) && !Header.isPlace(e) && !Sidebar.isPlace(e)
	case Navigation:
		return e.Has("navigation", "menubar", "tablist") || holder && (hints(e, "nav", "navbar", "navigation", "breadcrumb", "breadcrumbs") || isPager(e))
	case Header:
		return e.Role == "banner" || isHeaderRow(e) || holder && hints(e, "header", "navbar", "topbar")
	case Footer:
		return e.Role == "contentinfo" || holder && hints(e, "footer")
	case Frame:
		return e.Role == "iframe"
	case Page:
		return false
	}
	return holder || e.Role == "heading" || e.Role == "region"
}

// suits weighs an element that has the right name. People call links buttons, and anything that opens a menu a menu.
func (k Kind) suits(e *page.Element, purpose Purpose) float64 {
	switch {
	case k == "" || k.is(e):
		return 1
	case k == Field || k == Box:
		return first(when(e.Is(page.HasPopup) || EditorOf(e) != nil, 0.97), when(purpose == Set || purpose == Look, 0.85))
	case k == Checkbox || k == Radio || k == Slider:
		return when(isControl(e) && !e.Is(page.Editable), 0.75)
	case k == Menu && e.Is(page.HasPopup), (k == Row || k == Result) && !e.Is(page.Checkable):
		return 0.99
	case (k == Button || k == Link || k == Tab) && isField(e) && !e.Is(page.HasPopup):
		return 0.6
	case purpose == Place && !k.IsPlace() && !isControl(e):
		return 0.89
	}
	return 0.9
}

// OpensMenu reports whether a control is the kind that holds a record's actions.
func OpensMenu(e *page.Element) bool {
	if !isControl(e) || e.Is(page.Editable|page.Checkable|page.Disabled|page.Submits) || e.Has("combobox") || e.Leads() {
		return false
	}
	dots := lexicon.IconCalled("three dots")
	return dots.IsDrawn(e.Shown(), e.Hints) || dots.Means(e.Caption()) || english.Read(english.Fold(e.Caption())).Has("menu|actions|options") || e.Is(page.HasPopup) && e.Box.Width < 64
}
