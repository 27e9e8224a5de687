package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// What a control is called when it does not say so itself.

// inferred scores an element that does not say the name, by its type, its icon or the words of its developers.
func (n name) inferred(e *page.Element, purpose Purpose) float64 {
	wordless := e.Text == "" && (e.Shown() == "" || e.Box.Width <= 64)
	switch {
	case e.Is(page.Editable) && (e.Type == n.folded && e.Type != "text" || n.folded == "search" && e.IsSearch()):
		return headword
	case e.Role == "button" && wordless && (n.Kind == Icon || len(n.folded) == 1) && english.Synonyms(n.folded, firstWord(e.Name)):
		return part // "the +" is the icon called "Add block"
	case e.Hints == "", !isControl(e) && purpose != Place:
		return 0
	case isControl(e) && !e.Is(page.Editable) && !wordless && n.Kind != Icon, e.Is(page.Checkable) && e.Name+e.Label != "":
		return 0 // it shows other words, and so is something else
	}
	hints := strings.Fields(e.Hints)
	lacks := func(word string) bool {
		// Developers run words together: "calendarlink".
		return !slices.ContainsFunc(hints, func(own string) bool {
			return own == word || n.Kind == Icon && len(word) > 4 && strings.HasPrefix(own, word)
		})
	}
	means := func(word string) bool { return english.Synonyms(n.folded, word) }
	return when(!lacks(n.joined) || !slices.ContainsFunc(n.words, lacks) || !e.Is(page.Editable) && slices.ContainsFunc(hints, means), hint)
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(english.Fold(text), " ")
	return word
}

// unsaid are the words of a description that no control need say of itself.
var unsaid = strings.Fields("that which to for of with from on in is it its button icon link control field box dropdown one page let you me will")

// describes scores a control that has every telling word of a loose description among its names and hints.
func (n name) describes(e *page.Element, purpose Purpose) float64 {
	if !isControl(e) || purpose == Place || len(e.Name) > 80 {
		return 0
	}
	said := bare(strings.Fields(english.Fold(strings.Join(append([]string{e.Name, e.Label}, e.Aliases...), " "))))
	own := strings.Fields(said + " " + bare(strings.Fields(e.Hints)))
	if e.Is(page.HasPopup) {
		own = append(own, "menu")
	}
	if e.Is(page.Draggable) {
		own = append(own, "drag", "handle")
	}
	telling := slices.DeleteFunc(strings.Fields(n.bare), func(word string) bool { return slices.Contains(unsaid, word) })
	if len(telling) < 2 || lexicon.IsDestructive(said) != lexicon.IsDestructive(n.bare) || slices.ContainsFunc(telling, func(word string) bool { return !slices.Contains(own, word) }) {
		return 0
	}
	return hint
}
