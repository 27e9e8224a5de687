package memory

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// A plan keeps where an answer stands, and never what it was.

func (r *replay) answer(ctx context.Context) error {
	place := *r.Plan.Answer
	if place == (plan.Answer{}) {
		return planner.ErrReasoning
	}
	place.Row, place.Also = r.values.Fill(place.Row), r.values.Fill(place.Also)
	place.Before, place.After = r.values.Fill(place.Before), r.values.Fill(place.After)
	var text string
	err := r.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		if text = readAt(s, place, r.memory.current.step); text == "" {
			return journal.Action{}, planner.RetryableError(fmt.Sprintf("the answer is no longer by %q, where it was", strings.TrimSpace(place.Row+place.Before)))
		}
		action := journal.Action{Verb: step.Read, Value: text, Reason: "Read the answer"}
		if source := s.Showing(place.Before + text); source != nil && place.Row == "" {
			action.Element = source.Number
		}
		return action, nil
	})
	if err == nil {
		r.Answer(text)
	}
	return err
}

// placeOf says where a page has the answer to a question in so many words, by words of the question itself.
// It is empty if the answer took more than reading.
func placeOf(s *page.Snapshot, answer, question string) plan.Answer {
	if answer = strings.TrimRight(strings.TrimSpace(answer), "."); answer == "" {
		return plan.Answer{}
	}
	places := cellPlaces(s, answer, question)
	if len(places) == 1 {
		return places[0]
	}
	// Two cells that agree today may not tomorrow.
	if len(places) > 1 || grammar.TakesReasoning(question) {
		return plan.Answer{}
	}
	text := prose(s, true)
	for from := 0; len(places) < 20; from++ {
		at := strings.Index(text[from:], answer)
		if at < 0 {
			break
		}
		from += at
		after := nextWords.FindString(text[from+len(answer):])
		for _, lead := range leads {
			if before := lead.FindString(text[max(from-400, 0):from]); sharesWords(before, question) {
				places = append(places, plan.Answer{Before: strings.TrimLeft(before, " \n"), After: after})
			}
		}
	}
	for _, place := range places {
		if readAt(s, place, question) == answer {
			place.Numeric = number.MatchString(answer)
			return place
		}
	}
	return plan.Answer{}
}

// leads are ever more of the words before an answer, reaching into one line before its own.
var (
	leads = []*regexp.Regexp{
		regexp.MustCompile(`(?:^|\s)(?:\S+ ){0,3}\S*\n?$`), regexp.MustCompile(`(?:^|\s)(?:\S+ ){0,7}\S*\n?$`), regexp.MustCompile(`(?:^|\s)(?:\S+ ){0,15}\S*\n?$`),
	}
	nextWords = regexp.MustCompile(`^(?:\S+|\s\S+(?: \S+)?)`)
)

// readAt returns what stands at a place, unless the page has none or several.
func readAt(s *page.Snapshot, place plan.Answer, step string) string {
	var found []string
	if place.Row != "" {
		found = readCells(s, place, step)
	} else {
		end := pattern(place.After, step, number.String())
		if place.After == "" || place.After == "." {
			end += `(?:\s|$)`
		}
		between := regexp.MustCompile(`(?i)(?:^|\s)` + pattern(place.Before, step, number.String()) + `([^\n]{1,300}?)` + end)
		for _, match := range between.FindAllStringSubmatch(prose(s, true), 3) {
			found = append(found, strings.TrimSpace(match[1]))
		}
	}
	if len(found) != 1 || place.Numeric && !number.MatchString(found[0]) {
		return ""
	}
	return found[0]
}

// prose is all that a page shows, a line for each element.
func prose(s *page.Snapshot, withFields bool) string {
	var text strings.Builder
	for _, e := range s.Elements {
		line := e.Shown()
		switch {
		case e.Is(page.VisuallyHidden), e.IsSearch(), line != "" && e.Up() != nil && strings.Contains(e.Up().Shown(), line):
			continue
		case e.Role == "link" && strings.Contains(e.Name, line):
			line = e.Name // with the words of its picture
		case e.Value != "" && e.Type != "rich" && withFields:
			line = e.Caption() + "\n" + e.Value
		}
		if line != "" {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

var number = regexp.MustCompile(`\d+(?:[.,: ]\d+)*`)

// pattern matches a text with any numbers in it, but for those that the step gives.
func pattern(text, step, anyNumber string) string {
	var out strings.Builder
	done := 0
	for _, at := range number.FindAllStringIndex(text, -1) {
		if !english.Mentions(step, text[at[0]:at[1]]) {
			out.WriteString(regexp.QuoteMeta(text[done:at[0]]) + anyNumber)
			done = at[1]
		}
	}
	return strings.ToValidUTF8(out.String()+regexp.QuoteMeta(text[done:]), "")
}

// sharesWords reports whether two texts are about the same thing, going by the starts of their words: "assigned", "Assignees".
func sharesWords(a, b string) bool {
	const stem = 5
	others := english.Keywords(b)
	return slices.ContainsFunc(english.Keywords(a), func(word string) bool {
		return slices.ContainsFunc(others, func(other string) bool {
			return word == other && len(word) > 1 || min(len(word), len(other)) >= stem && word[:stem] == other[:stem]
		})
	})
}
