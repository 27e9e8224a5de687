package task

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/platform/weburl"
)

// Addresses returns the web addresses that a text spells out. An email's domain is none.
func Addresses(text string) (addresses []string) {
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, `"'“”‘’«»「」()<>[].,;:!?*`+"`")
		if address, err := weburl.Parse(word); err == nil && grammar.IsAddress(word) {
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

// Opening returns the site that the task begins by naming, as it is written: an address, or one of the apps' names.
// It is "" for any other opening, such as "On the Settings page", and for a name in quotes.
func (t Task) Opening(names []string) string {
	if t.Site != "" {
		return t.Site
	}
	for _, step := range t.Steps {
		if site := siteOpening(english.Read(step), names); site != "" || doesSomething(step) {
			return site
		}
	}
	return ""
}

// WithApps puts an app's address in for its name, where a task that opens on one site goes on with "In Notion, …".
func (t Task) WithApps(names []string, addressOf func(name string) string) Task {
	opening := t.Opening(names)
	if opening == "" {
		return t
	}
	t.Steps = slices.Clone(t.Steps)
	for i, step := range t.Steps {
		words := english.Read(step)
		name, commas := siteOpening(words, names), words.Splits(english.List(",|:"))
		if name == "" || grammar.IsAddress(strings.ToLower(name)) || len(commas) == 0 || !slices.ContainsFunc(t.Steps[:i], doesSomething) {
			continue
		}
		// The task may have been started on another copy of the app that it opens with.
		if !strings.EqualFold(name, opening) || t.leaves(i) {
			t.Steps[i] = "On " + addressOf(name) + ", " + commas[0].Right.String()
		}
	}
	return t
}

// leaves reports whether any step before an index opens with another site.
func (t Task) leaves(before int) bool {
	return slices.ContainsFunc(t.Steps[:before], func(step string) bool {
		return hasCommand(step, func(c grammar.Command) bool { return c.IfElsewhere })
	})
}

func siteOpening(step english.Phrase, names []string) (site string) {
	place, placed := step.Skip(english.List("please|first|,")).After(placing)
	kinds := english.List("app|website|web site|site")
	if place = place.Skip(english.List("the|our|my")).Skip(kinds).Skip(english.List("at")); !placed || len(place) == 0 {
		return ""
	}
	if grammar.IsAddress(place[0].Word) {
		names = []string{place[0].Word}
	}
	for _, name := range names {
		after, found := place.After(english.List(strings.ToLower(name)))
		if name == place[0].Word {
			after, found = place[1:], true // an address can have a | in it
		}
		rest := after.Skip(kinds)
		if written := place[:len(place)-len(after)].String(); found && len(written) > len(site) &&
			(len(rest) == 0 || rest.StartsWith(joints) || grammar.StartsClause(rest)) {
			site = written
		}
	}
	return site
}
