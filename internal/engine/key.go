package engine

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/store"
)

// taskKey tells a task from all others: by its start and profile, and its steps however they are quoted.
type taskKey struct {
	start   startTarget
	steps   []string
	depths  []int
	secrets []string
}

// rowKeyOf returns the key that tells the nth row of a batch from others with the same values.
func rowKeyOf(n int) string { return fmt.Sprint("row ", n) }

// on returns the key of the task's progress, for a row of a batch or with "" for a run by itself.
func (k taskKey) on(rowKey string) string {
	return keyOn(k.spelling(func(value string) string { return value }), rowKey)
}

// keyOn adds a row key to a task's key. A run by itself is the same as a first row.
func keyOn(key, rowKey string) string {
	if rowKey == "" || rowKey == rowKeyOf(1) {
		return key
	}
	return key + " " + rowKey
}

// spelling is a key for the task with each quoted value respelled.
func (k taskKey) spelling(respell func(string) string) string {
	// A task that goes on in an open window has a host, and no address.
	start := task.PageOf(cmp.Or(k.start.url, k.start.host))
	return store.KeyPrefix + k.digest([]string{start, k.start.flag()}, func(step string, token english.Token) string {
		switch {
		case visits(step, token.Text):
			return task.PageOf(token.Text)
		case token.Quoted:
			return respell(token.Text)
		}
		return token.Text
	})
}

func visits(step, word string) (found bool) {
	if grammar.IsAddress(word) || strings.HasPrefix(word, "/") {
		readings, _ := grammar.Parse(step)
		grammar.Walk(readings, func(c grammar.Command) { found = found || c.Intent == grammar.Visit && c.Value == word })
	}
	return found
}

// asWritten is the key with its addresses as they were typed. The first release stored progress under it.
func (k taskKey) asWritten(rowKey string) string {
	return k.digest([]string{k.start.host, strings.TrimRight(k.start.url, "/"), rowKey + k.start.flag()}, func(_ string, token english.Token) string { return token.Text })
}

// formerly lists the keys under which the first release may have stored a row's progress, had it begun at any of some addresses.
func (k taskKey) formerly(rowKey string, starts []string) (keys []string) {
	rowKeys := []string{rowKey}
	if keyOn("", rowKey) == "" {
		rowKeys = []string{"", rowKeyOf(1)}
	}
	spellings, page := []string{k.start.url}, task.PageOf(k.start.url)
	if plain, err := url.Parse(k.start.url); err == nil && plain.Host != "" {
		plain.Host = k.start.host
		spellings = append(spellings, plain.String())
	}
	for _, address := range slices.Concat(spellings, starts) {
		if task.PageOf(address) != page {
			continue
		} else if address != "" {
			k.start = startAt(nil, address).as(k.start.profile)
		}
		for _, rowKey := range rowKeys {
			keys = append(keys, k.asWritten(rowKey))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

func (k taskKey) digest(words []string, spell func(step string, token english.Token) string) string {
	for _, step := range k.steps {
		for _, token := range english.Read(step).Drop(english.List(".")) {
			words = append(words, spell(step, token))
		}
		words = append(words, "\n")
	}
	if k.depths != nil {
		words = append(words, fmt.Sprint(k.depths))
	}
	// Of a password it has enough to tell two apart, and too little to test guesses against.
	text := strings.Join(words, " ")
	return plan.Digest(journal.NewRedactor(k.secrets...).Redact(text) + plan.Digest(text)[:4])
}
