package locator

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// How well a name fits, by what had to be overlooked.
const (
	exact      = 1.0
	spacing    = 0.98 // "login" for "Log in"
	uncounted  = 0.96 // "Issues" for "Issues 12"
	smallWords = 0.92 // "create project" for "Create a project"
	headword   = 0.9  // "Porto" for "Porto, Portugal"
	synonym    = 0.8
	slip       = 0.78
	fieldPart  = 0.75 // "comment" for "Leave a comment"
	part       = 0.66 // "Save" for "Save changes"
	hint       = 0.62 // a word of its id or icon
	// Sure is the score below which it is worth waiting for something better.
	Sure = 0.85
	// floor is the score below which an element is no match.
	floor = 0.55
)

// name is a query's name, prepared for comparing with many.
type name struct {
	Alternative
	folded, joined, bare string
	words                []string
	destructive          bool
}

func newName(r Alternative) name {
	folded := english.Fold(r.Name)
	words := strings.Fields(folded)
	return name{r, folded, strings.Join(words, ""), bare(words), words, lexicon.IsDestructive(folded)}
}

// bare leaves out the words that people add and drop freely, and plurals.
func bare(words []string) string {
	var kept []string
	for i, word := range words {
		// A last "a" is a name, as in "Plan A".
		if i == len(words)-1 || !slices.Contains([]string{"the", "a", "an", "your", "my", "this"}, word) {
			kept = append(kept, english.Singular(word))
		}
	}
	return strings.Join(kept, " ")
}

var (
	asides    = regexp.MustCompile(`(?i)\s*(\([^)]*\)|\[[^\]]*\]|\b(required|optional)$)`)
	segments  = regexp.MustCompile(`\s*[,:/|·•–—]\s*|\s-\s`)
	reversing = regexp.MustCompile(`\b(not|dont|no|never|without|undo|stop|all|as|and|later|other)\b`)
	isCount   = regexp.MustCompile(`^\s*\(?[\d.,]+[kK+]?\)?$`)
	filling   = regexp.MustCompile(`^(address|number|name|date|text|value|code)$`)
)

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// fit scores one of an element's names, given as written and folded.
func (n name) fit(text, folded string, e *page.Element) float64 {
	switch {
	case folded == n.folded && text == n.Name:
		return exact
	case folded == n.folded:
		return exact - 0.001
	case n.Partial && english.Mentions(bare(strings.Fields(folded)), n.bare):
		return headword
	case n.Partial && !n.Quoted && n.scattered(folded):
		return fieldPart
	case folded == "" || len(folded) > 4*len(n.folded)+80:
		return 0
	}
	if (!n.Quoted || n.Kind == Icon) && english.Synonyms(n.folded, folded) {
		return synonym
	}
	// Every other way to fit leaves the start of the first word as it is.
	if first := n.bare[:min(len(n.bare), 1)]; !strings.Contains(folded, first) || hasDigit(n.folded) && !sharesNumbers(n.words, folded) {
		return 0
	}
	words := strings.Fields(folded)
	plain := english.Fold(asides.ReplaceAllString(text, ""))
	uncount := slices.DeleteFunc(strings.Fields(plain), func(word string) bool { return unicode.IsDigit(rune(word[0])) })
	switch {
	case strings.Join(words, "") == n.joined && !hasDigit(n.joined):
		return spacing
	case plain == n.folded || strings.Join(uncount, " ") == n.folded:
		return uncounted
	case bare(words) == n.bare || len(uncount) > 0 && bare(uncount) == n.bare:
		return smallWords
	case n.heads(text) && !n.destructive:
		return headword
	case !n.Quoted && n.slipOf(words):
		return slip
	}
	return n.partOf(words, e)
}

// scattered reports whether a name has each of several words, in any order and form: "slow images" in "Images load slowly".
func (n name) scattered(folded string) bool {
	wanted, own := strings.Fields(n.bare), strings.Fields(folded)
	return len(wanted) > 1 && !slices.ContainsFunc(wanted, func(word string) bool {
		return !slices.ContainsFunc(own, func(other string) bool {
			return english.Singular(other) == word || len(word) > 3 && !hasDigit(word) && strings.HasPrefix(other, word) && len(other) <= len(word)+3
		})
	})
}

func sharesNumbers(words []string, folded string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return hasDigit(word) && !strings.Contains(folded, word) })
}

func (n name) heads(text string) bool {
	parts := segments.Split(text, -1)
	last := len(parts) - 1
	return last > 0 && (english.Fold(parts[0]) == n.folded || strings.Contains(text, "/") && english.Fold(parts[last]) == n.folded)
}

func (n name) slipOf(words []string) bool {
	slips := 0
	return slices.EqualFunc(n.words, words, func(a, b string) bool {
		if a != b {
			slips++
		}
		return a == b || slips == 1 && english.Slip(a, b)
	})
}

// partOf scores a name that is some of the words. Most such names are other things, so few pass.
func (n name) partOf(words []string, e *page.Element) float64 {
	whole := bare(words)
	rest, inside := without(whole, n.bare)
	if isField(e) {
		if extra, around := without(n.bare, whole); inside || around && filling.MatchString(extra) {
			return fieldPart - 0.002*float64(len(words))
		}
		return 0
	}
	switch {
	case !inside || reversing.MatchString(rest) || n.destructive || lexicon.IsDestructive(rest):
		return 0
	case len(n.words) >= 3, e.Is(page.Checkable) && !isOption(e) && len(words) > 2:
		return part
	case (e.Role == "button" || e.Role == "menuitem") && len(strings.Fields(rest)) <= 3 && (strings.HasPrefix(whole, n.bare) || e.Shown() != e.Text || n.Kind != ""):
		return part
	case e.Role != "text" && n.Kind.IsPlace():
		return part
	}
	return 0
}

func without(whole, words string) (rest string, found bool) {
	before, after, found := strings.Cut(" "+whole+" ", " "+words+" ")
	return strings.TrimSpace(before + " " + after), found && words != ""
}

// score is the best fit of any of the element's names.
func (p *Finder) score(n name, e *page.Element, purpose Purpose) float64 {
	if n.Loose {
		return n.describes(e, purpose)
	}
	best := 0.0
	try := func(text string, weight float64) {
		if text != "" && best < weight {
			best = max(best, n.fit(text, p.fold(text), e)*weight)
		}
	}
	try(e.Name, 1)
	if e.Role == "combobox" && e.Name+e.Label != "" {
		try(e.Text, 0.9) // its value, which is a poorer name than its label
	} else {
		try(e.Text, 1)
	}
	if purpose == Click && n.Kind == "" && !e.Is(page.Editable|page.Checkable) && e.Role != "combobox" {
		try(e.Label, 0.72)
	} else {
		try(e.Label, 0.97)
	}
	for _, alias := range e.Aliases {
		// A count on a badge is no part of the name.
		if badge, counted := strings.CutPrefix(e.Shown(), alias); counted && isCount.MatchString(badge) {
			try(alias, 0.998)
		}
		try(alias, 0.95)
	}
	if strings.Contains(n.Name, "/") && strings.HasSuffix(strings.ToLower(e.Href), "/"+strings.ToLower(n.Name)) {
		best = max(best, headword)
	}
	if best == part && purpose == Set {
		return 0 // a button that mentions a field is not the field
	}
	if best == 0 {
		return n.inferred(e, purpose)
	}
	return best
}

// Best returns the one of the texts that a value names, as among the options of a list.
func Best(value string, texts []string) (string, bool) {
	n, option := newName(Alternative{Name: value}), &page.Element{Role: "option"}
	best, top, tied := "", floor, false
	for _, text := range texts {
		if score := n.fit(text, english.Fold(text), option); score > top {
			best, top, tied = text, score, false
		} else if score == top && text != best {
			tied = true
		}
	}
	return best, best != "" && !tied
}
