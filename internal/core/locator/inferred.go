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
	case e.Hints == "", !isControl(e) && purpose != Place, n.isDeniedBy(e), purpose == Click && holdsSeveral(e):
		return 0
	case isControl(e) && !isField(e) && !wordless && n.Kind != Icon, e.Is(page.Checkable) && e.Name+e.Label != "":
		return 0 // it shows other words, and so is something else
	}
	hints := strings.Fields(e.Hints)
	lacks := func(word string) bool {
		// Developers run words together: "calendarlink".
		return !slices.ContainsFunc(hints, func(own string) bool {
			return own == word || (n.Kind == Icon && len(word) > 4 || isField(e) && len(word) > 3 && e.Name == "") && strings.HasPrefix(own, word)
		})
	}
	means := func(word string) bool { return english.Synonyms(n.folded, word) }
	return when(!lacks(n.joined) || !slices.ContainsFunc(n.words, lacks) || !e.Is(page.Editable) && slices.ContainsFunc(hints, means), hint)
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(english.Fold(text), " ")
	return word
}

// asIcon scores a control by the icon that people would see on it.
func (n name) asIcon(e *page.Element, purpose Purpose) float64 {
	if n.icon == nil || !isControl(e) || isField(e) || isTickable(e) || purpose != Click && purpose != Look && n.Kind != Icon || n.isDeniedBy(e) || holdsSeveral(e) {
		return 0
	}
	glyph := strings.TrimSpace(e.Shown())
	if worded := len([]rune(glyph)) > 3 && (e.Text != "" || e.Box.Width > 1.45*e.Box.Height); worded && (n.Kind != Icon || isData(e)) {
		return 0
	}
	if n.icon.IsDrawn(glyph, e.Hints) {
		return icon
	}
	// A class that only repeats the control's name says nothing of its picture.
	drawn := strings.Join(slices.DeleteFunc(strings.Fields(e.Hints), func(word string) bool { return word == english.Fold(e.Caption()) }), " ")
	return when(lexicon.IconDrawn(glyph, drawn) == nil && slices.ContainsFunc(namesOf(e), n.icon.Means), icon-0.04)
}

// isDeniedBy reports whether a control's own name says that it does something else than a word asks for, whatever it looks like.
// "The cross" may be any control that is drawn as one, but "close" is not the one called Delete.
func (n name) isDeniedBy(e *page.Element) bool {
	own := strings.Fields(english.Fold(e.Caption()))
	if n.icon == nil || !n.icon.Means(n.Name) || !isControl(e) || isField(e) || len(e.Caption()) < 4 || slices.ContainsFunc(own, func(word string) bool {
		return english.Akin(word, n.folded) || english.Synonyms(word, n.folded)
	}) {
		return false
	}
	if !n.destructive && lexicon.ConsequenceOf(e.Caption()) != "" {
		return n.Kind != Icon || !n.icon.IsDrawn(e.Shown(), e.Hints)
	}
	return n.Action && !n.icon.Means(e.Caption()) && (!n.destructive || !lexicon.IsDestructive(e.Caption()))
}

// holdsSeveral reports whether an element is a bar of controls, whose class names may well be those of one of them.
func holdsSeveral(e *page.Element) bool { return e.Has("toolbar", "menubar", "tablist") }

func namesOf(e *page.Element) []string {
	return append([]string{e.Name, e.Text, e.Label}, e.Aliases...)
}

// does scores a control whose name is a verb, with words that only say what it is done to: "Edit record" for "Edit".
func (p *Finder) does(n name, e *page.Element, purpose Purpose) (best float64) {
	if len(n.words) != 1 || n.Quoted || n.Noun != "" || purpose != Click || !isControl(e) || isField(e) || isTickable(e) {
		return 0
	}
	for _, text := range append([]string{e.Name, e.Text}, e.Aliases...) {
		verb, rest, _ := strings.Cut(p.fold(text), " ")
		same := verb == n.folded
		akin := (n.Action || len(n.Relations) > 0 || n.Literal) && english.Akin(verb, n.folded) && english.Stem(verb) != english.Stem(n.folded)
		if !same && !akin {
			continue
		}
		record := RecordOf(e)
		object := english.Read(rest).Skip("this|the|a|new|another")
		ownRecord := record != nil && (p.says(record, object.String()) || len(object) > 1 && p.says(record, object[1:].String()))
		sort := len(object) == 1 && (slices.Contains(genericNouns, english.Singular(object[0].Word)) && !strings.HasSuffix(rest, "s") ||
			(record != nil || n.Action) && p.isTopic(object[0].Word) && !reversing.MatchString(rest) && english.Singular(object[0].Word) == object[0].Word)
		// A record's own name may start with any verb.
		if isTitle := record != nil && e.Leads() && len(object) > 0 && e.Box.Width > 120; (len(object) == 0 || ownRecord || sort) && !isTitle {
			best = max(best, first(when(same, headword), slip))
		}
	}
	return best
}

// unsaid are the words of a description that no control need say of itself.
var unsaid = strings.Fields("the a an this my your that which to for of with from on in is it its her his their me and button icon link control field box dropdown one page let you will have has some")

// tellingWords folds a description without its small words. A capital marks part of a name, as in "Plan A".
func tellingWords(description string) []string {
	words := slices.DeleteFunc(english.Read(description), func(t english.Token) bool { return slices.Contains(unsaid, t.Text) })
	return strings.Fields(english.Fold(strings.ReplaceAll(words.String()+" ", "'s ", " ")))
}

// describes scores a control by a paraphrase. Each telling word must be among the control's own, or name the record or the page that it is in.
func (p *Finder) describes(n name, e *page.Element, purpose Purpose) (best float64) {
	if !isControl(e) || purpose == Place || len(e.Name) > 80 {
		return 0
	}
	telling := n.telling
	hinted := strings.Fields(bare(strings.Fields(e.Hints)))
	if e.Is(page.HasPopup) {
		hinted = append(hinted, "menu")
	}
	if e.Is(page.Draggable) {
		hinted = append(hinted, "drag", "handle")
	}
	all := bare(strings.Fields(p.fold(strings.Join(namesOf(e), " "))))
	if len(telling) == 0 || lexicon.IsDestructive(all) != lexicon.IsDestructive(n.bare) {
		return 0
	}
	own := append(strings.Fields(all), hinted...)
	if len(telling) > 1 && !n.Action && !slices.ContainsFunc(telling, func(word string) bool { return !slices.Contains(own, english.Singular(word)) }) && (e.Has("button") || !isData(e) || e.Shown() == "") {
		best = hint
	}
	for _, text := range namesOf(e) {
		if text, _, _ = strings.Cut(text, ": "); text != "" && slices.ContainsFunc(strings.Fields(p.fold(text)), func(word string) bool { return english.Akin(word, telling[0]) || !n.Action }) {
			best = max(best, p.paraphrase(n, telling, asides.ReplaceAllString(text, ""), e))
		}
	}
	return best
}

// paraphrase scores one of a control's names by how much of it the telling words cover.
func (p *Finder) paraphrase(n name, telling []string, text string, e *page.Element) float64 {
	said := slices.DeleteFunc(strings.Fields(bare(strings.Fields(p.fold(text)))), func(word string) bool { return slices.Contains(unsaid, word) })
	without := func(these, those []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(word string) bool {
			return slices.ContainsFunc(those, func(other string) bool { return english.Akin(word, other) })
		})
	}
	extra, left := without(said, append(slices.Clone(telling), genericNouns...)), without(telling, said)
	if len(left) == len(telling) || len(extra) > 0 && (n.destructive || 2*len(extra) > len(said) || reversing.MatchString(strings.Join(extra, " "))) {
		return 0
	}
	record := RecordOf(e)
	switch {
	case record != nil && len(left) > 0 && p.isNamed(record, strings.Join(left, " ")):
	case isData(e) && e.Box.Width > 120, record != nil && len(n.Relations) == 0 && len(left) > 0:
		return 0
	case len(left) > 1 || len(left) == 1 && (!p.isTopic(left[0]) || !n.isCommonNoun(left[0]) || n.destructive && !p.subjects()[english.Singular(left[0])]):
		return 0
	case len(left) == 1 && e.Closest(func(around *page.Element) bool { return around.Role == "menubar" }) != nil:
		return 0
	}
	same := len(slices.DeleteFunc(slices.Clone(said), func(word string) bool { return !slices.Contains(telling, word) }))
	return hint + 0.14*float64(len(said)-len(extra))/float64(len(said)) + 0.01*float64(min(same, 2)) - 0.02*float64(len(left))
}

// isCommonNoun reports whether a word follows an article or the like, in lower case, and so names no particular record.
func (n name) isCommonNoun(word string) bool {
	words := english.Read(n.Name)
	for i := 1; i < len(words); i++ {
		if english.Fold(words[i].Text) == word && words[i:i+1].IsPlain() && !hasDigit(word) && words[:i].EndsWith("the|this|a|an|my|new|next|previous") {
			return true
		}
	}
	return false
}
