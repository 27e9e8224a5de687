package credential

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	// A name that ends in one of these has a credential whatever its value.
	sure = []string{
		"token", "secret", "password", "passwd", "pwd", "passphrase", "passcode", "signature", "credential", "credentials", "authorization",
		"jwt", "hmac", "bearer", "assertion", "verifier", "samlresponse", "samlart",
		"apikey", "accesskey", "accesskeyid", "authkey", "secretkey", "privatekey", "sessionkey", "sesskey", "subscriptionkey",
		"authcode", "accesscode", "authorizationcode", "oobcode", "sessid", "jsessionid",
	}
	// One that has any of these words may as well have a country, a column or a number, so its value decides.
	likely = []string{
		"code", "key", "sig", "sign", "auth", "session", "sessionid", "sess", "sid", "ticket", "otp", "pass", "pw", "nonce", "csrf", "xsrf",
		"token", "tok", "tkn", "secret", "access", "invite", "magic", "reset", "sas", "mac",
	}
	// A path with one of these words goes on to what lets its holder in.
	granting = []string{
		"reset", "recover", "recovery", "invite", "invitation", "invitations", "magic", "verify", "verification", "confirm", "confirmation",
		"activate", "activation", "login", "signin", "token", "unsubscribe", "webhook", "webhooks", "hooks",
	}

	// label is a word and a number, as people name things: PROJ-123, SUMMER2031.
	label    = regexp.MustCompile(`^[A-Za-z]+[-_]?\d{1,6}$`)
	uuid     = regexp.MustCompile(`^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$`)
	fileName = regexp.MustCompile(`\.[a-z][a-z0-9]{1,4}$`)
)

func isCredential(name, value string) bool {
	parts := words(name)
	whole := strings.Join(parts, "")
	return slices.ContainsFunc(sure, func(end string) bool { return strings.HasSuffix(whole, end) }) ||
		hasAny(parts, likely) && isOpaque(value) || isJWT(value)
}

func grants(part string) bool {
	const shortest, longest = 5, 30
	return len(part) >= shortest && len(part) <= longest && hasAny(words(part), granting)
}

func hasAny(words, among []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(among, word) })
}

// words splits access_token, X-Amz-Signature and apiKey, and puts them in lower case.
func words(name string) (parts []string) {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	start := 0
	for i := 0; i <= len(name); i++ {
		gap := i == len(name) || !isLetter(name[i]) && !isDigit(name[i])
		if !gap && (i == 0 || !isUpper(name[i]) || !isLower(name[i-1])) {
			continue
		}
		if i > start {
			parts = append(parts, strings.ToLower(name[start:i]))
		}
		if start = i; gap {
			start++
		}
	}
	return parts
}

// isOpaque is false for a word, a short number and a label.
func isOpaque(value string) bool {
	const short, long = 8, 16
	return len(value) >= long || len(value) >= short && has(value, isDigit) && has(value, isLetter) && !label.MatchString(value)
}

// isRandom is stricter, for a value with no name of its own. It is false for a title with hyphens.
func isRandom(value string) bool {
	const long = 16
	if len(value) < long || !has(value, isDigit) {
		return false
	}
	unbroken := slices.ContainsFunc(strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("-_.%", r) }), func(run string) bool {
		return len(run) >= long && has(run, isLetter)
	})
	return unbroken || uuid.MatchString(value) || len(words(value)) > 2+strings.Count(value, "-")+strings.Count(value, "_")+strings.Count(value, ".")
}

// isJWT goes by the start that every JSON object has in base64.
func isJWT(value string) bool {
	return strings.HasPrefix(value, "eyJ") && strings.Count(value, ".") >= 2
}

func has(text string, kind func(byte) bool) bool {
	for i := range len(text) {
		if kind(text[i]) {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }
func isInName(c byte) bool { return isLetter(c) || isDigit(c) || strings.IndexByte("_-.%[]", c) >= 0 }
