package task

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// A row's empty cell leaves its field alone, whereas "" in a task clears it. So a step has the cell in quotation marks of its own.

const (
	blankOpener, blankCloser = "«", "»"
	// Blank stands for an empty cell while a step is read. An invisible character keeps it apart from any real value.
	Blank = "(empty\u2063)"
)

// ParseRow is Parse for a row of a table. It refuses an empty cell without which a step would name another thing, or more things.
// Planned reports whether a model's plan does a step, whatever the grammar makes of it. The plan then answers for the cell.
func (s Script) ParseRow(vars map[string]string, planned func(step string) bool) (Task, error) {
	marked, hasEmpty := maps.Clone(vars), false
	for _, name := range namesIn(s.written()) {
		if value, given := Lookup(vars, name); !given || strings.TrimSpace(value) != "" {
			continue
		}
		if err := s.checkEmpty(vars, name, planned); err != nil {
			return Task{}, err
		}
		marked[name], hasEmpty = Blank, true
	}
	t, err := s.Parse(vars)
	if err != nil || !hasEmpty {
		return t, err
	}
	withBlanks, err := s.Parse(marked)
	t.Steps = withBlanks.Steps
	for i, step := range t.Steps {
		t.Steps[i] = requote(step, func(token english.Token) string {
			switch rest := strings.ReplaceAll(token.Text, Blank, ""); {
			case rest == token.Text:
				return token.Raw
			case strings.TrimSpace(rest) == "":
				return blankOpener + rest + blankCloser
			default:
				return quote(rest)
			}
		})
	}
	return t, err
}

// MarkBlanks puts [Blank] in for each empty cell of a step.
func MarkBlanks(step string) string {
	if !strings.Contains(step, blankOpener) {
		return step
	}
	return requote(step, func(token english.Token) string {
		if token.Quoted && strings.HasPrefix(token.Raw, blankOpener) && strings.TrimSpace(token.Text) == "" {
			return quote(Blank)
		}
		return token.Raw
	})
}

// HasBlank reports whether a step has an empty cell.
func HasBlank(step string) bool { return strings.Contains(MarkBlanks(step), Blank) }

func requote(step string, raw func(english.Token) string) string {
	tokens := english.Read(step)
	for i, token := range tokens {
		tokens[i].Raw = raw(token)
	}
	return tokens.String()
}

// stepsUsing returns the steps that have a variable, with Blank in its place.
func (s Script) stepsUsing(vars map[string]string, name string) (steps []string, inAddress bool) {
	marked := map[string]string{}
	for _, other := range s.Variables() {
		if marked[other], _ = Lookup(vars, other); strings.TrimSpace(marked[other]) == "" {
			marked[other] = "x"
		}
	}
	marked[name] = Blank
	t, _ := s.Parse(marked) // the task's own Parse tells
	for i, step := range t.Steps {
		if strings.Contains(step, Blank) && !t.isCall(i) {
			steps = append(steps, step)
		}
	}
	return steps, strings.Contains(t.URL, Blank)
}

func (s Script) checkEmpty(vars map[string]string, name string, planned func(string) bool) error {
	const advice = "fill it in, or take the row out"
	steps, inAddress := s.stepsUsing(vars, name)
	if inAddress {
		return fmt.Errorf("the cell for {{%s}} is empty, and the address to start at needs it; %s", name, advice)
	}
	isGoal := func(step string) bool { return grammar.IsGoal(step) || planned(step) }
	// A check of the cell is void only if a field is left alone for it.
	entered := slices.ContainsFunc(steps, func(step string) bool { return isGoal(step) || hasCommand(step, entersBlank) })
	for _, step := range steps {
		if readings, _ := grammar.Parse(step); !isGoal(step) && (!entered || len(AllowingBlank(readings)) == 0) {
			return fmt.Errorf("the cell for {{%s}} is empty, and the step `%s` needs it to say what is meant; %s", name, strings.ReplaceAll(step, quote(Blank), "{{"+name+"}}"), advice)
		}
	}
	return nil
}

func hasCommand(step string, test func(grammar.Command) bool) (found bool) {
	readings, _ := grammar.Parse(step)
	grammar.Walk(readings, func(c grammar.Command) { found = found || test(c) })
	return found
}

var entering = []grammar.Intent{grammar.Type, grammar.Set, grammar.Choose, grammar.Unchoose, grammar.Append, grammar.Upload}

func entersBlank(c grammar.Command) bool {
	return (slices.Contains(entering, c.Intent) || isPartOfName(c)) && slices.ContainsFunc(slices.Concat(c.Values, []string{c.Value}), holdsBlank)
}

// isPartOfName reports whether a new thing has more to its name than a cell.
func isPartOfName(c grammar.Command) bool { return c.Intent == grammar.Create && c.Value != Blank }

func holdsBlank(text string) bool { return strings.Contains(text, Blank) }

// AllowingBlank returns the readings in which Blank is only ever a value to enter or to check, and so can be left out.
func AllowingBlank(readings []grammar.Parsed) []grammar.Parsed {
	known := map[*grammar.Parsed][]grammar.Parsed{}
	var allowing func([]grammar.Parsed) []grammar.Parsed
	allowing = func(readings []grammar.Parsed) (kept []grammar.Parsed) {
		if len(readings) == 0 {
			return nil
		}
		if kept, found := known[&readings[0]]; found {
			return kept
		}
		for _, r := range readings {
			rest := allowing(r.Then)
			if c, ok := allowsBlank(r.Command); ok && (len(rest) > 0 || len(r.Then) == 0) {
				r.Command, r.Then = c, rest
				kept = append(kept, r)
			}
		}
		known[&readings[0]] = kept
		return kept
	}
	return allowing(readings)
}

// allowsBlank reports whether a command can do without Blank, and drops the readings of its fields that cannot.
func allowsBlank(c grammar.Command) (grammar.Command, bool) {
	names := func(d locator.Query) bool { return holdsBlank(d.Words) }
	if names(c.Target) || names(c.Destination) || slices.ContainsFunc(c.Each, names) || holdsBlank(c.Phrase) || c.HTTP != nil && holdsBlank(fmt.Sprint(c.HTTP.Headers, c.HTTP.Body, c.HTTP.User, c.HTTP.Password)) {
		return c, false
	}
	c.Fields = slices.Clone(c.Fields)
	for i, field := range c.Fields {
		c.Fields[i] = slices.DeleteFunc(slices.Clone(field), func(f grammar.Command) bool {
			_, ok := allowsBlank(f)
			return !ok || c.Intent == grammar.Filter && entersBlank(f)
		})
		if len(c.Fields[i]) == 0 {
			return c, false
		}
	}
	if slices.ContainsFunc(c.Claims, func(claim grammar.Claim) bool { return names(claim.Target) && claim.Test != step.Shown }) {
		return c, false
	}
	return c, entersBlank(c) || !holdsBlank(c.Value) && !slices.ContainsFunc(c.Values, holdsBlank)
}

// ChecksBlank reports whether a command only looks for an empty cell's value.
func ChecksBlank(c grammar.Command) bool {
	return slices.ContainsFunc(c.Claims, func(claim grammar.Claim) bool {
		return claim.Value == Blank && !holdsBlank(claim.Target.Words) || claim.Test == step.Shown && claim.Target.Words == quote(Blank)
	})
}

var prose = english.List("note|notes|comment|comments|description|title|name|subject|message|body|text|memo|remark|remarks|summary|reference|ref|code|label|version|search")

// MayBeDate reports whether a task may put a variable, by itself, into a field that takes a date.
func (s Script) MayBeDate(vars map[string]string, name string) bool {
	steps, _ := s.stepsUsing(vars, name)
	return slices.ContainsFunc(steps, func(step string) bool {
		return grammar.IsGoal(step) || hasCommand(step, func(c grammar.Command) bool {
			field := english.Read(english.Fold(c.Target.Core()))
			_, isProse := field.Before(prose)
			isEntered := c.Value == Blank && !isProse && (slices.Contains(entering, c.Intent) || c.Intent == grammar.Pick)
			return isEntered || c.Intent == grammar.Do && holdsBlank(c.Target.Words)
		})
	})
}

// ReadsValues reports whether a step makes more of its values than text: a request escapes them, and a loop counts by them.
func ReadsValues(step string) bool {
	control, _ := grammar.ParseControl(step)
	return control.Kind == grammar.Repeat || grammar.RequestsIn(step) != nil
}
