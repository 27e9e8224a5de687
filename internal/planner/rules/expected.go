package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// mismatch is why one reading of a check does not hold: what was found instead, or the error that kept it from being tested.
type mismatch struct {
	claim grammar.Claim
	found string
	err   error
	// doubted says that the error is a reason to doubt a denial, which no other reading can then prove.
	doubted bool
	// near, if it is set, looks for what the page has that is almost the value.
	near func() string
}

// likeliest returns the reading that comes nearest to holding.
func likeliest(mismatches []mismatch) mismatch {
	m := mismatches[0]
	// A variable that names nothing on the page is most likely meant as a value.
	if at := slices.IndexFunc(mismatches, func(m mismatch) bool { return m.claim.Given != nil }); at > 0 && errors.As(m.err, new(*locator.Missing)) {
		m = mismatches[at]
		m.found += ", and that nothing on the page has that name"
	}
	if at := slices.IndexFunc(mismatches, func(m mismatch) bool { return m.claim.Test.IsInspected() }); at > 0 && m.err != nil {
		m = mismatches[at]
	}
	return m
}

// explain says what was expected and what was found.
func explain(s *page.Snapshot, mismatches []mismatch) string {
	m := likeliest(mismatches)
	if m.err != nil {
		return fmt.Sprintf("expected %s, but %s", expected(m.claim), m.err)
	}
	if near := m.nearMiss(); near != "" {
		m.found += fmt.Sprintf("; it has %s, but a check looks for whole words with their punctuation, so write that if it is meant", quoted(near))
	} else if strings.HasPrefix(m.found, notShown) {
		m.found += instead(s, cmp.Or(m.claim.Value, m.claim.Target.Words))
	}
	text := fmt.Sprintf("expected %s; found that %s", expected(m.claim), m.found)
	// One step may deny several kinds of fault.
	for _, other := range mismatches {
		if m.claim.Not && m.claim.Test.IsInspected() && other.claim.Not && other.claim.Test.IsInspected() && other.err == nil && !strings.Contains(text, other.found) {
			text += "\nAlso, " + other.found
		}
	}
	return text
}

func (m mismatch) nearMiss() string {
	if m.near == nil {
		return ""
	}
	return m.near()
}

const notShown = "the page does not show"

func quoted(text string) string { return fmt.Sprintf("%q", page.Shorten(text, 160)) }

// expected words a claim: `the Total to be "42"`.
func expected(c grammar.Claim) string {
	to, article := " to ", "a "
	if c.Not {
		to, article = " not to ", "no "
	}
	with := ""
	if c.Value != "" {
		with = " with " + quoted(c.Value)
	}
	subject := cmp.Or(c.Target.Words, "the page")
	switch {
	case c.Test.IsOfFiles():
		return expectedOfFiles(c)
	case c.Given != nil:
		subject = "the variable"
	case c.Reply == step.PageStatus:
		subject = "the page's status"
	case c.Reply != "":
		subject = "the reply's " + string(c.Reply)
	case c.Test == step.InAddress:
		subject = "the address"
	case c.Test == step.InTitle:
		subject = "the title"
	case c.Test == step.Invalid:
		return article + "validation message" + with + " for " + subject
	case c.Test.IsInspected():
		return article + inspectedNouns[c.Test] + with
	case c.Test == step.ShowsError:
		return "the page" + to + "show an error"
	case c.Test == step.HasCount:
		return "the count of " + subject + to + "be " + strings.TrimSpace(string(c.Bound)+" "+c.Value)
	case c.Test == step.Shown:
		return "the page" + to + "show " + subject
	case c.Test == step.Checked, c.Test == step.Enabled:
		return subject + to + "be " + strings.TrimPrefix(string(c.Test), "is ")
	}
	switch {
	case c.Bound != "":
		return subject + to + "be " + string(c.Bound) + " " + c.Value
	case c.Test == step.Equals && c.Value == "":
		return subject + to + "be empty"
	case c.Exact:
		return subject + to + "be exactly " + quoted(c.Value)
	case c.Test == step.Equals, c.Edge == step.Whole:
		return subject + to + "be " + quoted(c.Value)
	case subject == "the page":
		return subject + to + "show " + quoted(c.Value)
	case c.Edge != "":
		return subject + to + string(c.Edge) + " with " + quoted(c.Value)
	}
	return subject + to + "contain " + quoted(c.Value)
}

// instead says what a page shows in place of some words: the text most like them, or else its latest message or its heading.
func instead(s *page.Snapshot, words string) string {
	const longest = 200
	wanted := strings.Fields(english.Fold(words))
	var nearest, message, heading string
	best := 0
	for _, e := range s.Elements {
		text := e.Shown()
		if text == "" || len(text) > longest || e.Is(page.VisuallyHidden|page.Inert) {
			continue
		}
		folded, shared := english.Fold(text), 0
		for _, word := range wanted {
			if len(word) > 2 && strings.Contains(folded, word) {
				shared += len(word)
			}
		}
		if shared > best || shared == best && len(text) < len(nearest) {
			nearest, best = text, shared
		}
		if e.Is(page.LiveRegion|page.ErrorStyled) && e.Closest(isControl) == nil {
			message = text
		} else if e.Role == "heading" {
			heading = cmp.Or(heading, text)
		}
	}
	var facts []string
	if 2*best >= len(strings.Join(wanted, "")) && nearest != "" && nearest != message {
		facts = append(facts, "its nearest text is "+quoted(nearest))
	}
	if message != "" {
		facts = append(facts, "it says "+quoted(message))
	}
	if facts == nil && heading != "" {
		facts = append(facts, "its heading is "+quoted(heading))
	}
	return strings.TrimSuffix("; "+strings.Join(facts, ", and "), "; ")
}
