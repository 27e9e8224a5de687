// Package english knows words: how text falls into them, how names are
// compared, and how numbers, dates and keys are written.
package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Token is a word, a punctuation mark or a quotation.
type Token struct {
	// Text is as written, and for a quotation what stands between the marks.
	Text string
	// Word is Text in lower case. It is empty for a quotation, so that no rule of grammar can match one.
	Word   string
	Quoted bool
	// Space is the white space before it, and Raw the token with any quotation marks.
	Space, Raw string
}

// Phrase is a run of tokens.
type Phrase []Token

var closers = map[string]string{
	`"`: `"”`, `'`: `'’`, "`": "`", "“": `”"“`, "”": `”"`, "‘": `’'`, "’": `’'`, "„": `“”`, "«": "»", "「": "」", "⟨": "⟩",
}

// Read splits text into tokens. A mark inside a word, as in 12.5 or an address, stays in it.
func Read(text string) Phrase {
	var phrase Phrase
	for {
		rest := strings.TrimLeftFunc(text, unicode.IsSpace)
		if rest == "" {
			return phrase
		}
		token := quotation(rest)
		if !token.Quoted {
			token = jsonValue(rest)
		}
		if !token.Quoted {
			token.Raw = word(rest)
			token.Text, token.Word = token.Raw, strings.ReplaceAll(strings.ToLower(token.Raw), "’", "'")
		}
		token.Space, text = text[:len(text)-len(rest)], rest[len(token.Raw):]
		phrase = append(phrase, token)
	}
}

func quotation(text string) Token {
	if inner, _, closed := strings.Cut(strings.TrimPrefix(text, "**"), "**"); closed && strings.HasPrefix(text, "**") && inner != "" {
		return Token{Text: inner, Quoted: true, Raw: "**" + inner + "**"}
	}
	opener, size := utf8.DecodeRuneInString(text)
	closer, opens := closers[string(opener)]
	depth := 0
	for at, r := range text[size:] {
		if !opens {
			break
		}
		if !strings.ContainsRune(closer, r) {
			continue
		}
		inner, end := text[size:size+at], size+at+utf8.RuneLen(r)
		next, _ := utf8.DecodeRuneInString(text[end:])
		wordFollows := IsWordy(next)
		switch {
		case strings.HasSuffix(inner, `\`) && strings.ContainsRune(text[end:], r):
		case wordFollows && strings.HasSuffix(inner, " "):
			depth++ // a quotation within it
		case wordFollows && opener != '「', next == r && depth == 0 && inner != "":
			// An apostrophe, or the first of two closing marks.
		case depth > 0:
			depth--
		default:
			return Token{Text: strings.ReplaceAll(inner, `\`+string(r), string(r)), Quoted: true, Raw: text[:end]}
		}
	}
	return Token{}
}

func word(text string) string {
	w := text[:endOfWord(text)]
	if len(w) > 1 && w[0] == '(' && quotation(text[1:]).Quoted {
		return "("
	}
	// Name:"value" and Name="value"
	if at := strings.IndexAny(w, ":=,"); at >= 0 && quotation(text[at+1:]).Quoted {
		return w[:max(at, 1)]
	}
	if bare := strings.TrimRight(w, ".,;:"); bare != "" && !strings.HasSuffix(w, "...") {
		return bare
	}
	if strings.HasSuffix(w, "...") {
		return w
	}
	return w[:1]
}

// endOfWord finds the first white space that is not within the braces of a variable, as in {{first name}}.
func endOfWord(text string) int {
	closed := 0
	for at, r := range text {
		switch {
		case at < closed:
		case unicode.IsSpace(r):
			return at
		case strings.HasPrefix(text[at:], "{{"):
			inner := text[at+2:]
			if n := strings.IndexAny(inner, `{}"“”`); n >= 0 && strings.HasPrefix(inner[n:], "}}") {
				closed = at + 2 + n
			}
		}
	}
	return len(text)
}

// String is the phrase as it was written.
func (p Phrase) String() string {
	var text strings.Builder
	for i, token := range p {
		if i > 0 {
			text.WriteString(token.Space)
		}
		text.WriteString(token.Raw)
	}
	return text.String()
}

// Literal is what the phrase spells out: the inside of a lone quotation, or else its text.
func (p Phrase) Literal() string {
	if p.IsQuotation() {
		return p[0].Text
	}
	return p.String()
}

// IsQuotation reports whether the phrase is one quotation and nothing else.
func (p Phrase) IsQuotation() bool { return len(p) == 1 && p[0].Quoted }

// Quotation returns the position of the first quotation, or -1.
func (p Phrase) Quotation() int { return slices.IndexFunc(p, func(t Token) bool { return t.Quoted }) }

// Capitalised reports whether the token starts with a capital, as names do.
func (t Token) Capitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsUpper(first)
}

// IsPlain reports whether the phrase is all ordinary words, with no quotation or capital to mark a name.
func (p Phrase) IsPlain() bool {
	return !slices.ContainsFunc(p, func(t Token) bool { return t.Quoted || t.Capitalised() })
}
