package task

import (
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/grammar"
)

// Addresses returns the web addresses that a text spells out. An email's domain is none.
func Addresses(text string) (addresses []string) {
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, `"'“”‘’«»「」()<>[].,;:!?*`+"`")
		if address, err := Address(word); err == nil && grammar.IsAddress(word) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// NamesPlace reports whether a text has an app's name as somewhere to go or look, and not in passing.
func NamesPlace(text, name string) bool {
	leading := english.Either(placing, going, english.List("to|with|search|check|use|via|and|or"))
	words := english.Read(strings.NewReplacer("?", " ", "!", " ").Replace(text))
	for at := range words {
		if rest, led := words[at:].After(leading); led && rest.StartsWith(english.List(strings.ToLower(name))) {
			return true
		}
	}
	return false
}
