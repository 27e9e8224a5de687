package english

import (
	"regexp"
	"strings"
	"sync"
)

// Terms is a list of words and fixed phrases in lower case, such as "next to|beside".
// It is searched as it stands, so that the many lists of the grammar cost nothing to set up.
type Terms string

// List makes terms from text.
func List(terms string) Terms { return Terms(terms) }

// Either joins lists.
func Either(lists ...Terms) (all Terms) {
	for _, list := range lists {
		all += "|" + list
	}
	return all
}

// Pattern compiles a regular expression at its first use. Long lists of words would otherwise slow every start by milliseconds.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// longest returns the number of words in the longest term that has the word and fits.
func (t Terms) longest(word string, fits func(term string, length int) bool) (most int) {
	list := string(t)
	isEdge := func(at int) bool { return at < 0 || at == len(list) || list[at] == '|' || list[at] == ' ' }
	for from := 0; word != ""; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			break
		}
		at, from = from+at, from+at+len(word)
		if !isEdge(at-1) || !isEdge(from) {
			continue
		}
		term, _, _ := strings.Cut(list[strings.LastIndexByte(list[:at], '|')+1:], "|")
		if length := strings.Count(term, " ") + 1; length > most && fits(term, length) {
			most = length
		}
	}
	return most
}

// spells reports whether the tokens are the words of a term that has as many.
func (p Phrase) spells(term string) bool {
	for _, token := range p {
		var word string
		if word, term, _ = strings.Cut(term, " "); word == "" || word != token.Word {
			return false
		}
	}
	return true
}

// After returns what follows the longest of the terms that the phrase starts with.
func (p Phrase) After(terms Terms) (Phrase, bool) {
	if len(p) == 0 {
		return p, false
	}
	n := terms.longest(p[0].Word, func(term string, n int) bool { return n <= len(p) && p[:n].spells(term) })
	return p[n:], n > 0
}

// Before returns what precedes the longest of the terms that the phrase ends with.
func (p Phrase) Before(terms Terms) (Phrase, bool) {
	if len(p) == 0 {
		return p, false
	}
	n := terms.longest(p[len(p)-1].Word, func(term string, n int) bool { return n <= len(p) && p[len(p)-n:].spells(term) })
	return p[:len(p)-n], n > 0
}

// StartsWith reports whether the phrase starts with one of the terms.
func (p Phrase) StartsWith(terms Terms) bool {
	_, found := p.After(terms)
	return found
}

// EndsWith reports whether the phrase ends with one of the terms.
func (p Phrase) EndsWith(terms Terms) bool {
	_, found := p.Before(terms)
	return found
}

// Skip drops the terms from the start of the phrase, as many as there are.
func (p Phrase) Skip(terms Terms) Phrase {
	for more := true; more; {
		p, more = p.After(terms)
	}
	return p
}

// Drop drops the terms from the end of the phrase, as many as there are.
func (p Phrase) Drop(terms Terms) Phrase {
	for more := true; more; {
		p, more = p.Before(terms)
	}
	return p
}

// Is reports whether the phrase is one of the terms.
func (p Phrase) Is(terms Terms) bool {
	rest, found := p.After(terms)
	return found && len(rest) == 0
}

// Has reports whether one of the terms stands anywhere in the phrase.
func (p Phrase) Has(terms Terms) bool {
	for at := range p {
		if _, found := p[at:].After(terms); found {
			return true
		}
	}
	return false
}

// Split is a phrase cut at a term.
type Split struct{ Left, Term, Right Phrase }

// Splits lists every way to cut the phrase at one of the terms, with words on both sides.
func (p Phrase) Splits(terms Terms) []Split {
	var splits []Split
	for at := 1; at < len(p); at++ {
		if right, found := p[at:].After(terms); found && len(right) > 0 {
			splits = append(splits, Split{p[:at], p[at : len(p)-len(right)], right})
			at = len(p) - len(right) - 1
		}
	}
	return splits
}
