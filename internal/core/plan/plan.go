// Package plan is what errand remembers of a step: plain data, for the store, for flows and for people.
package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
)

// Version is that of a stored plan's JSON.
const Version = 1

// Plan is the verified actions of one step, on one kind of page.
type Plan struct {
	Version int `json:"version" yaml:"-"`
	// ID names this plan, and Key all those of its step on its Site, which is a host and port.
	ID   string `json:"id" yaml:"-"`
	Key  string `json:"key" yaml:"-"`
	Site string `json:"site" yaml:"-"`
	// Step is its text, with {{1}} and so on for the Params.
	Step   string  `json:"step" yaml:"step"`
	Params []Param `json:"slots,omitempty" yaml:"slots,omitempty,flow"`
	// Page is the kind of page that it starts on.
	Page string `json:"page" yaml:"page"`
	// About holds the names and numbers of the step that this page had in its title or heading.
	About []string `json:"about,omitempty" yaml:"about,omitempty,flow"`
	// Source is who worked it out. The rules read their step anew each time, and their plan only says which elements it meant.
	Source journal.Source `json:"source" yaml:"source"`
	// App and Type are what a model called the task, and Goals the sub-goals that it split off.
	App   string   `json:"app,omitempty" yaml:"app,omitempty"`
	Type  string   `json:"task_type,omitempty" yaml:"task_type,omitempty"`
	Goals []string `json:"goals,omitempty" yaml:"goals,omitempty"`
	// Choice makes it the record of a suggestion that a person picked. Its one action then says which element that meant.
	Choice  *Choice  `json:"choice,omitempty" yaml:"choice,omitempty"`
	Actions []Action `json:"actions" yaml:"actions"`
	// Steps are written ones, such as a loop, that come after the actions.
	Steps string `json:"steps,omitempty" yaml:"steps,omitempty"`
	// ExpectText is the words on the page that showed the goal reached.
	ExpectText string `json:"proof,omitempty" yaml:"proof,omitempty"`
	// InField says that a field's value showed them.
	InField bool    `json:"in_field,omitempty" yaml:"in_field,omitempty"`
	Answer  *Answer `json:"answer,omitempty" yaml:"answer,omitempty,flow"`
	// ContextHash is a digest of the page and the task that its texts were written for, or its choice was made for.
	ContextHash string `json:"occasion,omitempty" yaml:"occasion,omitempty"`
	// FormPending says that it leaves a form for a later step to submit.
	FormPending bool `json:"unsent,omitempty" yaml:"unsent,omitempty"`
	// Written says a model's plan as steps: one for each action, and then one for any proof. It is nil if some cannot be said.
	Written []WrittenStep `json:"written,omitempty" yaml:"-"`

	Learned time.Time `json:"learned" yaml:"-"`
	// Uses counts the runs that it has served since.
	Uses int `json:"uses" yaml:"-"`
}

// WrittenStep is a step that the rules can read, with {{1}} and so on for its plan's Params.
type WrittenStep struct {
	Text string `json:"text"`
	// Page is the kind of page that it starts on.
	Page string `json:"page,omitempty"`
}

// Param is a value of the step, as it was when the plan was learned. A secret has no Value.
type Param struct {
	// Name is that of the field that it went into, if any.
	Name   string `json:"name,omitempty" yaml:"name,omitempty"`
	Value  string `json:"value,omitempty" yaml:"value,omitempty"`
	Secret bool   `json:"secret,omitempty" yaml:"secret,omitempty"`
}

// Choice is the step that is done in place of a clause which the page does not settle.
type Choice struct {
	Clause string `json:"clause" yaml:"clause"`
	Step   string `json:"step" yaml:"step"`
}

// Action is one action, or all the actions that give one field its value.
type Action struct {
	Verb step.Verb `json:"action" yaml:"do"`
	// Description is how a written step named the target.
	Description string               `json:"said,omitempty" yaml:"said,omitempty"`
	Target      *locator.Fingerprint `json:"target,omitempty" yaml:"target,omitempty,flow"`
	Onto        *locator.Fingerprint `json:"onto,omitempty" yaml:"onto,omitempty,flow"`
	// At and To are places on a canvas, from its top left corner.
	At     *journal.Point `json:"at,omitempty" yaml:"at,omitempty,flow"`
	To     *journal.Point `json:"to,omitempty" yaml:"to,omitempty,flow"`
	Phrase string         `json:"phrase,omitempty" yaml:"phrase,omitempty"`
	Value  string         `json:"value,omitempty" yaml:"value,omitempty"`
	// Space is how an address writes the spaces of a value.
	Space string `json:"space,omitempty" yaml:"space,omitempty"`
	// SourceHash is a digest of the content that a model's text took the place of. Other content needs other text.
	SourceHash string `json:"over,omitempty" yaml:"over,omitempty"`
	// Among is a digest of the list that a model picked the target from. Another list needs another pick.
	Among     string    `json:"among,omitempty" yaml:"among,omitempty"`
	DependsOn DependsOn `json:"varies,omitempty" yaml:"varies,omitempty"`
	// Optional says that it only closes something which may not be there.
	Optional bool     `json:"optional,omitempty" yaml:"optional,omitempty"`
	Effects  []Effect `json:"effects,omitempty" yaml:"effects,omitempty,flow"`
	// Goal counts the plan's Goals from 0.
	Goal   int    `json:"goal,omitempty" yaml:"goal,omitempty"`
	Reason string `json:"description,omitempty" yaml:"why,omitempty"`
}

// DependsOn says when an action cannot simply be repeated.
type DependsOn string

// An action that varies takes a model, for another task or each time.
const (
	OnGeneratedText DependsOn = "written"     // a model wrote its text, for these values
	OnParams        DependsOn = "with_values" // a model chose its target, for these values
	OnPage          DependsOn = "with_page"   // a model worked it out from what the page showed that day
)

// Effect is something that followed an action.
type Effect string

// Sends and Leaves must follow again. A target that TogglesLabel into another, as Follow does, is never looked for under a new name.
const (
	Sends        Effect = "sends"
	Leaves       Effect = "leaves_page"
	TogglesLabel Effect = "turns"
)

// Answer says where the page has the answer: in a table, or between some words. With neither, it takes reasoning.
type Answer struct {
	Row    string `json:"row,omitempty" yaml:"row,omitempty"`
	Column string `json:"column,omitempty" yaml:"column,omitempty"`
	// RowColumn is the column that has Row, as the same name under another heading means another thing. Also is a second cell that the row must have.
	RowColumn string `json:"row_column,omitempty" yaml:"row_column,omitempty"`
	Also      string `json:"also,omitempty" yaml:"also,omitempty"`
	Before    string `json:"before,omitempty" yaml:"before,omitempty"`
	After     string `json:"after,omitempty" yaml:"after,omitempty"`
	// Numeric says that it has a number in it, so that words without one are not it.
	Numeric bool `json:"figure,omitempty" yaml:"figure,omitempty"`
}

// KeyOf is the key of a step's plans on a site.
func KeyOf(site, step string) string { return Digest(site + "|STEP|" + step) }

// Digest is the SHA-256 of a text, in hexadecimal.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// On returns the plan as one of a site's. Plans that would serve in the same case get the same ID, so that the later replaces the earlier.
func (p Plan) On(site string) Plan {
	p.Version, p.Site, p.Key = Version, site, KeyOf(site, p.Step)
	circumstances := []string{p.Key, p.Page, fmt.Sprint(p.FormPending)}
	if p.Choice != nil {
		circumstances = append(circumstances, p.Choice.Clause, p.ContextHash)
	} else if first := p.First(); first != nil && p.Source == journal.Rules {
		circumstances = append(circumstances, first.Section)
	}
	if p.Steps != "" || slices.ContainsFunc(p.Actions, func(m Action) bool { return m.DependsOn == OnGeneratedText || m.DependsOn == OnParams }) {
		circumstances = append(append(circumstances, p.ContextHash), p.Values()...)
	}
	p.ID = Digest(strings.Join(circumstances, "\n"))[:12]
	return p
}

// Values are those that the plan was learned with.
func (p Plan) Values() template.Values {
	values := make(template.Values, len(p.Params))
	for i, s := range p.Params {
		values[i] = s.Value
	}
	return values
}

// First is the first target that the plan needs, or nil.
func (p Plan) First() *locator.Fingerprint {
	for _, m := range p.Actions {
		if !m.Optional {
			return m.Target
		}
	}
	return nil
}

// Has reports whether an effect followed the action.
func (m Action) Has(effect Effect) bool { return slices.Contains(m.Effects, effect) }

// With returns the action with its parameters filled.
func (m Action) With(values template.Values) Action {
	m.Description, m.Phrase, m.Value, m.Reason = values.Fill(m.Description), values.Fill(m.Phrase), values.Fill(m.Value), values.Fill(m.Reason)
	for _, f := range []**locator.Fingerprint{&m.Target, &m.Onto} {
		if *f != nil {
			*f = new((*f).Rewrite(values.Fill, values.Fill))
		}
	}
	return m
}

// String says what the action does: set textbox "Title" to "{{1}}".
func (m Action) String() string {
	action := journal.Action{Verb: m.Verb, Phrase: m.Phrase, Value: m.Value, At: m.At, To: m.To}
	if m.Target != nil {
		action.Target = m.Target.String()
	}
	return action.String()
}
