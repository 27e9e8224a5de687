package lexicon

import "github.com/errand/errand/internal/core/english"

const searching = "search|find|filter"

// SearchButtons are the names to look for beside a search box.
var SearchButtons = []string{"search", "find", "go"}

var (
	searchField = anyOf(`\b(` + searching + `|query)`)
	placeholder = anyOf(`^\W*(please|select|choose|pick|search)\b`)
)

// IsSearchField reports whether a field's names and hints say that it searches.
func IsSearchField(names string) bool { return searchField.matches(names) }

// IsSearchButton reports whether a button of this name starts a search.
func IsSearchButton(name string) bool {
	return wordsOf(name).Has(searching + "|filters|look up|lookup")
}

// IsPlaceholder reports whether what a dropdown shows asks for a choice, and is not one.
func IsPlaceholder(text string) bool { return placeholder.matches(text) }

const messages english.Terms = "message|reply|chat"

// IsMessageField reports whether a field is for a message, which Enter may send.
func IsMessageField(names string) bool { return wordsOf(names).Has(messages) }

// IsPublicField reports whether a field is named as one whose text others get to read.
func IsPublicField(name string) bool {
	return wordsOf(name).Has(messages + "|comment|post|title|subject|note|name|status|description")
}

// IsSecretField reports whether a field is named as one that takes a secret.
func IsSecretField(name string) bool {
	return wordsOf(name).Has("password|passphrase|passcode|pin|secret|token|key|code|cvv|cvc|otp|credential|credentials")
}

// IsRelationColumn reports whether a table's column of this name holds what a record belongs to, and not what it is called.
func IsRelationColumn(name string) bool {
	return wordsOf(name).EndsWith("owner|assignee|author|by|to|user|customer|client|manager|reporter|category|status|tag|label|group|project|folder|team|department|action")
}
