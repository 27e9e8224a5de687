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

var slot = regexp.MustCompile(`<([\pL_][\pL\pN _-]*)>`)

// checkSlots complains of each <name> that the examples have no column for. Within other text, most are markup and meant as they stand.
func (r *reader) checkSlots(steps []*messages.Step, header *messages.TableRow) {
	check := func(text string, at *messages.Location) {
		for _, found := range slot.FindAllStringSubmatch(text, -1) {
			known, meant := false, found[0] == text
			for _, column := range header.Cells {
				name, written := strings.ToLower(column.Value), strings.ToLower(found[1])
				known, meant = known || column.Value == found[1], meant || name == written || english.Slip(name, written)
			}
			if meant && !known {
				r.complain(at, "the examples have no column for %s; add one, or correct the name", found[0])
			}
		}
	}
	for _, step := range steps {
		for _, word := range english.Read(step.Text) {
			check(word.Text, step.Location)
		}
		if step.DocString != nil {
			check(step.DocString.Content, step.Location)
		}
		for i := 0; step.DataTable != nil && i < len(step.DataTable.Rows); i++ {
			for _, cell := range step.DataTable.Rows[i].Cells {
				check(cell.Value, cell.Location)
			}
		}
	}
}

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
	return []Step{{Text: text, Line: int(written.Location.Line)}}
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

const (
	doers   english.Terms = "i|we|you|the user"
	stating english.Terms = "is|are|isn't|aren't|was|were|has|have|shows|show|contains|contain|says|reads|equals|appears|exists|should|must|="
	// A verb after one of these is not the step's own.
	subordinating english.Terms = "if|unless|until|while|when|whose|that|which|where"
)

// asCheck makes a check of whatever is no instruction. Anywhere but after Then, "Name is Bob" would fill in a field,
// and "the Cart link" would be clicked.
func asCheck(step string) string {
	words := english.Read(step)
	states := isStatement(words)
	readings, err := grammar.Parse(step)
	if err != nil && (!states || words.StartsWith("i|we|you")) {
		return step // a call, a goal or a mistake
	}
	if err == nil {
		checks := slices.Contains([]grammar.Intent{grammar.Expect, grammar.Await, grammar.Nothing}, grammar.Plainest(readings).Intent)
		if checks || words.StartsWith(doers) || !states && grammar.StartsClause(words) {
			return step
		}
	}
	return "Verify that " + step
}

// isStatement does not go by the first word, as many a label is also a verb: "Order total is 42", "Name: Bob".
func isStatement(words english.Phrase) bool {
	if cuts := words.Splits(subordinating); len(cuts) > 0 {
		words = cuts[0].Left
	}
	rest := words[min(1, len(words)):]
	return rest.StartsWith(":") || slices.ContainsFunc(rest, func(word english.Token) bool {
		return !word.Capitalised() && english.Phrase{word}.Is(stating)
	})
}
