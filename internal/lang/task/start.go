package task

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/platform/weburl"
)

// VariablesAt is [Variables] for a task with a start address.
func VariablesAt(text, address string) []string { return WithThoseAt(Variables(text), address) }

// WithThoseAt adds to the names of some variables those of a start address.
func WithThoseAt(names []string, address string) []string {
	names = slices.Clip(names)
	for _, found := range weburl.SecretVariable.FindAllStringSubmatch(address, -1) {
		if !slices.Contains(names, found[1]) {
			names = append(names, found[1])
		}
	}
	return names
}

// WithSecrets fills those of a start address. Each goes in as it is, like one in a step's address, except that a password before the host is escaped.
func WithSecrets(address string, vars map[string]string) string {
	fill := func(text string, escape func(string) string) string {
		return weburl.SecretVariable.ReplaceAllStringFunc(text, func(variable string) string {
			return escape(vars[weburl.SecretVariable.FindStringSubmatch(variable)[1]])
		})
	}
	user := beforeHost.FindString(address)
	return fill(user, func(value string) string { return url.User(value).String() }) + fill(address[len(user):], func(value string) string { return value })
}

var beforeHost = regexp.MustCompile(`^(\w+://)?[^/?#]*@`)

var (
	placing = english.List("on|in|at|using|from")
	going   = english.List("go to|open|visit|navigate to|launch|open up")
	joints  = english.List(",|:|;|.|and|then")
)

// takeAddress finds where the text says to start. A step that goes there stays a step, and "on ADDRESS" is taken out
// unless it opens a later step, which may have to go there.
// Written has the steps as they were before their variables were filled.
func (t *Task) takeAddress(written []string) (err error) {
	opening := true // nothing has been done yet but "Open the browser"
	for i, step := range t.Steps {
		if t.isCall(i) {
			continue
		}
		readings, _ := grammar.Parse(step)
		arrives := len(readings) > 0 && readings[0].IfElsewhere
		if opening && len(readings) > 0 && !arrives {
			first := grammar.Plainest(readings)
			for first.Intent == grammar.Nothing && len(first.Then) > 0 {
				first = grammar.Plainest(first.Then)
			}
			if opening = first.Intent == grammar.Nothing; first.Intent == grammar.Visit && grammar.IsAddress(first.Value) {
				t.URL, err = weburl.Parse(first.Value)
				return err
			}
		}
		var address string
		rest, found := takePlace(english.Read(step), func(p english.Phrase) int {
			if address = p[0].Text; grammar.IsAddress(address) && (!p[0].Quoted || fillsAddress(written[i], address)) {
				return 1
			}
			return 0
		})
		if arrives && (!found || slices.ContainsFunc(t.Steps[:i], doesSomething)) {
			t.URL, err = weburl.Parse(readings[0].Value)
			return err
		}
		if found && (arrives || !slices.ContainsFunc(readings, func(r grammar.Parsed) bool { return r.Intent == grammar.Visit })) {
			if t.Steps[i] = rest.String(); !slices.ContainsFunc(t.Steps[:i], doesSomething) {
				t.Site = address
			}
			t.URL, err = weburl.Parse(address)
			return err
		}
	}
	return nil
}

// fillsAddress reports whether an address is in quotes only because it had a variable in it, as in "On shop.test/?token={{secret.shop}}".
func fillsAddress(written, address string) bool {
	return slices.ContainsFunc(english.Read(written), func(word english.Token) bool {
		fixed, _, varies := strings.Cut(word.Text, "{{")
		return varies && !word.Quoted && grammar.IsAddress(fixed) && strings.HasPrefix(address, fixed)
	})
}

// doesSomething is false for a heading, and for "Open the browser".
func doesSomething(step string) bool {
	readings, err := grammar.Parse(step)
	if err != nil {
		return !isHeading(step)
	}
	first := grammar.Plainest(readings)
	return first.Intent != grammar.Nothing || len(first.Then) > 0
}

// takePlace removes "in PLACE" from a step, or PLACE from its start. Length says how many tokens at the start of a phrase name the place.
func takePlace(p english.Phrase, length func(english.Phrase) int) (english.Phrase, bool) {
	for at := range p {
		place, placed := p[at:].After(placing)
		if !placed && at > 0 || len(place) == 0 {
			continue
		}
		n := length(place)
		if n == 0 {
			continue
		}
		rest := place[n:].Skip(english.List("app|website|site"))
		if after := rest.Skip(joints); at == 0 && (len(after) < len(rest) || len(rest) == 0 || grammar.StartsClause(rest)) {
			return after, true
		}
		// In "Click on GitHub" and "Type x in GitHub" the name is that of the target.
		_, isTarget := p[:at].Before(english.List("click|tap|press|hover|double-click|right-click"))
		isTarget = isTarget || at == 2 && p[0].Word == "type"
		if _, continues := rest.After(english.List(",|:|;|.|and|then|named|called|titled|with|for|by|as")); at > 0 && !isTarget && (continues || len(rest) == 0) {
			return slices.Concat(p[:at], rest), true
		}
	}
	return p, false
}

// InApp finds one of the apps' names in "in Linear", "on YouTube" or "Open Notion", and returns the task without those words.
func (t Task) InApp(names []string) (name string, rest Task, ok bool) {
	length := func(p english.Phrase) (longest int) {
		for _, candidate := range names {
			if after, found := p.After(english.List(strings.ToLower(candidate))); found && len(p)-len(after) > longest {
				name, longest = candidate, len(p)-len(after)
			}
		}
		return longest
	}
	for i, step := range t.Steps {
		// A question mark would count as part of the last word.
		bare := strings.TrimRight(step, "?!")
		p := english.Read(bare)
		without, found := takePlace(p, length)
		if opened, goes := p.After(going); goes && i == 0 && !found && length(opened) > 0 {
			without, found = takePlace(opened, length)
		} else if scope, searches := p.After(english.List("search")); searches && !found && length(scope) > 0 {
			if without, found = slices.Concat(p[:1], scope[length(scope):]), true; len(without) < 3 || without[1].Word != "for" {
				found = false
			}
		}
		if !found || t.isCall(i) {
			continue
		}
		rest = t
		rest.Steps = slices.Clone(t.Steps)
		rest.Steps[i] = without.String() + step[len(bare):]
		if rest.dropHeadings(); len(rest.Steps) == 0 {
			rest.Steps = []string{"Open the app"}
		}
		rest.Type, rest.Secrets = typeOf(rest.Steps), append(secretsIn(clauses(rest.Steps)), t.Secrets...)
		return name, rest, true
	}
	return "", t, false
}
