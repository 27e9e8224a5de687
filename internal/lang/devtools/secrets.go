package devtools

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/task"
)

// A recording has passwords in plain text, and does not say which fields they went into.

// secret is a value that the flow has only a name for.
type secret struct{ name, value string }

type secrets []secret

// variable returns the placeholder of a value, which is the same wherever it was typed.
func (s *secrets) variable(name, value string) string {
	at := slices.IndexFunc(*s, func(known secret) bool { return known.value == value })
	if at < 0 {
		free := name
		for n := 2; slices.ContainsFunc(*s, func(known secret) bool { return known.name == free }); n++ {
			free = fmt.Sprint(name, n)
		}
		at, *s = len(*s), append(*s, secret{free, value})
	}
	return "{{" + task.SecretPrefix + (*s)[at].name + "}}"
}

func (s secrets) has(value string) bool {
	return slices.ContainsFunc(s, func(known secret) bool { return known.value == value })
}

// showIn reports whether a text has one of the secrets as a word of its own.
func (s secrets) showIn(text string) bool {
	return slices.ContainsFunc(s, func(known secret) bool { return english.Mentions(text, known.value) })
}

// inAddress puts placeholders in for an address's credentials.
func (s *secrets) inAddress(address string) string {
	var clean strings.Builder
	done := 0
	for _, found := range credential.In(address) {
		name := cmp.Or(credential.NameAt(address[:found.Start], address[found.End:]), "token")
		clean.WriteString(address[done:found.Start] + s.variable(name, address[found.Start:found.End]))
		done = found.End
	}
	return clean.String() + address[done:]
}

var (
	humps    = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	notWords = regexp.MustCompile(`[^a-z]+`)
)

// secretName names the secret that a field takes, or is "" for an ordinary field.
func secretName(field selectors) string {
	label, markup := field.fieldName()
	words := notWords.ReplaceAllString(strings.ToLower(humps.ReplaceAllString(markup, "$1 $2")), " ")
	switch {
	case task.NamesSecret(label):
		name := strings.Trim(notWords.ReplaceAllString(english.Fold(label), "_"), "_")
		if strings.Contains(name, "password") || strings.Count(name, "_") > 1 {
			return "password"
		}
		return cmp.Or(name, "password")
	case task.NamesSecret(words), strings.Contains(words, "passw"), strings.Contains(words, "pwd"):
		return "password"
	}
	return ""
}
