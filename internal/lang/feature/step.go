package feature

import (
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// example is a row of an outline's examples.
type example struct {
	number int
	values *strings.Replacer
}

func exampleOf(number int, header, row *messages.TableRow) example {
	var pairs []string
	for i, name := range header.Cells {
		pairs = append(pairs, "<"+name.Value+">", row.Cells[i].Value)
	}
	return example{number, strings.NewReplacer(pairs...)}
}

var slot = regexp.MustCompile(`^<[\pL_][\pL\pN _-]*>$`)

// fill puts an example's values in a step. Unlike Cucumber it quotes them anew, so that a quotation mark in one stays text.
func (r *reader) fill(step *messages.Step, row example) string {
	var text, plain strings.Builder
	for _, token := range english.Read(step.Text) {
		if !token.Quoted {
			plain.WriteString(token.Space + token.Raw)
			continue
		}
		if value := row.values.Replace(token.Text); value != token.Text {
			token.Raw = r.quote(value, step.Location)
		} else if slot.MatchString(value) {
			r.complain(step.Location, "the examples have no column for %s; add one, or correct the name", value)
		}
		text.WriteString(row.values.Replace(plain.String()) + token.Space + token.Raw)
		plain.Reset()
	}
	return text.String() + row.values.Replace(plain.String())
}

func (r *reader) quote(text string, at *messages.Location) string {
	quoted := task.Quote(text)
	if quoted == "" {
		r.complain(at, "a value here holds every kind of quotation mark, and so cannot be quoted; leave one kind out")
	}
	return quoted
}

func (r *reader) step(pickled *messages.PickleStep) []Step {
	written := r.steps[pickled.AstNodeIds[0]]
	text, argument := written.Text, pickled.Argument
	if len(pickled.AstNodeIds) > 1 {
		text = r.fill(written, r.rows[pickled.AstNodeIds[1]])
	}
	bare := strings.TrimRight(text, ": ")
	switch {
	case argument == nil && bare != text:
		r.complain(written.Location, "this step ends in a colon, but no table or doc string follows; add one, or remove the colon")
		return nil
	case argument == nil:
	case argument.DocString != nil && argument.DataTable != nil:
		r.complain(written.Location, "this step has both a table and a doc string; leave one out")
		return nil
	case argument.DocString != nil:
		text = withValue(bare, r.quote(argument.DocString.Content, written.Location))
	default:
		return r.tableSteps(bare, written, argument.DataTable)
	}
	if pickled.Type == messages.PickleStepType_OUTCOME && !r.isOwn(text) {
		text = asCheck(text)
	}
	return []Step{{text, int(written.Location.Line)}}
}

var following = regexp.MustCompile(`(?i)\b(?:the following|this text|these)(?: (?:texts?|words|content|messages?|items?|options?|lines|values?|JSON|body))?\b`)

// withValue puts a quotation where a step says "the following", or else at its end.
func withValue(step, quotation string) string {
	// Words in quotes are the user's, and point at nothing.
	words := english.Read(step)
	for i, word := range words {
		if rest := words[i:].String(); !word.Quoted {
			if at := following.FindStringIndex(rest); at != nil && at[0] == 0 {
				return strings.TrimSpace(words[:i].String() + " " + quotation + rest[at[1]:])
			}
		}
	}
	return step + " " + quotation
}

// asCheck makes a check of a plain statement. Anywhere but after Then, "the total is 42" would fill in a field.
func asCheck(step string) string {
	readings, err := grammar.Parse(step)
	states := english.Read(step).Has("is|are|isn't|aren't|has|have|shows|show|contains|contain|says|reads|equals|appears|exists")
	if !states || err == nil && !grammar.Plainest(readings).IfEmpty {
		return step
	}
	return "Verify that " + step
}

func isKeywordLike(word string) bool {
	word = strings.ToLower(strings.TrimSuffix(word, ":"))
	return slices.ContainsFunc([]string{"given", "when", "then", "and"}, func(keyword string) bool {
		letters := func(text string) string { return string(slices.Sorted(slices.Values([]rune(text)))) }
		return letters(word) == letters(keyword) || english.Slip(word, keyword)
	})
}
