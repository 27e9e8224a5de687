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
	place   place
	steps   []string
	secrets []string
}

// occasionOf tells the nth row of a batch from others with the same values.
func occasionOf(n int) string { return fmt.Sprint("row ", n) }

// on is the key of the task's progress on an occasion.
func (k taskKey) on(occasion string) string {
	return keyOn(k.spelling(func(value string) string { return value }), occasion)
}

// keyOn adds an occasion to a key. A run by itself is the same as a first row.
func keyOn(key, occasion string) string {
	if occasion == "" || occasion == occasionOf(1) {
		return key
	}
	return key + " " + occasion
}

// spelling is a key for the task with each quoted value respelled.
func (k taskKey) spelling(respell func(string) string) string {
	// A task that goes on in an open window has a host, and no address.
	start := task.PageOf(cmp.Or(k.place.url, k.place.host))
	return store.KeyPrefix + k.digest([]string{start, k.place.flag()}, func(step string, token english.Token) string {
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
func (k taskKey) asWritten(occasion string) string {
	return k.digest([]string{k.place.host, strings.TrimRight(k.place.url, "/"), occasion + k.place.flag()}, func(_ string, token english.Token) string { return token.Text })
}

// formerly lists the keys under which the first release may have stored the progress of an occasion, had it begun at any of some addresses.
func (k taskKey) formerly(occasion string, starts []string) (keys []string) {
	occasions := []string{occasion}
	if keyOn("", occasion) == "" {
		occasions = []string{"", occasionOf(1)}
	}
	spellings, page := []string{k.place.url}, task.PageOf(k.place.url)
	if plain, err := url.Parse(k.place.url); err == nil && plain.Host != "" {
		plain.Host = k.place.host
		spellings = append(spellings, plain.String())
	}
	for _, address := range slices.Concat(spellings, starts) {
		if task.PageOf(address) != page {
			continue
		} else if address != "" {
			k.place = placeAt(nil, address).as(k.place.profile)
		}
		for _, occasion := range occasions {
			keys = append(keys, k.asWritten(occasion))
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
	// Of a password it has enough to tell two apart, and too little to test guesses against.
	text := strings.Join(words, " ")
	return plan.Digest(journal.NewRedactor(k.secrets...).Redact(text) + plan.Digest(text)[:4])
}
