package rules

import (
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// evidence says what was seen of a claim that holds: "Total is 4, which is less than 50".
func (h *stepExecutor) evidence(s *page.Snapshot, claim grammar.Claim, evidenceElement *page.Element) string {
	either := func(positive, negative string) string {
		if claim.Not {
			return negative
		}
		return positive
	}
	bounded := func(fact string) string {
		if claim.Bound == "" && !claim.Not {
			return fact
		}
		return fact + ", which is " + strings.TrimSpace(either("", "not ")+string(claim.Bound)) + " " + claim.Value
	}
	switch {
	case claim.Test.IsOfFiles():
		_, found, _ := h.testFiles(claim, says)
		return found
	case isOffPage(claim):
		return h.offPageEvidence(s, claim)
	case claim.Test == step.InAddress:
		return "the address is " + page.Shorten(s.URL, 160)
	case claim.Test == step.InTitle:
		return "the title is " + quoted(s.Title)
	case claim.Test == step.ShowsError:
		if shown := h.errorOn(s); shown != "" {
			return "the page shows the error " + quoted(shown)
		}
		return either("the page marks a field as not valid", "the page shows no error")
	case claim.Test == step.HasCount:
		return bounded(fmt.Sprintf("the count of %s is %d", claim.Target.Words, len(allOf(h.finder(s), claim.Target))))
	case claim.Test == step.Shown && evidenceElement != nil && !claim.Not && showing(s.Elements, claim.Value) == nil:
		return "the page shows " + evidenceElement.String()
	case claim.Test == step.Shown && claim.Value == "":
		return either("the page shows ", "the page does not show ") + claim.Target.Words
	case claim.Test == step.Shown, claim.Target.Empty():
		return either("the page shows ", "the page does not show ") + quoted(claim.Value)
	}
	subject, err := h.subjectOf(s, claim)
	name := claim.Target.Words
	switch {
	case claim.Test == step.Checked:
		return name + either(" is checked", " is not checked")
	case claim.Test == step.Enabled:
		return name + either(" is enabled", " is disabled")
	case err == nil && claim.Bound == "" && claim.Value != "" && namedRow(subject, claim) != nil:
		return "the row of " + name + either(" shows ", " does not show ") + quoted(claim.Value)
	case err != nil || claim.Test == step.Contains:
		return name + either(" shows ", " does not show ") + quoted(claim.Value)
	case claim.Bound != "":
		return bounded(name + " is " + page.Shorten(valueOf(s, subject), 120))
	}
	return name + " is " + quoted(valueOf(s, subject)) + either("", ", and not "+quoted(claim.Value))
}
