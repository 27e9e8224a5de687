package english

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// How values are compared. A name is known by its words, but "A+" is not "A-", and "my-post" is not "my_post".

// spelling keeps a text's punctuation and signs. It has no case or accents, and one kind of quote, dash and space.
func spelling(text string) string { return strings.Map(unicode.ToLower, casedSpelling(text)) }

func casedSpelling(text string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\"`“”„‟‘’‚ʼ«»「」", r):
			return '\''
		case r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.Is(unicode.Cf, r), unicode.IsMark(r) && (r <= 0x36f || r >= 0xfe00):
			return -1
		}
		return r
	}, norm.NFKD.String(strings.ReplaceAll(text, "´", "'")))
	return strings.Join(strings.Fields(strings.ReplaceAll(plain, "&", " and ")), " ")
}

func withoutFullStop(text string) string {
	if rest, found := strings.CutSuffix(text, "."); found && rest != "" && !strings.HasSuffix(rest, ".") {
		return rest
	}
	return text
}

func withoutSpaces(text string) string { return strings.ReplaceAll(text, " ", "") }

// SameText reports whether two texts differ only in case, accents, the kinds of quotes and dashes, white space and a final full stop.
func SameText(a, b string) bool {
	return withoutSpaces(withoutFullStop(spelling(a))) == withoutSpaces(withoutFullStop(spelling(b)))
}

// SameExactly reports whether two texts differ only in how much white space parts their words.
func SameExactly(a, b string) bool {
	return slices.Equal(strings.Fields(norm.NFC.String(a)), strings.Fields(norm.NFC.String(b)))
}

// WithoutIcons takes the pictures off the ends of a text that has words: "✓ Paid" is Paid.
func WithoutIcons(text string) string {
	if !strings.ContainsFunc(text, IsWordy) {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.So, unicode.Co, unicode.Cf, unicode.Variation_Selector) || strings.ContainsRune("•·×←→", r)
	})
}

// wording is a text as its words and what stands around them. Gap i comes before word i, and one more ends the text.
type wording struct{ words, gaps []string }

func inWord(r rune) bool { return IsWordy(r) || unicode.IsMark(r) }

func spell(text string) (s wording) {
	for {
		start := strings.IndexFunc(text, inWord)
		if start < 0 {
			s.gaps = append(s.gaps, text)
			return s
		}
		end := len(text)
		if length := strings.IndexFunc(text[start:], func(r rune) bool { return !inWord(r) }); length >= 0 {
			end = start + length
		}
		s.gaps, s.words, text = append(s.gaps, text[:start]), append(s.words, text[start:end]), text[end:]
	}
}

var (
	signAfter  = regexp.MustCompile(`^(\++|#|-)([ ,.;:!?)']|$)`)
	signBefore = regexp.MustCompile(`-\p{Sc}?$`)
)

// signs returns the signs in a gap: that which ends the word before it, as in "A-" and "C++", and the minus of the number after it.
func (s wording) signs(gap int) (after, before string) {
	text, last := s.gaps[gap], gap == len(s.words)
	if found := signAfter.FindStringSubmatch(text); found != nil && gap > 0 && (last || found[1] != text || text == "++") {
		after = found[1]
	}
	if minus := signBefore.FindString(text); minus != "" && !last && unicode.IsDigit(rune(s.words[gap][0])) && (gap == 0 || minus != text) {
		before = "-"
	}
	return after, before
}

// hasWordsAt reports whether a phrase's words start at a word, with the same signs, and cut no number short.
func (s wording) hasWordsAt(at int, phrase wording) bool {
	end := at + len(phrase.words)
	if !slices.Equal(s.words[at:end], phrase.words) {
		return false
	}
	for i := range phrase.gaps {
		after, before := s.signs(at + i)
		wantAfter, wantBefore := phrase.signs(i)
		// A phrase may end at the mark that joins two words: "ORD-" is in "ORD-7".
		joins := wantAfter != "" && after == "" && strings.HasPrefix(s.gaps[at+i], wantAfter) || wantBefore != "" && i == 0 && strings.HasSuffix(s.gaps[at], phrase.gaps[0])
		if !joins && (i > 0 && after != wantAfter || at+i < end && before != wantBefore) {
			return false
		}
	}
	isDigits := func(word string) bool { return strings.TrimFunc(word, unicode.IsDigit) == "" }
	hasFraction := end < len(s.words) && s.gaps[end] == "." && isDigits(s.words[end-1]) && isDigits(s.words[end]) && strings.Trim(s.words[end], "0") != ""
	return !hasFraction
}

// hasMarksAt reports whether the marks of a phrase stand where its words do. Where the phrase has a space, the text may have more.
func (s wording) hasMarksAt(at int, phrase wording) bool {
	for i, want := range phrase.gaps {
		got := s.gaps[at+i]
		isInner := i > 0 && i < len(phrase.words)
		switch marks := withoutSpaces(want); {
		case marks == withoutSpaces(got):
		case isInner && (!strings.Contains(want, " ") || !strings.Contains(got, " ") && got != ":"):
			return false
		case i > 0 && !hasInOrder(got, strings.TrimPrefix(marks, ":")): // a style sheet may draw a label's colon
			return false
		case i == 0 && !hasInOrder(got, marks):
			return false
		}
	}
	return true
}

func hasInOrder(text, marks string) bool {
	for _, mark := range marks {
		var found bool
		if _, text, found = strings.Cut(text, string(mark)); !found {
			return false
		}
	}
	return true
}

// find reports whether a text has a phrase's words at a place that passes a test.
func find(text, phrase string, fits func(text wording, at int, phrase wording) bool) bool {
	if !Mentions(text, phrase) {
		return false
	}
	text, phrase = spelling(text), withoutFullStop(spelling(phrase))
	if !hasWordEdges(phrase) {
		return strings.Contains(withoutSpaces(text), withoutSpaces(phrase))
	}
	all, wanted := spell(text), spell(phrase)
	for at := 0; at+len(wanted.words) <= len(all.words); at++ {
		if all.hasWordsAt(at, wanted) && fits(all, at, wanted) {
			return true
		}
	}
	return false
}

// Spells is Mentions for a value: the text must have its signs and punctuation too.
func Spells(text, phrase string) bool { return find(text, phrase, wording.hasMarksAt) }

// Resembles reports whether a text has the words and signs of a phrase, however they are punctuated.
func Resembles(text, phrase string) bool {
	return find(text, phrase, func(wording, int, wording) bool { return true })
}
