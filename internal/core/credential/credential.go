// Package credential finds the tokens, signatures, codes, session ids and passwords in web addresses, headers and bodies.
// It reads any text, since an address may stand in a sentence, in markup or, escaped, in another address.
package credential

import (
	"cmp"
	"slices"
	"strings"
)

// Found is where a credential is in a text.
type Found struct{ Start, End int }

// In returns those of a text, in order and without overlaps.
func In(text string) []Found {
	return merged(slices.Concat(inParameters(text), inUserInfo(text), inPaths(text)))
}

func merged(all []Found) []Found {
	slices.SortFunc(all, func(a, b Found) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	var apart []Found
	for _, f := range all {
		if last := len(apart) - 1; last >= 0 && f.Start < apart[last].End {
			apart[last].End = max(apart[last].End, f.End)
		} else {
			apart = append(apart, f)
		}
	}
	return apart
}

// Cover returns the text with a mask for each.
func Cover(text, mask string) string { return CoverAt(text, In(text), mask) }

// CoverAt is Cover for those that have been found.
func CoverAt(text string, found []Found, mask string) string {
	if found == nil {
		return text
	}
	var clean strings.Builder
	done := 0
	for _, f := range found {
		clean.WriteString(text[done:f.Start] + mask)
		done = f.End
	}
	return clean.String() + text[done:]
}

// NameAt names the credential that stands, or stood, between two texts. It is "" if that is no part of an address.
func NameAt(before, after string) string {
	word := before[strings.LastIndexAny(before, " \t\n\"'")+1:]
	if name, _, is := parameterBefore(word); is && len(words(name)) > 0 && isLetter(words(name)[0][0]) {
		return strings.Join(words(name), "_")
	}
	switch {
	case strings.Contains(word, "://") && strings.HasPrefix(after, "@"):
		return "address_password"
	case strings.HasSuffix(word, "/"), strings.Contains(word, "://"):
		return "address_token"
	}
	return ""
}

// inParameters looks at each name=value of a query, a fragment or a path.
func inParameters(text string) (found []Found) {
	for _, equals := range []string{"=", "%3D", "%3d", "%253D", "%253d"} {
		for from := 0; ; {
			at := strings.Index(text[from:], equals)
			if at < 0 {
				break
			}
			from += at + len(equals)
			name, escape, is := parameterBefore(text[:from])
			if !is {
				continue
			}
			end := from + valueLength(text[from:], escape)
			// OAuth's code comes with a state.
			withState := name == "code" && strings.Contains(addressAround(text, from), "state"+equals)
			if strings.Trim(text[from:end], "•") != "" && (withState || isCredential(name, text[from:end])) {
				found, from = append(found, Found{from, end}), end
			}
		}
	}
	return found
}

// escapes start the code of a character in an address that stands within two others, or within one.
var escapes = []string{"%25", "%"}

// parameterBefore reads "?name=" at the end of a text. Escape is that of its "=", if it has one.
func parameterBefore(text string) (name, escape string, is bool) {
	rest, is := strings.CutSuffix(text, "=")
	for i := 0; !is && i < len(escapes); i++ {
		escape = escapes[i]
		rest, is = cutSuffixFold(text, escape+"3D")
	}
	const longest = 64
	for start := len(rest) - 1; is && start > 0 && len(rest)-start <= longest && isInName(rest[start]); start-- {
		if endsInSeparator(rest[:start], escape) {
			return rest[start:], escape, true
		}
	}
	return "", "", false
}

func endsInSeparator(text, escape string) bool {
	if strings.IndexByte("?&#;", text[len(text)-1]) >= 0 || strings.HasSuffix(text, `\u0026`) {
		return true
	}
	return startsWithSeparator(text[max(len(text)-len(escape)-2, 0):], escape)
}

// startsWithSeparator looks for an escaped one.
func startsWithSeparator(text, escape string) bool {
	code, escaped := strings.CutPrefix(text, escape)
	return escape != "" && escaped && len(code) >= 2 && slices.Contains([]string{"3F", "26", "23", "3B"}, strings.ToUpper(code[:2]))
}

func cutSuffixFold(text, suffix string) (string, bool) {
	at := len(text) - len(suffix)
	if at < 0 || !strings.EqualFold(text[at:], suffix) {
		return text, false
	}
	return text[:at], true
}

// valueLength ends a value where the address goes on, or the text around it does. A {{variable}} is no value.
func valueLength(text, escape string) int {
	for i, r := range text {
		if r <= ' ' || strings.ContainsRune("&#;?\"'`<>(){}[]\\…“”‘’«»「」\u00a0", r) || startsWithSeparator(text[i:], escape) {
			text = text[:i]
			break
		}
	}
	return len(strings.TrimRight(text, ".,:"))
}

// addressAround is the word of a text that a position is in.
func addressAround(text string, at int) string {
	const reach = 4 << 10
	const ends = " \t\n\"'<>"
	before, after := text[max(at-reach, 0):at], text[at:min(at+reach, len(text))]
	if end := strings.IndexAny(after, ends); end >= 0 {
		after = after[:end]
	}
	return before[strings.LastIndexAny(before, ends)+1:] + after
}

// inUserInfo finds the password of user:password@, and a token that stands in the user's place.
func inUserInfo(text string) (found []Found) {
	for from := 0; ; {
		at := strings.Index(text[from:], "://")
		if at < 0 {
			return found
		}
		from += at + len("://")
		authority := text[from:]
		if end := strings.IndexAny(authority, "/?# \t\n\"<>\\"); end >= 0 {
			authority = authority[:end]
		}
		info := authority[:max(strings.LastIndexByte(authority, '@'), 0)]
		user, password, _ := strings.Cut(info, ":")
		if isRandom(user) {
			found = append(found, Found{from, from + len(user)})
		}
		if password != "" && !strings.HasPrefix(password, "{{") && !strings.HasPrefix(password, "•") {
			found = append(found, Found{from + len(user) + 1, from + len(info)})
		}
	}
}

// inPaths finds a JSON Web Token in any path, and a random part in one that says what it grants, as /reset-password/… does.
func inPaths(text string) (found []Found) {
	const reach = 2
	sinceGrant := reach
	for from := 0; ; {
		at := strings.IndexByte(text[from:], '/')
		if at < 0 {
			return found
		} else if at > 0 {
			sinceGrant = reach // another path
		}
		start := from + at + 1
		for from = start; from < len(text) && (isInName(text[from]) || text[from] == '~'); {
			from++
		}
		switch part := strings.TrimRight(text[start:from], "."); {
		case isJWT(part), sinceGrant < reach && isRandom(part) && !fileName.MatchString(part):
			found = append(found, Found{start, start + len(part)})
		case grants(part):
			sinceGrant = 0
		default:
			sinceGrant++
		}
	}
}
