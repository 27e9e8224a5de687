package storagestate

import (
	"regexp"
	"slices"
)

var (
	tokenName = regexp.MustCompile(`(?i)token|sess|auth|jwt|secret|sid$`)
	// Anything else is a setting, an address or a record, which a page may well show.
	tokenValue = regexp.MustCompile(`^[\w%+=.|~-][\w%+=./|~-]{15,}$`)
)

// Tokens returns the values with which someone else could take the session over, as far as their names tell.
func (s State) Tokens() (tokens []string) {
	note := func(name, value string, hidden bool) {
		if (hidden || tokenName.MatchString(name)) && tokenValue.MatchString(value) {
			tokens = append(tokens, value)
		}
	}
	for _, cookie := range s.Cookies {
		note(cookie.Name, cookie.Value, cookie.HTTPOnly)
	}
	for _, origin := range s.Origins {
		for _, item := range slices.Concat(origin.Local, origin.Session) {
			note(item[0], item[1], false)
		}
	}
	return tokens
}
