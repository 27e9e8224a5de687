package task

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// A value stays text in an address, in JSON and in a form, whatever characters it holds.

// filler is fill for a text with a syntax of its own.
type filler func(text string, valueOf func(string) (string, bool), protect func(string) string) (string, error)

// fillersOf returns the way to fill each token of a step. Only a step that sends or answers a request has more than one.
func fillersOf(step string) func(token string) filler {
	requests := grammar.RequestsIn(step)
	return func(token string) filler {
		for _, request := range requests {
			if token == request.URL {
				return fillAddress
			} else if token == request.Body || english.IsJSON(token) {
				return fillBody
			}
		}
		return func(text string, valueOf func(string) (string, bool), protect func(string) string) (string, error) {
			return fill(text, valueOf, protect), nil
		}
	}
}

// FillAddress is [FillFrom] for what a run has read. That came from a page or a server, and so never says which site to go to.
func FillAddress(address string, vars map[string]string) (string, error) {
	if names := namesIn(siteOfAddress.FindString(address)); len(names) > 0 {
		return "", fmt.Errorf("{{%s}} was read during the run, so it cannot say which site to go to; write the site out, and use the variable in the path or the query", names[0])
	}
	return fillAddress(address, func(name string) (string, bool) { return Lookup(vars, name) }, unprotected)
}

// FillBody is [FillFrom] for the body of a request or an answer.
func FillBody(body string, vars map[string]string) string {
	filled, _ := fillBody(body, func(name string) (string, bool) { return Lookup(vars, name) }, unprotected)
	return filled
}

func unprotected(text string) string { return text }

// escaping has each value escaped. An empty cell stays as it is, so that it can be told.
func escaping(valueOf func(string) (string, bool), escape func(name, value string) string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, known := valueOf(name)
		if !known || value == Blank {
			return value, known
		}
		return escape(name, value), true
	}
}

var siteOfAddress = regexp.MustCompile(`^(\w+://)?[^/?#]*`)

// fillAddress leaves a value before the path as it is, since that is the site or the whole address.
func fillAddress(address string, valueOf func(string) (string, bool), protect func(string) string) (filled string, err error) {
	site := siteOfAddress.FindString(address)
	path, query, hasQuery := strings.Cut(address[len(site):], "?")
	if filled = fill(site, valueOf, protect); path != "" {
		filled = strings.TrimSuffix(filled, "/")
	}
	filled += fill(path, escaping(valueOf, func(name, value string) string {
		if strings.Trim(value, ".") == "" && len(value) <= len("..") {
			err = fmt.Errorf("{{%s}} is %q, with which %s would be the address of something else; give it a value", name, value, address)
		}
		return url.PathEscape(value)
	}), protect)
	if hasQuery {
		filled += "?" + fill(query, escaping(valueOf, inQuery), protect)
	}
	return filled, err
}

func inQuery(_, value string) string { return url.QueryEscape(value) }

var (
	jsonString  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	jsonLiteral = regexp.MustCompile(`^(-?(0|[1-9]\d*)(\.\d+)?|true|false|null)$`)
)

// fillBody makes a value that stands outside the strings of JSON a string, unless it is a number, true, false or null.
func fillBody(body string, valueOf func(string) (string, bool), protect func(string) string) (string, error) {
	if english.IsForm(body) {
		return fill(body, escaping(valueOf, inQuery), protect), nil
	} else if !english.IsJSON(body) {
		return fill(body, valueOf, protect), nil
	}
	inString := escaping(valueOf, func(_, value string) string {
		quoted := asJSON(value)
		return quoted[1 : len(quoted)-1]
	})
	asValue := func(name string) (string, bool) {
		value, known := valueOf(name)
		if !jsonLiteral.MatchString(value) {
			value = asJSON(value)
		}
		return value, known
	}
	var filled strings.Builder
	done := 0
	for _, at := range jsonString.FindAllStringIndex(body, -1) {
		filled.WriteString(fill(body[done:at[0]], asValue, protect) + fill(body[at[0]:at[1]], inString, protect))
		done = at[1]
	}
	return filled.String() + fill(body[done:], asValue, protect), nil
}

func asJSON(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSuffix(out.String(), "\n")
}
