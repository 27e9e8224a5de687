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
	icon       = 0.74 // "the pencil" for what is drawn as one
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
	words, telling       []string
	destructive          bool
	icon                 *lexicon.Icon
}

func newName(r Alternative) name {
	folded := english.Fold(r.Name)
	words := strings.Fields(folded)
	return name{r, folded, strings.Join(words, ""), bare(words), words, tellingWords(r.Name), lexicon.IsDestructive(folded), lexicon.IconCalled(r.Name)}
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
	segments  = regexp.MustCompile(`\s*[,:/|·•–—]\s*|\s[-−]\s`)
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
	if (!n.Quoted && !n.Literal || n.Kind == Icon) && english.Synonyms(n.folded, folded) && (len(n.words) == 1 || !isData(e)) {
		return synonym
	}
	// Every other way to fit leaves the start of the first word as it is.
	if first := n.bare[:min(len(n.bare), 1)]; !strings.Contains(folded, first) || hasDigit(n.folded) && !sharesNumbers(n.words, folded) {
		return 0
	}
	// A field's name may have its label twice, or run on into its help.
	if (isField(e) || isTickable(e)) && text == e.Name && !isData(e) && (folded == n.folded+" "+n.folded || len(n.words) > 3 && strings.HasPrefix(folded, n.folded+" ")) {
		return headword
	}
	score := n.looseFit(text, folded, e)
	if score > 0 && score < spacing && (n.Quoted || n.Noun != "" || isData(e)) {
		return n.strictFit(text, e)
	}
	return score
}

// looseFit is for the app's own words, which people remember roughly.
func (n name) looseFit(text, folded string, e *page.Element) float64 {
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
	case n.heads(text) && !n.destructive, n.abridged(text):
		return headword
	case e.Is(page.Control) && len(words) > 2 && slices.EqualFunc(n.words, words, english.Akin), e.Is(page.Control) && n.lacksObject(words):
		return Sure
	case !n.Quoted && !n.Literal && n.slipOf(words):
		return slip
	}
	return n.partOf(words, e)
}

var leadingID = regexp.MustCompile(`^([#{\[]|[A-Z]+-)\d+[}\]\s:.–-]+`)

// strictFit is for records and for quoted names. It overlooks only what is plainly no part of the name: "Desk Lamp" is not "Desk Lamp 2".
func (n name) strictFit(text string, e *page.Element) float64 {
	isRecordName := isData(e) && e.Role != "option"
	switch {
	case english.Fold(withoutBracketedCount(text)) == n.folded && (!isRecordName || e.Role == "treeitem" || e.Closest(isChrome) != nil), english.Fold(leadingID.ReplaceAllString(text, "")) == n.folded:
		return uncounted
	case !isRecordName && english.Fold(asides.ReplaceAllString(text, "")) == n.folded:
		return uncounted
	case n.heads(text) && !n.destructive && (hasDigit(n.folded) && !strings.Contains(n.Name, " ") || !isRecordName && (!n.Quoted || isField(e))), n.abridged(text):
		return headword
	case n.Quoted || n.Noun != "":
		return 0
	case len(n.words) == 1 && !strings.Contains(strings.TrimSpace(text), " ") && e.Closest(isChrome) != nil:
		return n.looseFit(text, english.Fold(text), e) // an entry of the app's navigation
	case english.Fold(strings.TrimPrefix(strings.ToLower(text), "the ")) == n.folded:
		return smallWords
	}
	return 0
}

// abridged reports whether a text is the name, cut short with an ellipsis.
func (n name) abridged(text string) bool {
	const shortest = 12
	start, cut := strings.CutSuffix(strings.Replace(text, "...", "…", 1), "…")
	return cut && len(start) >= shortest && len(n.Name) > len(start)+1 && strings.HasPrefix(n.folded, english.Fold(start))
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

// lacksObject reports whether a name of two verbs is the words, but for what the first is done to: "Save and close" for "Save the draft and close".
func (n name) lacksObject(words []string) bool {
	at := slices.Index(words, "and")
	return len(n.words) > 2 && at > 2 && at <= 4 && words[0] == n.words[0] && (words[1] == "the" || words[1] == "this") && slices.Equal(words[at:], n.words[1:])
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
	case len(n.words) >= 3, isTickable(e) && (!isOption(e) && len(words) > 2 || !e.Has("option", "radio") && (strings.HasPrefix(whole, n.bare) || english.Read(rest).Is("show|enable|use|allow"))):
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
		return p.describes(n, e, purpose)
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
	if (purpose == Click || purpose == Pick) && (n.Kind == "" || n.Kind == Thing) && !e.Is(page.Editable|page.Checkable) && e.Role != "combobox" {
		try(e.Label, 0.72)
	} else if purpose != Look || e.Role != "generic" || e.Content() != "" {
		try(e.Label, 0.97)
	}
	// "The Buyer link" is the name that stands by that label. A link that says the word itself comes first.
	if n.Kind == Link && purpose == Click && e.Role == "link" && best == 0 && isValueOf(e, n.folded) {
		best = synonym
	}
	if holds := isField(e) && !e.IsSearch(); holds && e.Name+e.Label == "" {
		try(rowHeaderOf(e), 0.96)
	}
	// A row of fields is known by what they hold, and a list by its choice.
	if isField(e) && !e.IsSearch() && e.Type != "password" && (purpose == Place && RecordOf(e) != nil || e.Type == "select" && purpose == Set) && p.fold(e.Value) == n.folded {
		best = max(best, map[Purpose]float64{Place: 0.97, Set: part + 0.01}[purpose])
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
	if best < headword {
		best = max(best, p.does(n, e, purpose), n.asIcon(e, purpose))
	}
	if best == 0 {
		return n.inferred(e, purpose)
	}
	return best
}

// rowHeaderOf returns the words that head a field's row in a table that lays out a form.
func rowHeaderOf(e *page.Element) string {
	if row := e.Closest(func(around *page.Element) bool { return around.Role == "row" }); row != nil {
		for _, earlier := range slices.Backward(row.Until(e)) {
			if earlier.Role == "rowheader" {
				return earlier.Content()
			}
		}
	}
	return ""
}

// Best returns the one of the texts that a value names, as among the options of a list.
func Best(value string, texts []string) (string, bool) {
	n, option := newName(Alternative{Name: value}), &page.Element{Role: "option"}
	(&page.Snapshot{Elements: []*page.Element{option}}).Link()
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
