package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// reply is the model's answer in one turn. The first of a goal also reads it into sub-goals.
type reply struct {
	Reason  loose      `json:"reason"`
	App     loose      `json:"app"`
	Type    loose      `json:"task_type"`
	Goals   []subGoal  `json:"goals"`
	Actions []toolCall `json:"actions"`
}

// toolCall is an action as the model asks for it. It is one flat shape for all actions, which every provider's schemas can say.
type toolCall struct {
	Do   string `json:"do"`
	Goal number `json:"goal"`
	Why  loose  `json:"why"`

	Element number  `json:"element"`
	Target  loose   `json:"target"`
	X       *number `json:"x"`
	Y       *number `json:"y"`
	To      number  `json:"to"`
	ToX     *number `json:"to_x"`
	ToY     *number `json:"to_y"`

	Value loose `json:"value"`
	Text  loose `json:"text"`
	Data  loose `json:"data"`

	Commits bool `json:"commits"`
	Again   bool `json:"again"`
	Varies  bool `json:"varies"`
}

// onPoint reports whether the tool call is aimed at coordinates. Some models fill in every field, the unused with zeros.
func (o toolCall) onPoint() bool {
	return o.Element == 0 && o.Target == "" && o.X != nil && o.Y != nil && (*o.X != 0 || *o.Y != 0)
}

func (o toolCall) aimed() bool { return o.Element != 0 || o.Target != "" || o.onPoint() }

func (o toolCall) String() string {
	words := []string{o.Do}
	if o.Element != 0 {
		words = append(words, fmt.Sprintf("[%.0f]", o.Element))
	} else if o.onPoint() {
		words = append(words, fmt.Sprintf("at %.0f,%.0f", *o.X, *o.Y))
	}
	for _, text := range []loose{o.Target, o.Text, o.Value} {
		if text != "" {
			words = append(words, fmt.Sprintf("%.60q", text))
		}
	}
	return strings.Join(words, " ")
}

// on is String with the element's name as well, since its number means nothing once that page is gone.
func (o toolCall) on(s *page.Snapshot) string {
	e, label := s.Element(int(o.Element)), fmt.Sprintf("[%.0f]", o.Element)
	if e == nil {
		return o.String()
	}
	return strings.Replace(o.String(), label, label+" "+e.Hinted(), 1)
}

// loose is text that a model may also send as a number, a boolean or an object.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	*l = loose(text)
	return nil
}

// number is one that a model may also send in quotes or brackets: "[12]".
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	digits := strings.Trim(string(data), `"[]# `)
	if digits == "" || digits == "null" {
		return nil
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || !(value >= -1e9 && value <= 1e9) {
		return fmt.Errorf("%.40s is no number; to name an element in words, use target", data)
	}
	*n = number(value)
	return nil
}

const (
	mostGoals   = 12
	mostActions = 30
)

// readReply says what is wrong with an answer in words that let the model put it right.
func readReply(answer json.RawMessage, first bool) (r reply, err error) {
	if err := checkNesting(answer); err != nil {
		return r, fmt.Errorf("it %w", err)
	}
	if err := json.Unmarshal(answer, &r); err != nil {
		return r, fmt.Errorf("it does not fit the schema: %w", err)
	}
	switch {
	case first && (len(r.Goals) == 0 || len(r.Goals) > mostGoals):
		return r, fmt.Errorf("the first reply needs 1 to %d goals", mostGoals)
	case len(r.Actions) == 0 || len(r.Actions) > mostActions:
		return r, fmt.Errorf("a reply needs 1 to %d actions", mostActions)
	}
	for _, goal := range r.Goals {
		if first && strings.TrimSpace(string(goal.Text)) == "" {
			return r, errors.New("each goal needs its text")
		}
	}
	for i := range r.Actions {
		o := &r.Actions[i]
		o.Do = strings.ToLower(strings.TrimSpace(o.Do))
		if err := o.check(); err != nil {
			return r, fmt.Errorf("action %d: %w", i+1, err)
		}
	}
	return r, nil
}

func (o toolCall) check() error {
	switch t := o.tool(); {
	case t.Tool.Name == "":
		return fmt.Errorf("there is no action %q; use one of %s", o.Do, strings.Join(toolNames(), ", "))
	case t.Wants(step.Target|step.NamedTarget) && (!o.aimed() || o.onPoint() && !t.Wants(step.OrPoint)):
		return fmt.Errorf("%s needs element or target", o.Do)
	case t.Wants(step.Value) && o.Value == "":
		return fmt.Errorf("%s needs value", o.Do)
	case t.Wants(step.Phrase) && o.Text == "":
		return fmt.Errorf("%s needs text", o.Do)
	}
	return nil
}
