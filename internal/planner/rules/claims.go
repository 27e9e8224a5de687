package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

const drawing = 700 * time.Millisecond

func (h *stepExecutor) expectOfPage(ctx context.Context, claims []grammar.Claim, timeout time.Duration) error {
	var evidenceElement *page.Element
	last, began := h.Last(), time.Now()
	arrived := last.After == nil || last.Before.URL != last.After.URL
	looks := 0
	err := h.Await(ctx, timeout, func(s *page.Snapshot) (err error) {
		if evidenceElement, err = h.holds(s, claims); err != nil && isSettled(claims) {
			return errors.New(err.Error())
		}
		if looks++; err == nil && looks == 1 && mayHideControl(s, claims[0]) {
			return planner.RetryableError("the page has not been read closely yet")
		}
		// Everything is absent from a page that is still to be drawn.
		if err == nil && evidenceElement == nil && arrived && claims[0].Not && claims[0].Given == nil && claims[0].Reply == "" && time.Since(began) < drawing {
			return planner.RetryableError("the page may not have been drawn yet")
		}
		return err
	})
	if ofValue, is := errors.AsType[valueError](err); is {
		return errors.New(ofValue.Error())
	} else if err != nil {
		return err
	}
	if !slices.ContainsFunc(claims, func(claim grammar.Claim) bool { return !claim.Not || !claim.Test.IsInspected() }) {
		return h.recordOffPage(ctx, claims...) // each is of another fault
	}
	action := journal.Action{Verb: step.Assert, Value: h.clause}
	for _, claim := range claims {
		if _, err := h.holds(h.Page(), []grammar.Claim{claim}); err != nil {
			continue
		}
		if isOffPage(claim) {
			return h.recordOffPage(ctx, claim)
		}
		action.Value, action.Claim = h.evidence(h.Page(), claim, evidenceElement), new(claim.Assertion)
		if claim.Test == step.Shown && evidenceElement != nil && showing(h.Page().Elements, claim.Value) == nil {
			action.Claim.Value = "" // the words named a thing, and are not on the page
		} else if claim.Not && (claim.Test == step.Checked || claim.Test == step.Enabled) {
			var purpose locator.Purpose
			if claim.Test == step.Checked {
				purpose = locator.Toggle
			}
			subject, _ := h.finder(h.Page()).Find(claim.Target, purpose)
			evidenceElement = subject.Element
		}
		break
	}
	return h.do(ctx, action, evidenceElement)
}

// holds returns nil if one of the readings of a claim is true, with the element that shows it if there is one.
func (h *stepExecutor) holds(s *page.Snapshot, claims []grammar.Claim) (*page.Element, error) {
	var failed, refuted []mismatch
	var denied []*page.Element
	for _, claim := range claims {
		holds, evidenceElement, m := h.try(s, claim)
		switch {
		case holds && !claim.Denies():
			return evidenceElement, nil
		case holds:
			denied = append(denied, evidenceElement)
		case m.doubted, m.err == nil && claim.Denies():
			refuted = append(refuted, m)
		default:
			failed = append(failed, m)
		}
	}
	if denied != nil && refuted == nil {
		return denied[0], nil
	}
	mismatches := append(refuted, failed...)
	err := planner.RetryableError(fmt.Sprintf("%q does not hold: %s", h.clause, explain(s, mismatches)))
	if likeliest(mismatches).claim.Given != nil {
		return nil, valueError{err}
	}
	return nil, err
}

// valueError is the failure of a check that is about a variable, unless the page comes to show what that names. No advice about the page would help.
type valueError struct{ error }

func (v valueError) Unwrap() error { return v.error }

// try tests one reading. The mismatch is for when it does not hold.
func (h *stepExecutor) try(s *page.Snapshot, claim grammar.Claim) (holds bool, evidenceElement *page.Element, m mismatch) {
	m.claim = claim
	if _, isNumber := english.ReadFigure(claim.Value, ""); claim.Bound != "" && !isNumber && claim.Test != step.HasCount {
		m.err = fmt.Errorf("%s is no number to compare with", quoted(claim.Value))
		return false, nil, m
	}
	if countsRecords(claim) {
		m.err = errors.New("the list has not been read yet")
		return false, nil, m
	}
	if isOffPage(claim) {
		holds, m.found, m.err = h.testOffPage(s, claim)
		return m.err == nil && holds != claim.Not, nil, m
	}
	evidenceElement, m.found, m.err = h.test(s, claim, says)
	switch {
	case m.err != nil || evidenceElement != nil || m.found == yes:
	case claim.Not:
		m.err = h.doubtAbsence(s, claim)
		m.doubted = m.err != nil
	default:
		m.near = func() string { return h.nearMiss(s, claim) }
	}
	switch holds = (evidenceElement != nil || m.found == yes) != claim.Not; {
	case m.err != nil || holds:
	case claim.Test.IsOfFiles():
		m.found = h.evidence(s, claim, nil)
	case !claim.Not:
	case claim.Test == step.Shown, claim.Test == step.Contains:
		m.found = "the page still shows " + cmp.Or(nameOf(evidenceElement), quoted(claim.Value))
	default:
		claim.Not = false
		m.found = h.evidence(s, claim, evidenceElement)
	}
	return m.err == nil && holds, evidenceElement, m
}

func nameOf(e *page.Element) string {
	if e == nil {
		return ""
	}
	return e.String()
}

// yes is what test finds when a claim is true and no one element shows it.
const yes = "yes"

// test returns what shows the claim to be true, or else says what was found instead. It ignores Not.
func (h *stepExecutor) test(s *page.Snapshot, claim grammar.Claim, has matcher) (evidenceElement *page.Element, found string, err error) {
	either := func(holds bool, otherwise string, arguments ...string) (*page.Element, string, error) {
		if holds {
			return evidenceElement, yes, nil
		}
		return nil, otherwise + " " + page.Shorten(strings.Join(arguments, " "), 160), nil
	}
	if claim.Test.IsOfFiles() {
		holds, _, err := h.testFiles(claim, has)
		if !holds {
			return nil, "", err
		}
		return nil, yes, err
	}
	if h.wasNoticed(claim) {
		return nil, yes, nil
	}
	finder := h.finder(s)
	switch claim.Test {
	case step.InAddress:
		return either(addressHas(s.URL, claim), "the address is", s.URL)
	case step.InTitle:
		return either(titleHas(s.Title, claim, has), "the title is", cmp.Or(s.Title, "empty"))
	case step.ShowsError:
		return either(h.errorOn(s) != "" || slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Is(page.Invalid) }), "the page shows", "no error")
	case step.HasCount:
		want, isCount := english.Count(claim.Value)
		if !isCount {
			return nil, "", fmt.Errorf("%s is no count", quoted(claim.Value))
		}
		count := len(allOf(finder, claim.Target))
		return either(claim.Bound.Holds(float64(count), float64(want)), "there are", fmt.Sprint(count))
	case step.Shown:
		if claim.Value == "it" && claim.Not && h.subject == nil {
			return nil, "", errors.New(`no step has named anything for "it" to mean; name it in quotes`)
		}
		var otherKind error
		if claim.Not || !namesControl(claim) {
			evidenceElement = h.showing(has, s.Elements, claim.Value)
			if field := showing(s.Elements, claim.Value); evidenceElement == nil && field != nil {
				return nil, onlyTyped(claim.Value, field), nil
			}
		}
		if evidenceElement == nil {
			finder.Only = func(e *page.Element) bool {
				return !e.Is(page.VisuallyHidden) && !onlyLeadsTo(claim.Target, e) && !isOtherValue(claim, e)
			}
			var all []locator.Match
			if all, otherKind = ofNamedKind(finder, claim.Target); len(all) > 0 && (all[0].Score >= locator.Sure || deniesDescription(claim) && all[0].Reading.Kind != "") {
				if evidenceElement = all[0].Element; !claim.Not && checkHeading(all[0]) != nil {
					return nil, checkHeading(all[0]).Error(), nil
				}
			}
		}
		if evidenceElement != nil && !claim.Not && english.Read(claim.Value).IsPlain() && lexicon.SaysNotFound(evidenceElement.Shown()) && !lexicon.SaysNotFound(claim.Value) {
			evidenceElement = nil
		}
		if evidenceElement == nil && deniesDescription(claim) {
			evidenceElement = showingEachWord(s, claim.Value)
		}
		if evidenceElement == nil && otherKind != nil {
			return nil, otherKind.Error(), nil
		}
		return either(evidenceElement != nil, "the page does not show", claim.Target.Words)
	}
	if claim.Value == "it" && claim.Not && !claim.Target.Empty() {
		return nil, "", errors.New(`no step has named a record for "it" to mean; name it in quotes`)
	}
	if claim.Target.Empty() {
		evidenceElement = h.showing(has, s.Elements, claim.Value)
		said := s.Prompt != nil && has(s.Prompt.Message, claim.Value) || has(strings.Join(h.Last().Alerts, " "), claim.Value)
		if field := showing(s.Elements, claim.Value); evidenceElement == nil && !said && field != nil {
			return nil, onlyTyped(claim.Value, field), nil
		}
		return either(evidenceElement != nil || said, "the page does not show", fmt.Sprintf("%q", claim.Value))
	}
	if alerts := strings.Join(h.Last().Alerts, " "); (claim.Target.Is(locator.Message, locator.Dialog)) && (alerts != "" || s.Prompt != nil) {
		if s.Prompt != nil {
			alerts = s.Prompt.Message
		}
		return either(has(alerts, claim.Value), "the dialog says", alerts)
	}

	subject, err := h.subjectOf(s, claim)
	if ambiguous, ok := errors.AsType[*locator.Ambiguous](err); ok && claim.Test == step.Contains && subject.Reading.Name == "" && !subject.Reading.Markup.Given() {
		// "The list shows X" is true of any list.
		for _, candidate := range ambiguous.Candidates {
			if evidenceElement = h.showing(has, append(slices.Clone(candidate.Within()), candidate), claim.Value); evidenceElement != nil {
				break
			}
		}
		if evidenceElement == nil && claim.Not && slices.ContainsFunc(ambiguous.Candidates, func(e *page.Element) bool { return len(e.Within()) == 0 }) && showing(s.Elements, claim.Value) != nil {
			return nil, "", err
		}
		return either(evidenceElement != nil, "none of them shows", claim.Value)
	}
	if err != nil {
		return nil, "", err
	}
	evidenceElement = subject.Element
	text := valueOf(s, subject)
	if (claim.Test == step.Checked || claim.Test == step.Enabled) && !subject.Is(page.Control|page.Disabled|page.Checked|page.Selected) {
		if err := checkKind(claim.Target, subject); err != nil {
			return nil, "", err
		} else if len(subject.Within()) == 0 {
			return nil, "", fmt.Errorf("%s is no control; name a button, field or checkbox, or put the words to look for in quotes", subject.Element)
		}
	}
	if claim.Not && claim.Test == step.Contains && isSomeList(subject.Reading) {
		for _, list := range finder.All(locator.Some(locator.List), locator.Look) {
			if evidenceElement = has.in(list.Within(), claim.Value); evidenceElement != nil {
				return either(true, "")
			}
		}
		evidenceElement = subject.Element
	}
	// A name is not what it names: that the link "Products" does not say Teapot tells nothing of the products.
	if elsewhere := showing(s.Elements, claim.Value); claim.Not && elsewhere != nil && isOnlyAName(subject, text) {
		return nil, "", fmt.Errorf("the page shows %s, and %s is only a name; name the row, list or field to look in", elsewhere, subject.Element)
	}
	if row := namedRow(subject, claim); row != nil && claim.Bound == "" && claim.Edge != step.AtStart && claim.Edge != step.AtEnd && (claim.Test == step.Equals && claim.Value != "" || claim.Test == step.Contains) {
		if claim.Exact {
			return either(slices.ContainsFunc(row.Within(), func(e *page.Element) bool { return isValue(e, e.Content(), claim) }) && rowHas(row, claim.Value), "its row shows", row.Content())
		}
		return either(rowHas(row, claim.Value) || (claim.Test == step.Contains || claim.Not) && has(row.Content(), claim.Value), "its row shows", row.Content())
	}
	switch claim.Test {
	case step.Checked:
		return either(subject.Is(page.Checked|page.Selected), subject.String(), "is not checked")
	case step.Enabled:
		return either(!subject.Is(page.Disabled), subject.String(), "is disabled")
	case step.Equals:
		name := subject.String()
		if subject.Role == "cell" { // whose name is its text
			name = "the cell"
		}
		if claim.Bound != "" {
			got, known := onlyNumber(text, subject.ValueMark())
			if !known {
				return nil, "", fmt.Errorf("%s shows %q, which is not one number", subject.Element, page.Shorten(text, 160))
			}
			want, _ := english.ReadFigure(claim.Value, "")
			return either(claim.Bound.Holds(float64(got.Compare(want)), 0), name, fmt.Sprintf("is %q", text))
		}
		return either(isValue(subject.Element, text, claim), name, fmt.Sprintf("is %q", text))
	}
	if row := subject.Closest(func(e *page.Element) bool { return e.Has("row", "listitem") }); row != nil && subject.Reading.Kind == locator.Row {
		text = row.Content()
	} else if subject.Role == "heading" && subject.Reading.Name != "" && subject.Up() != nil {
		text = subject.Up().Content()
	}
	return either(has(text, claim.Value) && (claim.Edge == "" || claim.Edge.Holds(english.Fold(text), english.Fold(claim.Value))), subject.String(), fmt.Sprintf("shows %q", text))
}

// subjectOf finds the element that a claim is about.
func (h *stepExecutor) subjectOf(s *page.Snapshot, claim grammar.Claim) (locator.Match, error) {
	finder := h.finder(s)
	purpose := map[step.Matcher]locator.Purpose{step.Checked: locator.Toggle, step.Enabled: locator.Click}[claim.Test]
	if claim.Test == step.Contains || claim.Test == step.Equals || len(finder.All(claim.Target, purpose)) == 0 {
		purpose = locator.Look
	}
	return finder.Find(claim.Target, purpose)
}

// errorOn returns the text of an error that the page or the browser shows, if there is one.
func (h *stepExecutor) errorOn(s *page.Snapshot) string {
	if at := slices.IndexFunc(s.Elements, verify.IsError); at >= 0 {
		return s.Elements[at].Shown()
	}
	return h.Last().Invalid
}
