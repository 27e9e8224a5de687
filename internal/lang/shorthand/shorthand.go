// Package shorthand reads a short sentence as one action of a coding agent, so that a shell command needs no JSON.
//
// It is not the grammar of written steps, which leaves a sentence's readings for the page to settle. An agent has seen
// the page, and says exactly what it wants. So a sentence has one reading here, or it is refused.
package shorthand

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Action has the members that docs/mcp.md describes.
type Action struct {
	Do      string `json:"do"`
	Element int    `json:"element,omitempty"`
	Target  string `json:"target,omitempty"`
	Value   string `json:"value,omitempty"`
	Text    string `json:"text,omitempty"`
	To      int    `json:"to,omitempty"`
}

// A wording has literal words, with | between alternatives, and slots in capitals.
type wording struct{ pattern, do, value string }

// The slots. A target is [12] or words for an element, and a number only [12]. A value needs quotation marks if it
// could be taken for more, a word if it has a space, and a text always.
const target, number, value, word, text = "TARGET", "NUMBER", "VALUE", "WORD", "TEXT"

var wordings = []wording{
	{pattern: "click TARGET", do: "click"},
	{pattern: "double-click TARGET", do: "double_click"},
	{pattern: "right-click TARGET", do: "right_click"},
	{pattern: "hover TARGET", do: "hover"},
	{pattern: "drag TARGET onto|to NUMBER", do: "drag"},
	{pattern: "drag TARGET before NUMBER", do: "drag", value: "before"},
	{pattern: "drag TARGET after NUMBER", do: "drag", value: "after"},
	{pattern: "set TARGET to VALUE", do: "set"},
	{pattern: "fill TARGET with VALUE", do: "set"},
	{pattern: "choose|select VALUE from|in TARGET", do: "set"},
	{pattern: "deselect VALUE from|in TARGET", do: "unset"},
	{pattern: "check TARGET", do: "set", value: "on"},
	{pattern: "uncheck TARGET", do: "set", value: "off"},
	{pattern: "clear TARGET", do: "set"},
	{pattern: "type VALUE into|in TARGET", do: "type"},
	{pattern: "type WORD", do: "type"},
	{pattern: "append VALUE to TARGET", do: "append"},
	{pattern: "replace TEXT with VALUE in TARGET", do: "replace"},
	{pattern: "press WORD", do: "press"},
	{pattern: "upload VALUE to|into TARGET", do: "upload"},
	{pattern: "scroll WORD", do: "scroll"},
	{pattern: "scroll to TARGET", do: "scroll"},
	{pattern: "go|navigate to WORD", do: "navigate"},
	{pattern: "go back", do: "back"},
	{pattern: "switch to tab WORD", do: "switch_tab"},
	{pattern: "close the tab", do: "close_tab"},
	{pattern: "accept the dialog", do: "accept_dialog"},
	{pattern: "accept the dialog with VALUE", do: "accept_dialog"},
	{pattern: "dismiss the dialog", do: "dismiss_dialog"},
	// These two are how a reply names them.
	{pattern: "accept_dialog", do: "accept_dialog"},
	{pattern: "dismiss_dialog", do: "dismiss_dialog"},
	{pattern: "wait for TEXT", do: "wait"},
	{pattern: "wait WORD seconds|second", do: "wait"},
}

var alternatives = regexp.MustCompile(`\|\S+`)

func (w wording) String() string {
	shown := strings.NewReplacer(number, "[N]", word, value, text, `"TEXT"`).Replace(alternatives.ReplaceAllString(w.pattern, ""))
	return strings.ToUpper(shown[:1]) + shown[1:]
}

// Wordings lists the sentences that can be read, for a help text.
func Wordings() (all []string) {
	for _, w := range wordings {
		if w.pattern != w.do || !strings.Contains(w.do, "_") {
			all = append(all, w.String())
		}
	}
	return all
}

// Read returns the action that a sentence says. Its errors do not repeat the sentence, which may hold a password.
func Read(sentence string) (Action, error) {
	tokens := split(sentence)
	var readings []reading
	var near []string
	for _, w := range wordings {
		pattern := strings.Fields(w.pattern)
		if len(tokens) > 0 && tokens[0].is(pattern[0]) {
			near = append(near, w.String())
		}
		for _, slots := range match(pattern, tokens) {
			readings = append(readings, reading{w, slots})
		}
	}
	switch {
	case len(readings) == 1:
		return readings[0].action(sentence)
	case len(readings) > 1:
		return Action{}, fmt.Errorf("it can be read in %d ways; put the value and the target's name in quotation marks", len(readings))
	case near != nil:
		return Action{}, fmt.Errorf("it does not fit %s; give each action as one argument, with its value in quotation marks", strings.Join(near, " or "))
	}
	return Action{}, errNoVerb
}

// reading is one way in which a sentence fits a wording.
type reading struct {
	wording
	slots map[string][]token
}

// match returns every way to give the tokens to the pattern's words and slots.
func match(pattern []string, tokens []token) (ways []map[string][]token) {
	if len(pattern) == 0 && len(tokens) == 0 {
		return []map[string][]token{{}}
	} else if len(pattern) == 0 || len(tokens) == 0 {
		return nil
	}
	slot, longest := pattern[0], 1
	switch {
	case slot == target || slot == value:
		longest = len(tokens)
	case slot == text && tokens[0].quoted, slot == number && tokens[0].element() > 0, slot == word, tokens[0].is(slot):
	default:
		return nil
	}
	for length := 1; length <= longest; length++ {
		for _, way := range match(pattern[1:], tokens[length:]) {
			way[slot] = tokens[:length]
			ways = append(ways, way)
		}
	}
	return ways
}

func (r reading) action(sentence string) (a Action, err error) {
	a = Action{Do: r.do, Value: r.value}
	if to := r.slots[number]; to != nil {
		a.To = to[0].element()
	}
	if quoted := r.slots[text]; quoted != nil {
		a.Text = quoted[0].text
	}
	if words := slices.Concat(r.slots[value], r.slots[word]); len(words) == 1 && words[0].quoted {
		a.Value = words[0].text
	} else if len(words) > 0 {
		if a.Value = span(sentence, words); strings.Contains(a.Value, "\n") || slices.ContainsFunc(words, token.mayEndClause) {
			return a, errLongValue
		}
	}
	if words := r.slots[target]; words != nil {
		a.Element, a.Target, err = aim(sentence, words)
	}
	if edge := strings.TrimPrefix(strings.ToLower(a.Target), "the "); a.Do == "scroll" && (edge == "top" || edge == "bottom") {
		a.Target, a.Value = "", edge
	}
	return a, err
}

// aim returns an element's number, or else the words for it.
func aim(sentence string, words []token) (element int, description string, err error) {
	if len(words) > 1 && words[0].is("on|over|in") {
		words = words[1:]
	}
	description = strings.TrimSuffix(span(sentence, words), ".")
	_, notNumber := strconv.Atoi(description)
	switch {
	case len(words) == 1 && words[0].element() > 0:
		return words[0].element(), "", nil
	case notNumber == nil:
		return 0, "", fmt.Errorf(`write [%s] for the element with that number, or "%[1]s" for one with that name`, description)
	case words[0].is("that|whether"):
		return 0, "", errNoVerb
	case description == "", slices.ContainsFunc(words, func(t token) bool { return t.element() > 0 || t.is("then") }):
		return 0, "", errLongTarget
	}
	return 0, description, nil
}

var (
	errNoVerb     = errors.New(`it is not one of the actions, which begin as "Click Save", "Set Name to Ada" and "Press Enter" do`)
	errLongValue  = errors.New("it is not clear where its value ends; put that in quotation marks, and give each action as one argument")
	errLongTarget = errors.New("its target must be either a [number] or words; give each action as one argument")
)
