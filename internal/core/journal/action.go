package journal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// FieldIntent is what some actions in a row are for: to give one field a value.
type FieldIntent struct {
	Verb  step.Verb
	Field *page.Element
	Value string
	// Reached is set once they have.
	Reached bool
}

// Action is one thing done to the page. It is plain data, whichever planner chose it.
type Action struct {
	Verb step.Verb `json:"action"`
	// Element is the target's number in the snapshot, and 0 without a target.
	Element int `json:"element_id,omitempty"`
	// Target names that element for people: button "Save".
	Target string `json:"target,omitempty"`
	// Hint tells a model which control it was, if that has no name: <icon trash>.
	Hint string `json:"hint,omitempty"`
	// Row holds the words of the row that the target is in, if it is in one.
	Row string `json:"row,omitempty"`
	// Locator is for tools that would find it again, and Onto the same for Destination.
	Locator *locator.Selector `json:"locator,omitempty"`
	Onto    *locator.Selector `json:"onto,omitempty"`
	// Claim is what an Assert checked, if the task asked for that.
	Claim *step.Assertion `json:"claim,omitempty"`
	// HTTP is what a verb that is step.Networking sends or answers, and Kept what a Read takes from the reply.
	HTTP *step.HTTP `json:"http,omitempty"`
	Kept *Kept      `json:"kept,omitempty"`
	// At stands in for a target where the page has no element for it, and To for the destination of a drag.
	At *Point `json:"at,omitempty"`
	To *Point `json:"to,omitempty"`
	// Phrase narrows the target to some words of its text.
	Phrase      string `json:"phrase,omitempty"`
	Value       string `json:"value,omitempty"`
	Destination int    `json:"destination_id,omitempty"`
	// Expect holds words that the page should show afterwards.
	Expect string `json:"expect,omitempty"`
	// Upcoming is what the task's next checks assert. An error that they look for is no failure.
	// It is a pointer so that actions can be compared.
	Upcoming *[]step.Assertion `json:"-"`
	// CheckFollows says that the task goes on to a check, which may settle the action if it is unconfirmed.
	CheckFollows bool `json:"-"`
	// AllowNoOp says that the action is only to make sure, and so need have no effect.
	AllowNoOp bool `json:"-"`
	// Settled marks an Assert that stands for an action which was not needed, as its field had the value already.
	Settled bool `json:"-"`
	// Commits says that the planner knows the action to save, send or delete something.
	Commits bool `json:"-"`
	// Varies says that the planner worked it out from what the page shows today, and Aside that it only clears the way.
	Varies, Aside bool         `json:"-"`
	FieldIntent   *FieldIntent `json:"-"`
	// By is Model or Memory for an action that a model chose, now or for a plan. It is empty for the user's own.
	By Source `json:"-"`
	// FromPage says that the address to go to was read from a page, so that it is guarded like one that a model chose.
	FromPage bool `json:"-"`
	// Paging says that it only gets to a list or along it, for a step that reads the list or goes through it.
	Paging bool `json:"paging,omitempty"`
	// Secret names the secret that it types, if that has a name.
	Secret string `json:"secret,omitempty"`
	// Reason says, in plain words, why the action is taken.
	Reason string `json:"description,omitempty"`
}

// Kept is a part of a reply, and the variable that it goes into.
type Kept struct {
	Part step.ReplyPart `json:"part"`
	Name string         `json:"name"`
}

// Point is a place in the viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x" yaml:"x"`
	Y float64 `json:"y" yaml:"y"`
}

func (p Point) String() string { return fmt.Sprintf("%.0f,%.0f", p.X, p.Y) }

// String says what an action does: fill textbox "Name" with "Apollo".
func (a Action) String() string { return a.Describe(60) }

// Describe is String with a value of up to so many characters.
func (a Action) Describe(longest int) string {
	verb, value := strings.ReplaceAll(string(a.Verb), "_", " "), ""
	if a.Value != "" {
		value = strconv.Quote(page.Shorten(a.Value, longest))
	}
	target := a.Target
	if a.Phrase != "" {
		target = strings.TrimSuffix(strconv.Quote(a.Phrase)+" in "+a.Target, " in ")
	}
	if a.At != nil {
		target = strings.TrimPrefix(target+" at "+a.At.String(), " ")
	}
	if a.To != nil {
		target += " to " + a.To.String()
	}
	if a.Verb.Is(step.Unquoted) {
		value = a.Value
	}
	switch preposition := step.SpecOf(a.Verb).Preposition; {
	case a.Verb == step.PointAt:
		return strings.TrimSuffix("stop before the "+a.Value+" on "+target, " on ")
	case value == "" || target == "":
		return strings.TrimSpace(verb + " " + target + value)
	case a.Verb == step.Choose && strings.HasSuffix(target, value):
		return verb + " " + target // the target is the option itself
	case a.Modifier().Key() != "", a.Modifier() == step.ToDownload:
		return verb + " " + target + " " + a.Value
	case preposition != "":
		return verb + " " + target + " " + preposition + " " + value
	}
	return verb + " " + value + " in " + target
}

// Hinted returns the action with its hint as part of its target, which is how a model saw that in the outline.
func (a Action) Hinted() Action {
	a.Target = strings.TrimSpace(a.Target + " " + a.Hint)
	return a
}

// Modifier says how a click is made. It is empty for a plain click, and for any other action.
func (a Action) Modifier() step.Modifier {
	if m := step.Modifier(a.Value); a.Verb == step.Click && m.Known() {
		return m
	}
	return ""
}

// CheckResult is the outcome of one of the six checks.
type CheckResult struct {
	Check  string  `json:"check"`
	Passed bool    `json:"passed"`
	Weight float64 `json:"weight"`
	Detail string  `json:"detail,omitempty"`
}

// Outcome is how an action ended.
type Outcome string

// An unconfirmed action may have taken effect, and nothing shows whether it did.
const (
	Confirmed   Outcome = "confirmed"
	Refused     Outcome = "refused"
	Unconfirmed Outcome = "unconfirmed"
)

// Verdict is what the checks made of an action.
type Verdict struct {
	// Success says that the run may go on. It does so after a refusal that the task looks for, and to a check that may settle an unconfirmed action.
	Success bool    `json:"success"`
	Outcome Outcome `json:"outcome,omitempty"`
	// Evidence is what the outcome rests on: "the server accepted POST /projects".
	Evidence   string        `json:"evidence,omitempty"`
	Confidence float64       `json:"confidence"`
	Checks     []CheckResult `json:"checks,omitempty"`
	Error      string        `json:"error,omitempty"`
}
