package english

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"
)

var (
	opensJSON = regexp.MustCompile(`^(\{\s*"|\[\s*(\{|"|\d+,))`)
	variable  = regexp.MustCompile(`\{\{[^{}"]+\}\}`)
)

// asNumbers puts a number of the same length in the place of each {{variable}}, which is valid JSON both in a string and as a value.
func asNumbers(text string) string {
	return variable.ReplaceAllStringFunc(text, func(name string) string { return "0" + strings.Repeat(" ", len(name)-1) })
}

// jsonValue reads an object or a list as one quotation, so that its commas and full stops end no clause.
func jsonValue(text string) Token {
	if text[0] != '{' && text[0] != '[' || !opensJSON.MatchString(text) {
		return Token{}
	}
	decoder := json.NewDecoder(strings.NewReader(asNumbers(text)))
	if decoder.Decode(new(json.RawMessage)) != nil {
		return Token{}
	}
	value := text[:decoder.InputOffset()]
	if next, _ := utf8.DecodeRuneInString(text[len(value):]); IsWordy(next) {
		return Token{}
	}
	return Token{Text: value, Quoted: true, Raw: value}
}

// IsJSON reports whether a text is an object or a list in JSON. It may have {{variables}} in its strings and as its values.
func IsJSON(text string) bool {
	text = strings.TrimSpace(asNumbers(text))
	return json.Valid([]byte(text)) && (text[0] == '{' || text[0] == '[')
}

var formFields = regexp.MustCompile(`^[\w.%\[\]-]+=[^\s&]*(&[\w.%\[\]-]+=[^\s&]*)*$`)

// IsForm reports whether a text has the fields of a form as a request carries them: name=Ada&city={{city}}.
func IsForm(text string) bool { return formFields.MatchString(variable.ReplaceAllString(text, "0")) }

// MediaType is the Content-Type that a body has unless its step says another.
func MediaType(body string) string {
	switch {
	case IsJSON(body):
		return "application/json"
	case IsForm(body):
		return "application/x-www-form-urlencoded"
	case strings.HasPrefix(body, "<"):
		return "text/html; charset=utf-8"
	}
	return "text/plain; charset=utf-8"
}
