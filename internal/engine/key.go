package engine

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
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
	start startTarget
	// page is the start's, however its address is written.
	page     string
	words    []keyWord
	redactor *journal.Redactor
}

// keyWord is a quotation, an address that is visited, or a run of other words.
type keyWord struct {
	text            string
	quoted, visited bool
}

func (w keyWord) isPlain() bool { return !w.quoted && !w.visited }

func newTaskKey(start startTarget, steps []string, depths []int, secrets []string) taskKey {
	k := taskKey{redactor: journal.NewRedactor(secrets...)}.from(start)
	add := func(w keyWord) {
		if last := len(k.words) - 1; last >= 0 && w.isPlain() && k.words[last].isPlain() {
			k.words[last].text += " " + w.text
		} else {
			k.words = append(k.words, w)
		}
	}
	for _, step := range steps {
		for _, token := range english.Read(step).Drop(english.List(".")) {
			add(keyWord{token.Text, token.Quoted, visits(step, token.Text)})
		}
		add(keyWord{text: "\n"})
	}
	if depths != nil {
		add(keyWord{text: fmt.Sprint(depths)})
	}
	return k
}

// from returns the key with another start.
func (k taskKey) from(start startTarget) taskKey {
	// A task that goes on in an open window has a host, and no address.
	k.start, k.page = start, task.PageOf(cmp.Or(start.url, start.host))
	return k
}

// rowKeyOf returns the key that tells the nth row of a batch from others with the same values.
func rowKeyOf(n int) string { return "row " + strconv.Itoa(n) }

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
	return store.KeyPrefix + k.digest([]string{k.page, k.start.flag()}, func(w keyWord) string {
		switch {
		case w.visited:
			return task.PageOf(w.text)
		case w.quoted:
			return respell(w.text)
		}
		return w.text
	})
}

// place is the way in which a text could name a page.
type place byte

const (
	noPlace place = iota
	byAddress
	byPath
)

func placeOf(text string) place {
	switch {
	case strings.HasPrefix(text, "/"):
		return byPath
	case grammar.IsAddress(text):
		return byAddress
	}
	return noPlace
}

func visits(step, word string) (found bool) {
	if placeOf(word) != noPlace {
		readings, _ := grammar.Parse(step)
		grammar.Walk(readings, func(c grammar.Command) { found = found || c.Intent == grammar.Visit && c.Value == word })
	}
	return found
}

// asWritten is the key with its addresses as they were typed. The first release stored progress under it.
func (k taskKey) asWritten(rowKey string) string {
	return k.digest([]string{k.start.host, strings.TrimRight(k.start.url, "/"), rowKey + k.start.flag()}, func(w keyWord) string { return w.text })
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

func (k taskKey) digest(words []string, spell func(keyWord) string) string {
	words = slices.Grow(words, len(k.words))
	for _, w := range k.words {
		words = append(words, spell(w))
	}
	// Of a password it has enough to tell two apart, and too little to test guesses against.
	text := strings.Join(words, " ")
	return plan.Digest(k.redactor.Redact(text) + plan.Digest(text)[:4])
}
