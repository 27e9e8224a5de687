package grammar

import (
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
)

// A selector has spaces, quotes and marks that mean other things in a step, so each is made one token before the step is read.

const (
	selectedNouns english.Terms = "element|button|link|field|input|box|checkbox|dropdown|icon|row"
	htmlTags                    = `a|article|aside|button|dialog|div|footer|form|h[1-6]|header|i|iframe|img|input|label|li|main|nav|ol|option|p|section|` +
		`select|span|svg|table|tbody|td|textarea|th|thead|tr|ul`
	// afterTarget are words that may follow "test id" without being one.
	afterTarget english.Terms = "and|then|with|to|as|is|are|has|shows|says|contains|should|column|label"
)

var (
	selectorIntro = english.Pattern(`^(?:(?:` + string(selectedNouns) + `) (?:with|matching|having|that has|that matches) (?:the |a )?)?` +
		`((?:css|CSS) selector|selector|locator|css|CSS|(?:xpath|XPath)(?: selector)?|test[ -]?(?:id|ID|Id)|data-test-?id)(?::\s*|\s+)`)
	selectorCall   = english.Pattern(`^(page\.)?(locator|getBy[A-Z]\w+|get_by_\w+)\(`)
	selectorEngine = english.Pattern(`^(css|xpath|text|id|testid|data-test(-?id)?)=|^role=\w+\[`)
	// bareSelector leaves out what is more often a name: "#1042", ".env", "[Draft]", "index.html".
	bareSelector = english.Pattern(`^(#[a-zA-Z_]|\.[a-zA-Z]\w*([-_]\w| [>+~.#])|\(?//[a-z*]+[\[/]|(` + htmlTags + `)([.#][a-zA-Z_]|:[a-z-]+\()|[a-z.\w-]*\[[a-z][\w-]*[~|^$*]?=)`)
	nextCompound = english.Pattern(`^ +(?:(?:>>|[>+~]) +(?:[a-z*.#\[:]|//)|[.#][a-zA-Z_]|\[|[a-z][\w-]*(?:[.#][a-zA-Z_]|\[|:[a-z]))`)
	nextTag      = english.Pattern(`^ +(` + htmlTags + `)($|[ ,.;])`)
)

// joinSelectors makes one token of each selector. Its text stays as it was written, so a value that looks like one is typed unchanged.
func joinSelectors(p phrase) phrase {
	for at := 0; at < len(p) && len(p) <= longestStep; at++ {
		if p[at].Quoted || !strings.ContainsAny(p[at].Text, "=([.#/") && !p[at:].StartsWith(selectedNouns+"|css|selector|locator|xpath|test|testid|test-id|data-testid|data-test-id|text|id|data-test") {
			continue
		}
		text := p[at:].String()
		if n := selectorLength(p[:at], text); n > len(p[at].Raw) {
			joined := english.Token{Text: text[:n], Raw: text[:n], Word: strings.ToLower(text[:n]), Space: p[at].Space}
			if _, ok := selectorIn(joined); ok {
				p = slices.Concat(p[:at], phrase{joined}, english.Read(text[n:]))
			}
		}
	}
	return p
}

// selectorLength returns how much of the start of a text may be a selector, after the words before it.
func selectorLength(before phrase, text string) int {
	// In "the colour selector" and in `with text="Hi"` they are ordinary words.
	startsTarget := len(before) == 0 || before.EndsWith(english.Either(article, prepositions, strongVerbs, "by|into|over|open|check|read|clear|fill|drag|and")) && !before.EndsWith("with|type|enter")
	afterArticle := before.EndsWith(article) && !before.EndsWith("that")
	intro := selectorIntro().FindStringSubmatch(text)
	switch {
	case intro != nil && (startsTarget || before.EndsWith("set")):
		rest := text[len(intro[0]):]
		words := english.Read(rest)
		switch {
		case len(words) == 0:
		case words[0].Quoted:
			return len(intro[0]) + len(words[0].Raw)
		case !strings.Contains(intro[1], "test") && strings.ContainsAny(words[0].Text, "#.[/") && len(words[0].Text) > 1:
			return len(intro[0]) + compoundsLength(rest, false)
		case strings.Contains(intro[1], "test") && unicode.IsLower(rune(rest[0])) && !words.StartsWith(english.Either(afterTarget, selectedNouns, prepositions)):
			return len(intro[0]) + len(words[0].Raw)
		}
	case selectorCall().MatchString(text):
		return compoundLength(text)
	case selectorEngine().MatchString(text) && (startsTarget || !strings.HasPrefix(text, "text") && !strings.HasPrefix(text, "id")):
		return compoundsLength(text, afterArticle)
	case bareSelector().MatchString(text):
		// "#general section" is more often two words than one selector.
		return compoundsLength(text, true)
	}
	return 0
}

// compoundsLength takes in the parts that follow a selector's first. A last word such as "button" is one, unless it may be a noun.
func compoundsLength(text string, mayBeNoun bool) int {
	n := compoundLength(text)
	for nextCompound().MatchString(text[n:]) || !mayBeNoun && nextTag().MatchString(text[n:]) {
		start := len(text) - len(strings.TrimLeft(text[n:], " >+~"))
		n = start + compoundLength(text[start:])
	}
	return n
}

// compoundLength goes to the first space outside brackets and quotes, less any mark that ends the clause.
func compoundLength(text string) int {
	depth, quote, end := 0, rune(0), len(text)
	for at, r := range text {
		switch {
		case at > 0 && text[at-1] == '\\':
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case unicode.IsSpace(r) && depth <= 0:
			end = min(end, at)
		}
	}
	return len(strings.TrimRight(text[:end], ".,;:"))
}
