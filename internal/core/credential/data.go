package credential

import (
	"regexp"
	"slices"
	"strings"
)

// The credentials in what goes with an address: headers, bodies, and what a script logs of them.

var (
	cookie = regexp.MustCompile(`(?:^|;)(?:[^=;]*=)?"?([^;"]+)`)
	// The browser gives several cookies that are set as one header, with a line for each.
	setCookie = regexp.MustCompile(`(?m)^(?:[^=;\n]*=)?"?([^;"\n]+)`)
	scheme    = regexp.MustCompile(`^[A-Za-z]+ +`)

	// nameBefore finds the name before a value: in JSON, also within a string of JSON, in a form, in a script and in prose.
	nameBefore = regexp.MustCompile(`([\w.%\[\]-]+)\\*["']?\s*[:=]\s*`)
	valueAfter = regexp.MustCompile(`^(?:"((?:[^"\\]|\\.)*)|\\+"([^"]*?)(?:\\+"|$)|'([^'\n]*)|\[([^\]{]*\d[^\]{]*)|((?:(?i:bearer|basic) +)?[^\s&,;"'<>{}\[\]()]+))`)
	// named finds a name and its value in a form's part, an input, a meta tag, an element of XML, and a pair of JSON's members.
	named = []*regexp.Regexp{
		regexp.MustCompile(`\bname="([^"]+)"\r?\n\r?\n([^\r\n]+)`),
		regexp.MustCompile(`\bname=["']?([^\s"'>]+)[^<>]*?\s(?:value|content)=["']?([^"'>]+)`),
		regexp.MustCompile(`<([\w:-]+)>([^<]+)</`),
		regexp.MustCompile(`"(?:name|key)":\s*"([^"]+)",\s*"value":\s*"((?:[^"\\]|\\.)+)`),
	}
	valueFirst = regexp.MustCompile(`\s(?:value|content)=["']([^"'>]+)[^<>]*?\sname=["']?([^\s"'>]+)`)
	unnamed    = regexp.MustCompile(`(?i:bearer) +([\w.~+/=-]{8,})|(eyJ[\w-]+\.[\w-]+\.[\w-]*)`)

	// A name with one of these words has a secret in data, however short its value is.
	private = []string{"password", "cookie", "cookies", "pin", "otp", "totp", "cvv", "cvc", "pass", "pw"}
)

// InHeader returns those of an HTTP header's value. Every cookie counts.
func InHeader(name, value string) (found []Found) {
	pattern := map[string]*regexp.Regexp{"cookie": cookie, "set-cookie": setCookie}[strings.ToLower(name)]
	switch {
	case pattern != nil:
		for _, at := range pattern.FindAllStringSubmatchIndex(value, -1) {
			found = append(found, Found{at[2], at[3]})
		}
		return found
	case isCredential(name, value) && !strings.HasPrefix(strings.ToLower(name), "access-control-"):
		return []Found{{len(scheme.FindString(value)), len(value)}}
	}
	return In(value)
}

// InData returns those of a body or a message, which it knows by their names. It includes those of addresses.
func InData(text string) []Found {
	found := In(text)
	add := func(name string, start, end int) {
		if isSecretMember(name, text[start:end]) {
			found = append(found, Found{start, end})
		}
	}
	// A value is judged by its start and read once, or a text of nothing but names would take the square of its length.
	const telling = 128
	done := 0
	for _, at := range nameBefore.FindAllStringSubmatchIndex(text, -1) {
		name, rest := text[at[2]:at[3]], text[at[1]:]
		if at[1] < done {
			continue
		}
		if start, end := firstGroup(valueAfter.FindStringSubmatchIndex(rest[:min(len(rest), telling)])); end > start && isSecretMember(name, rest[start:end]) {
			start, end = firstGroup(valueAfter.FindStringSubmatchIndex(rest))
			found, done = append(found, Found{at[1] + start, at[1] + end}), at[1]+end
		}
	}
	for _, pattern := range named {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			add(text[at[2]:at[3]], at[4], at[5])
		}
	}
	for _, at := range valueFirst.FindAllStringSubmatchIndex(text, -1) {
		add(text[at[4]:at[5]], at[2], at[3])
	}
	for _, at := range unnamed.FindAllStringSubmatchIndex(text, -1) {
		start, end := firstGroup(at)
		found = append(found, Found{start, end})
	}
	return merged(found)
}

func firstGroup(match []int) (start, end int) {
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return match[i], match[i+1]
		}
	}
	return 0, 0
}

// isSecretMember is false of a code in words, such as "code": "INSUFFICIENT_FUNDS", which is what its reader came for.
func isSecretMember(name, value string) bool {
	if slices.Contains([]string{"null", "true", "false", "undefined"}, value) {
		return false
	}
	singular := strings.TrimSuffix(name, "s")
	return hasAny(words(name), private) || isCredential(name, "") || isCredential(singular, "") ||
		has(value, isDigit) && (isCredential(name, value) || isCredential(singular, value))
}
