package devtools

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/describe"
)

// selectors are several ways to find one element.
type selectors []chain

// chain leads from an element's ancestors to the element.
type chain []string

// UnmarshalJSON also reads a lone selector.
func (c *chain) UnmarshalJSON(data []byte) error {
	var lone string
	if json.Unmarshal(data, &lone) == nil {
		*c = chain{lone}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(c))
}

// The prefixes of a selector. One without any is CSS.
const (
	aria   = "aria/"
	text   = "text/"
	xpath  = "xpath/"
	pierce = "pierce/"
	css    = ""
)

func prefixOf(selector string) string {
	for _, prefix := range []string{aria, text, xpath, pierce} {
		if strings.HasPrefix(selector, prefix) {
			return prefix
		}
	}
	return css
}

// of returns the first chain that is all of one kind, without its prefixes.
func (s selectors) of(prefix string) (links []string) {
	for _, c := range s {
		if len(c) > 0 && !slices.ContainsFunc(c, func(link string) bool { return prefixOf(link) != prefix || link == prefix }) {
			for _, link := range c {
				links = append(links, link[len(prefix):])
			}
			break
		}
	}
	return links
}

// sameAs reports whether both are for one element. A field's text is its value, and its name may follow that, so markup decides where there is any.
func (s selectors) sameAs(other selectors) bool {
	named, otherNamed := s.of(aria), other.of(aria)
	for _, prefix := range []string{xpath, css, pierce} {
		if own, others := s.of(prefix), other.of(prefix); own != nil && others != nil {
			return slices.Equal(own, others) && (named == nil || otherNamed == nil || slices.Equal(named, otherNamed))
		}
	}
	return named != nil && slices.Equal(named, otherNamed)
}

var ariaSelector = regexp.MustCompile(`(?s)^(.*?)(?:\[role=["'](\w*)["']\])?$`)

// nameAndRole takes apart `Save[role="button"]`. An icon font's signs are no part of a name.
func nameAndRole(link string) (name, role string) {
	parts := ariaSelector.FindStringSubmatch(link)
	name = strings.Join(strings.FieldsFunc(parts[1], func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Co, unicode.Cc) }), " ")
	return strings.TrimRight(name, " :*"), parts[2]
}

// A click on a control is recorded as one on whichever of these was under the pointer.
var decorations = []string{"generic", "image", "img", "none", "paragraph", "strong", "emphasis", "code", "time", "mark", "heading"}

var places = map[string]string{
	"dialog": "dialog", "alertdialog": "dialog", "menu": "menu", "navigation": "navigation", "banner": "header", "contentinfo": "footer",
	"complementary": "sidebar", "toolbar": "toolbar", "form": "form", "table": "table",
}

// byName words an accessible name, with the role and the place that the Recorder needed to tell it apart.
func (s selectors) byName() string {
	links := s.of(aria)
	for len(links) > 0 {
		if name, role := nameAndRole(links[len(links)-1]); name != "" || !slices.Contains(decorations, role) {
			break
		}
		links = links[:len(links)-1]
	}
	if len(links) == 0 {
		return ""
	}
	name, role := nameAndRole(links[len(links)-1])
	words := quoted(name)
	switch noun := describe.Noun(role); {
	case words == "", len(links) < len(s.of(aria)) && role != "" && noun == "":
		return "" // what was clicked is some part of a larger thing
	case noun != "":
		words = "the " + words + " " + noun
	}
	for _, link := range slices.Backward(links[:len(links)-1]) {
		switch name, role := nameAndRole(link); {
		case places[role] != "" && name == "":
			return words + " in the " + places[role]
		case quoted(name) != "" && role == "row":
			return words + " in the " + quoted(name) + " row"
		case quoted(name) != "":
			return words + " in " + quoted(name)
		case role != "main":
			return "" // only the markup says where
		}
	}
	return words
}

// The Recorder cuts a text that is longer than this, at the end of a word.
const shortestCut = 12

func (s selectors) byText() string {
	links := s.of(text)
	if len(links) != 1 {
		return ""
	}
	words := quoted(strings.Join(strings.Fields(links[0]), " "))
	if words != "" && len(utf16.Encode([]rune(links[0]))) >= shortestCut {
		return "the element containing " + words
	}
	return words
}

func quoted(name string) string {
	if !strings.ContainsFunc(name, english.IsWordy) {
		return ""
	}
	return describe.Quote(name)
}

var testID = regexp.MustCompile(`^\[data-test(?:-?id)?=['"]?([\w.: -]+)['"]?\]$`)

// byMarkup lists the ways to give the selectors themselves. Errand's CSS goes into shadow roots by itself.
func (s selectors) byMarkup() (targets []string) {
	for _, links := range [][]string{s.of(css), s.of(pierce)} {
		if links == nil {
			continue
		}
		if id := testID.FindStringSubmatch(links[len(links)-1]); id != nil && len(links) == 1 {
			targets = append(targets, "test id "+describe.Quote(id[1]))
		}
		targets = append(targets, "`css="+strings.Join(links, " >> ")+"`")
	}
	if links := s.of(xpath); len(links) == 1 {
		targets = append(targets, "`xpath="+links[0]+"`")
	}
	return slices.DeleteFunc(targets, func(target string) bool { return !english.Read(target).Skip("test id").IsQuotation() })
}

// fieldName is what the selectors say of a field. The markup around it counts only for one that has no label.
func (s selectors) fieldName() (label, markup string) {
	if links := s.of(aria); links != nil {
		label, _ = nameAndRole(links[len(links)-1])
	}
	for prefix, separator := range map[string]string{css: " ", pierce: " ", xpath: "/"} {
		path := strings.Join(s.of(prefix), separator)
		if label != "" {
			path = path[strings.LastIndex(path, separator)+1:]
		}
		markup += " " + path
	}
	return label, markup
}
