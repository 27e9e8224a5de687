package grammar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Targets that are written as selectors, in words or as Playwright has them. selectortokens.go makes each one token.

// bySelector reads a noun phrase whose head is a selector: [article] [ordinal] selector [noun] [places].
func bySelector(p phrase, anchor bool) (locator.Query, bool) {
	rest, ordinal := p.Skip(article), 0
	if len(rest) > 1 && english.Ordinal(rest[0].Word) != 0 {
		rest, ordinal = rest[1:], english.Ordinal(rest[0].Word)
	}
	if len(rest) == 0 {
		return locator.Query{}, false
	}
	reading, ok := selectorIn(rest[0])
	if !ok {
		return locator.Query{}, false
	}
	reading.Ordinal = cmp.Or(ordinal, reading.Ordinal)
	place := rest[1:].Skip(selectedNouns)
	head := p[:len(p)-len(place)]
	d := locator.Query{Words: head.String(), Alternatives: []locator.Alternative{reading}}
	if reading.Markup.Bare {
		d.Alternatives = append(d.Alternatives, heads(head, anchor)...)
	}
	if len(place) == 0 {
		return d, true
	}
	if after, placed := place.After(prepositions); !placed || len(after) == 0 {
		return locator.Query{}, false
	}
	if d = narrow(d, place); reading.Markup.Bare {
		d = d.Or(name(p), 0)
	}
	return d, true
}

// shownBySelector reads a selector in backquotes, with any count before it, as elements to see. No page shows it as words.
func shownBySelector(p phrase, not bool) []Claim {
	p = p.Skip(article).Drop("element|elements")
	if len(p) == 0 || len(p) > 2 || !p[len(p)-1].Quoted {
		return nil
	}
	reading, ok := selectorIn(p[len(p)-1])
	if !ok || reading.Markup.Bare {
		return nil
	}
	target := locator.Query{Words: p[len(p)-1].Raw, Alternatives: []locator.Alternative{reading}}
	if len(p) == 1 {
		return []Claim{newClaim(step.Shown, target, "", not)}
	} else if _, counted := english.Count(p[0].Word); counted {
		return []Claim{newClaim(step.HasCount, target, p[0].Word, not)}
	}
	return nil
}

// selectorIn reads a token as a selector. Of quotations only those in backquotes can be one, as the value of a variable
// is put in quotes and must stay a name. It gets backquotes only if it has a » in it.
func selectorIn(token english.Token) (locator.Alternative, bool) {
	text := token.Text
	switch {
	case token.Quoted && (token.Raw[0] != '`' || strings.Contains(text, "»")):
		return locator.Alternative{}, false
	case selectorCall().MatchString(text):
		return calledFor(text)
	}
	if intro := selectorIntro().FindStringSubmatch(text); intro != nil {
		argument := english.Read(text[len(intro[0]):]).Literal()
		switch kind := strings.ToLower(intro[1]); {
		case strings.Contains(kind, "test"):
			return markup(page.TestID, argument), argument != ""
		case strings.HasPrefix(kind, "xpath"):
			return markup(page.XPath, argument), argument != ""
		}
		return chained(argument)
	}
	bare := !selectorEngine().MatchString(text)
	if bare && !bareSelector().MatchString(text) {
		return locator.Alternative{}, false
	}
	reading, ok := chained(text)
	reading.Markup.Bare = bare && reading.Markup.Given()
	return reading, ok
}

func markup(syntax page.Syntax, text string) locator.Alternative {
	return locator.Alternative{Markup: locator.Markup{Selector: page.Selector{Syntax: syntax, Text: text}}}
}

// within places one link of a chain in the links before it, if there are any.
func within(inner locator.Alternative, outer *locator.Alternative) *locator.Alternative {
	if outer != nil {
		inner.Relations = append(slices.Clip(inner.Relations), locator.Relation{Position: locator.In, Of: locator.Query{Alternatives: []locator.Alternative{*outer}}})
	}
	return &inner
}

// ordinalOf turns an index from 0, or from the end if negative, into an ordinal.
func ordinalOf(index string) (int, bool) {
	n, err := strconv.Atoi(index)
	if n >= 0 {
		n++
	}
	return n, err == nil
}

var roleSelector = english.Pattern(`^(\w+)(?:\[name=(.+?)[is]?\])?$`)

// chained reads a selector of Playwright's: "#list >> text=Save >> nth=0".
func chained(text string) (locator.Alternative, bool) {
	var chain *locator.Alternative
	for link := range strings.SplitSeq(text, " >> ") {
		link = strings.TrimSpace(link)
		engine, written, _ := strings.Cut(link, "=")
		body := english.Read(written).Literal()
		next := markup(page.CSS, link)
		switch role := roleSelector().FindStringSubmatch(body); {
		case link == "", body == "" && selectorEngine().MatchString(link):
			return locator.Alternative{}, false
		case engine == "nth" && chain != nil:
			var ok bool
			if chain.Ordinal, ok = ordinalOf(body); !ok {
				return locator.Alternative{}, false
			}
			continue
		case engine == "css", engine == "xpath":
			next = markup(page.Syntax(engine), body)
		case engine == "text":
			next = locator.Alternative{Name: body, Quoted: true}
		case engine == "role" && role != nil:
			next = byRole(role[1], english.Read(role[2]).Literal())
		case engine == "id":
			next = markup(page.CSS, "[id="+strconv.Quote(body)+"]")
		case slices.Contains([]string{"testid", "data-testid", "data-test-id", "data-test"}, engine):
			next = markup(page.TestID, body)
		case strings.HasPrefix(strings.TrimLeft(link, "("), "//"):
			next = markup(page.XPath, link)
		}
		chain = within(next, chain)
	}
	return *chain, true
}

var roleKinds = map[string]locator.Kind{
	"button": locator.Button, "link": locator.Link, "textbox": locator.Field, "searchbox": locator.Field, "spinbutton": locator.Field,
	"checkbox": locator.Checkbox, "radio": locator.Radio, "combobox": locator.Dropdown, "option": locator.Option, "tab": locator.Tab,
	"slider": locator.Slider, "heading": locator.Heading, "img": locator.Image, "cell": locator.Cell, "row": locator.Row,
	"dialog": locator.Dialog, "list": locator.List, "table": locator.Table, "navigation": locator.Navigation,
}

func byRole(role, name string) locator.Alternative {
	if roleKinds[role] == "" && name == "" {
		return markup(page.CSS, "[role="+strconv.Quote(role)+"]")
	}
	return locator.Alternative{Name: name, Quoted: name != "", Kind: roleKinds[role]}
}

const scriptString = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`

var (
	oneCall = english.Pattern(`^\.?(\w+)\(\s*(` + scriptString + `|-?\d+)?\s*(?:,\s*\{?\s*name\s*[:=]\s*(` + scriptString + `))?(?:\s*,\s*\{?\s*exact\s*[:=]\s*\w+)?\s*\}?\s*\)`)
	escaped = english.Pattern(`\\(.)`)
)

func unquoted(literal string) string {
	if !strings.HasSuffix(literal, `'`) && !strings.HasSuffix(literal, `"`) {
		return literal
	}
	return escaped().ReplaceAllString(literal[1:len(literal)-1], "$1")
}

// calledFor reads the calls that make a locator in Playwright: page.getByTestId('row').getByRole('button', { name: 'Save' }). Nothing is run.
func calledFor(text string) (locator.Alternative, bool) {
	var chain *locator.Alternative
	for text = strings.TrimPrefix(text, "page"); text != ""; {
		call := oneCall().FindStringSubmatch(text)
		if call == nil {
			return locator.Alternative{}, false
		}
		text = text[len(call[0]):]
		method, argument := strings.ToLower(strings.ReplaceAll(call[1], "_", "")), unquoted(call[2])
		next, ok := locator.Alternative{Name: argument, Quoted: true}, argument != ""
		switch method {
		case "first", "last", "nth":
			ordinal, counted := ordinalOf(cmp.Or(map[string]string{"first": "0", "last": "-1"}[method], argument))
			if !counted || chain == nil {
				return locator.Alternative{}, false
			}
			chain.Ordinal = ordinal
			continue
		case "locator":
			next, ok = chained(argument)
		case "getbytestid":
			next = markup(page.TestID, argument)
		case "getbyrole":
			next = byRole(argument, unquoted(call[3]))
		case "getbytext", "getbylabel", "getbyplaceholder", "getbyalttext", "getbytitle":
		default:
			ok = false
		}
		if !ok {
			return locator.Alternative{}, false
		}
		chain = within(next, chain)
	}
	return *chain, true
}

// AsSelector rewrites words that were read as a name, and look like a selector, so that they are read as one. It is "" for others.
func AsSelector(words string) string {
	p := english.Read(words)
	if len(p) != 1 || !p[0].Quoted && selectorEngine().MatchString(words) {
		return ""
	}
	text := p[0].Text
	if !selectorEngine().MatchString(text) && !oneClass().MatchString(text) && (!p[0].Quoted || !bareSelector().MatchString(text)) {
		return ""
	}
	return "the selector " + strconv.Quote(text)
}

var oneClass = english.Pattern(`^\.[a-zA-Z]\w*$`)
