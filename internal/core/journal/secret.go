package journal

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/english"
)

const (
	// A shorter secret is hidden only where it stands as a word. Masking every
	// "an" would ruin the journal, and the holes would spell the secret.
	distinctive = 6
	// This much of a secret's start, before the ellipsis of a shortened text, is hidden too.
	tellingStart = 4
)

// secret finds one secret in text, however its characters were escaped.
type secret struct {
	plain string
	short bool
	// anchor is its longest run of ASCII letters and digits, in lower case. No escaping touches
	// those, so text without the anchor is spared the slow pattern.
	anchor   string
	pattern  *regexp.Regexp
	literals []string
	// head and tail are its halves, each unless it could be ordinary text.
	head, tail string
	// number and names are its slots, if a model may have it typed.
	number int
	names  []string
	// learned says that it was found in an address.
	learned bool
}

type secrets []secret

type span struct{ start, end int }

var (
	alphanumerics = regexp.MustCompile(`[A-Za-z0-9]+`)
	endsInEscape  = regexp.MustCompile(`(%[0-9A-Fa-f]{2}|\\[nrt]|\\u[0-9A-Fa-f]{4})$`)
	entityNames   = map[rune]string{'&': "amp", '<': "lt", '>': "gt", '"': "quot", '\'': "apos", '\u00a0': "nbsp"}
)

func newSecret(plain string) secret {
	runes := []rune(plain)
	s := secret{plain: plain, short: len(runes) < distinctive, literals: base64Forms(plain)}
	for _, word := range alphanumerics.FindAllString(plain, -1) {
		if len(word) > len(s.anchor) {
			s.anchor = strings.ToLower(word)
		}
	}
	var pattern strings.Builder
	if !s.short {
		// Element hints are kept in lower case, and an editor tells its text as it is styled.
		pattern.WriteString("(?i)")
	}
	for _, r := range runes {
		pattern.WriteString(spellings(r))
	}
	s.pattern = regexp.MustCompile(pattern.String())
	s.pattern.Longest()
	if !s.short {
		s.literals = append(s.literals, strings.ToLower(plain), strings.ToUpper(plain)) // escaped letters, and those that change in length
	}
	if !strings.Contains(plain, "://") {
		s.head, s.tail = telling(runes[:(len(runes)+1)/2]), telling(runes[len(runes)/2:])
	}
	return s
}

func telling(half []rune) string {
	if len(half) < distinctive || !slices.ContainsFunc(half, unicode.IsDigit) || !slices.ContainsFunc(half, unicode.IsLetter) {
		return ""
	}
	return string(half)
}

// spellings is a pattern for a character as URLs, JSON, Go and HTML write it,
// once or several times over. Encoders disagree on which characters to escape,
// so each is matched by itself.
func spellings(r rune) string {
	char := string(r)
	if alphanumerics.MatchString(char) {
		return char
	}
	var percent, unicodeEscape strings.Builder
	for _, b := range []byte(char) {
		fmt.Fprintf(&percent, `%%(?:25)*%02x`, b)
	}
	for _, unit := range utf16.Encode([]rune{r}) {
		fmt.Fprintf(&unicodeEscape, `\\+u%04x`, unit)
	}
	entity := fmt.Sprintf(`#0*%d|#x0*%x`, r, r)
	if name, ok := entityNames[r]; ok {
		entity += "|" + name
	}
	escapes := []string{percent.String(), unicodeEscape.String(), `&(?:amp;)*(?:` + entity + `);`}
	if quoted := strconv.QuoteToASCII(char); quoted[1] == '\\' {
		escapes = append(escapes, `\\+`+regexp.QuoteMeta(quoted[2:len(quoted)-1]))
	}
	switch r {
	case ' ':
		escapes = append(escapes, `\+`, `%(?:25)*2b`)
	case '/', '\'':
		escapes = append(escapes, `\\+`+char)
	}
	return `(?:` + regexp.QuoteMeta(char) + `|(?i:` + strings.Join(escapes, "|") + `))`
}

// base64Forms lists the secret's encoding, and the part of it that is fixed
// when the secret is inside longer data, such as "user:password".
func base64Forms(plain string) []string {
	var forms []string
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(plain)))
		for shift := 0; shift < 3 && len(plain) >= distinctive; shift++ {
			encoded := encoding.EncodeToString(append(make([]byte, shift), plain...))
			forms = append(forms, encoded[(shift*8+5)/6:(shift+len(plain))*8/6])
		}
	}
	for _, form := range forms {
		forms = append(forms, url.QueryEscape(form), strings.ReplaceAll(form, "/", `\/`))
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

func (s filter) redact(text string) string { return s.cover(text, func(int) string { return Mask }) }

// cover takes the secrets first, as they may have slots, or characters that would end an address.
func (s filter) cover(text string, cover func(secret int) string) string {
	if text = s.replace(text, cover); s.addresses {
		return credential.Cover(text, Mask)
	}
	return text
}

// replace covers all finds at once, so that covering one secret cannot leave half of another.
// A piece of a secret is no secret that could be typed, and gets the mask.
func (s secrets) replace(text string, cover func(secret int) string) string {
	if text == "" || len(s) == 0 {
		return text
	}
	type find struct {
		span
		cover string
	}
	var found []find
	lower := strings.ToLower(text)
	for i := range s {
		for _, at := range s[i].find(text, lower) {
			found = append(found, find{at, cover(i)})
		}
		for _, at := range s[i].findPieces(text) {
			found = append(found, find{at, Mask})
		}
	}
	if len(found) == 0 {
		return text
	}
	slices.SortStableFunc(found, func(a, b find) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var clean strings.Builder
	done := 0
	for _, f := range found {
		if f.start >= done {
			clean.WriteString(text[done:f.start] + f.cover)
		}
		done = max(done, f.end)
	}
	return clean.String() + text[done:]
}

// find also takes the text in lower case, which all secrets need.
func (s *secret) find(text, lower string) (found []span) {
	// each calls locate from one character after each find, as finds may overlap.
	each := func(locate func(rest string) (start, end int)) {
		for from := 0; from < len(text); {
			start, end := locate(text[from:])
			if start < 0 {
				return
			}
			if at := (span{from + start, from + end}); !s.short || standsAlone(text, at) {
				found = append(found, at)
			}
			_, size := utf8.DecodeRuneInString(text[from+start:])
			from += start + size
		}
	}
	if strings.Contains(lower, s.anchor) {
		each(func(rest string) (int, int) {
			if at := s.pattern.FindStringIndex(rest); at != nil {
				return at[0], at[1]
			}
			return -1, -1
		})
	}
	for _, literal := range s.literals {
		each(func(rest string) (int, int) {
			start := strings.Index(rest, literal)
			return start, start + len(literal)
		})
	}
	return s.findCut(text, found)
}

// findPieces finds half of the secret or more. A page may put it into two elements, or cut it short.
func (s *secret) findPieces(text string) (found []span) {
	for _, half := range []struct {
		text   string
		offset int
	}{{s.head, 0}, {s.tail, len(s.plain) - len(s.tail)}} {
		for from := 0; half.text != ""; from++ {
			next := strings.Index(text[from:], half.text)
			if next < 0 {
				break
			}
			from += next
			at, origin := span{from, from + len(half.text)}, from-half.offset
			for at.start > max(origin, 0) && text[at.start-1] == s.plain[at.start-1-origin] && text[at.start-1] < utf8.RuneSelf {
				at.start--
			}
			for at.end < min(origin+len(s.plain), len(text)) && text[at.end] == s.plain[at.end-origin] && text[at.end] < utf8.RuneSelf {
				at.end++
			}
			found = append(found, at)
		}
	}
	return found
}

// findCut finds the start of the secret where page.Shorten cut the rest off.
func (s *secret) findCut(text string, found []span) []span {
	for from := 0; !s.short; from += len("…") {
		next := strings.Index(text[from:], "…")
		if next < 0 {
			break
		}
		from += next
		for length := len(s.plain) - 1; length >= tellingStart; length-- {
			if strings.HasSuffix(text[:from], s.plain[:length]) {
				found = append(found, span{from - length, from})
				break
			}
		}
	}
	return found
}

func standsAlone(text string, at span) bool {
	inWord := func(r rune, _ int) bool { return english.IsWordy(r) }
	before, match, after := text[:at.start], text[at.start:at.end], text[at.end:]
	joinsBefore := inWord(utf8.DecodeLastRuneInString(before)) && inWord(utf8.DecodeRuneInString(match)) &&
		!endsInEscape.MatchString(before[max(0, len(before)-len(`\u0000`)):])
	joinsAfter := inWord(utf8.DecodeLastRuneInString(match)) && inWord(utf8.DecodeRuneInString(after))
	return !joinsBefore && !joinsAfter
}
