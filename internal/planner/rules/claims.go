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
	"github.com/errand/errand/internal/core/match"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

const drawing = 700 * time.Millisecond

func (h *hand) expect(ctx context.Context, c grammar.Command) error {
	patience := planner.Patience
	if c.Intent == grammar.Await {
		patience *= 6
	}
	var witness *page.Element
	last, began := h.Last(), time.Now()
	arrived := last.After == nil || last.Before.URL != last.After.URL
	err := h.Await(ctx, patience, func(s *page.Snapshot) (err error) {
		witness, err = h.holds(s, c.Claims)
		// Everything is absent from a page that is still to be drawn.
		if err == nil && witness == nil && arrived && c.Claims[0].Not && time.Since(began) < drawing {
			return planner.Unmet("the page may not have been drawn yet")
		}
		return err
	})
	if err != nil {
		return err
	}
	action := run.Action{Verb: run.Assert, Value: h.clause}
	for _, claim := range c.Claims {
		if _, err := h.holds(h.Page(), []grammar.Claim{claim}); err != nil {
			continue
		}
		action.Value = h.evidence(h.Page(), claim, witness)
		action.Claim = &run.Claim{Test: string(claim.Test), Value: claim.Value, Not: claim.Not, Bound: string(claim.Bound)}
		if claim.Test == grammar.Shown && witness != nil && showing(h.Page().Elements, claim.Value) == nil {
			action.Claim.Value = "" // the words named a thing, and are not on the page
		} else if claim.Not && (claim.Test == grammar.Checked || claim.Test == grammar.Enabled) {
			subject, _ := h.finder(h.Page()).Find(claim.Target, map[bool]match.Purpose{true: match.Toggle}[claim.Test == grammar.Checked])
			witness = subject.Element
		}
		break
	}
	return h.do(ctx, action, witness)
}

// holds returns nil if one of the readings of a claim is true, with the element that shows it if there is one.
func (h *hand) holds(s *page.Snapshot, claims []grammar.Claim) (*page.Element, error) {
	var first, refuted error
	var denied []*page.Element
	for _, claim := range claims {
		witness, found, err := h.test(s, claim)
		switch holds := (witness != nil || found == yes) != claim.Not; {
		case err != nil:
		case holds && !claim.Denies():
			return witness, nil
		case holds:
			denied = append(denied, witness)
		default:
			if err = errors.New(found); claim.Not {
				err = fmt.Errorf("the page still shows %s", cmp.Or(describe(witness), fmt.Sprintf("%q", claim.Value)))
			}
			if claim.Denies() {
				refuted = cmp.Or(refuted, err)
			}
		}
		first = cmp.Or(first, err)
	}
	if denied != nil && refuted == nil {
		return denied[0], nil
	}
	return nil, planner.Unmet(fmt.Sprintf("%q does not hold: %s", h.clause, cmp.Or(refuted, first)))
}

func describe(e *page.Element) string {
	if e == nil {
		return ""
	}
	return e.String()
}

// yes is what test finds when a claim is true and no one element shows it.
const yes = "yes"

// test returns what shows the claim to be true, or else says what was found instead. It ignores Not.
func (h *hand) test(s *page.Snapshot, claim grammar.Claim) (witness *page.Element, found string, err error) {
	either := func(holds bool, otherwise string, arguments ...string) (*page.Element, string, error) {
		if holds {
			return witness, yes, nil
		}
		return nil, otherwise + " " + page.Shorten(strings.Join(arguments, " "), 160), nil
	}
	finder := h.finder(s)
	switch claim.Test {
	case grammar.InAddress:
		return either(addressHas(s.URL, claim), "the address is", s.URL)
	case grammar.InTitle:
		return either(titleHas(s.Title, claim), "the title is", s.Title)
	case grammar.Complains:
		return either(h.errorOn(s) != "" || slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Is(page.Invalid) }), "the page shows", "no error")
	case grammar.Numbers:
		want, _ := english.Count(claim.Value)
		count := len(finder.All(claim.Target, match.Look))
		return either(claim.Bound.Holds(float64(count), float64(want)), "there are", fmt.Sprint(count))
	case grammar.Shown:
		if witness = h.showing(s.Elements, claim.Value); witness == nil {
			if field := showing(s.Elements, claim.Value); field != nil {
				return nil, onlyTyped(claim.Value, field), nil
			}
			finder.Only = func(e *page.Element) bool { return !e.Is(page.Concealed) && !onlyLeadsTo(claim.Target, e) }
			if all := finder.All(claim.Target, match.Look); len(all) > 0 && (all[0].Score >= match.Sure || deniesDescription(claim) && all[0].Reading.Kind != "") {
				witness = all[0].Element
			}
		}
		if witness != nil && !claim.Not && english.Read(claim.Value).IsPlain() && absence.MatchString(witness.Shown()) && !absence.MatchString(claim.Value) {
			witness = nil
		}
		if witness == nil && deniesDescription(claim) {
			witness = showingEachWord(s, claim.Value)
		}
		return either(witness != nil, "the page does not show", claim.Target.Words)
	}
	if claim.Target.Empty() {
		witness = h.showing(s.Elements, claim.Value)
		said := s.Prompt != nil && english.Mentions(s.Prompt.Message, claim.Value) || english.Mentions(strings.Join(h.Last().Alerts, " "), claim.Value)
		if field := showing(s.Elements, claim.Value); witness == nil && !said && field != nil {
			return nil, onlyTyped(claim.Value, field), nil
		}
		return either(witness != nil || said, "the page does not show", fmt.Sprintf("%q", claim.Value))
	}
	if alerts := strings.Join(h.Last().Alerts, " "); (claim.Target.Is(match.Message, match.Dialog)) && (alerts != "" || s.Prompt != nil) {
		if s.Prompt != nil {
			alerts = s.Prompt.Message
		}
		return either(english.Mentions(alerts, claim.Value), "the dialog says", alerts)
	}

	subject, err := h.subjectOf(s, claim)
	if ambiguous, ok := errors.AsType[*match.Ambiguous](err); ok && claim.Test == grammar.Contains && subject.Reading.Name == "" {
		// "The list shows X" is true of any list.
		for _, candidate := range ambiguous.Candidates {
			if witness = h.showing(append(slices.Clone(candidate.Within()), candidate), claim.Value); witness != nil {
				break
			}
		}
		if witness == nil && claim.Not && slices.ContainsFunc(ambiguous.Candidates, func(e *page.Element) bool { return len(e.Within()) == 0 }) && showing(s.Elements, claim.Value) != nil {
			return nil, "", err
		}
		return either(witness != nil, "none of them shows", claim.Value)
	}
	if err != nil {
		return nil, "", err
	}
	witness = subject.Element
	text := valueOf(s, subject)
	if (claim.Test == grammar.Checked || claim.Test == grammar.Enabled) && !subject.Is(page.Control|page.Disabled|page.Checked|page.Selected) && len(subject.Within()) == 0 {
		return nil, "", fmt.Errorf("%s is no control, and shows %q", subject.Element, page.Shorten(text, 160))
	}
	if claim.Not && claim.Test == grammar.Contains && isSomeList(subject.Reading) {
		for _, list := range finder.All(match.Some(match.List), match.Look) {
			if witness = showing(list.Within(), claim.Value); witness != nil {
				return either(true, "")
			}
		}
		witness = subject.Element
	}
	// A name is not what it names: that the link "Products" does not say Teapot tells nothing of the products.
	if elsewhere := showing(s.Elements, claim.Value); claim.Not && elsewhere != nil && isOnlyAName(subject, text) {
		return nil, "", fmt.Errorf("the page shows %s, and %s is only a name; name the row, list or field to look in", elsewhere, subject.Element)
	}
	switch claim.Test {
	case grammar.Checked:
		return either(subject.Is(page.Checked|page.Selected), subject.String(), "is not checked")
	case grammar.Enabled:
		return either(!subject.Is(page.Disabled), subject.String(), "is disabled")
	case grammar.Equals:
		if claim.Bound != "" {
			got, known := onlyNumber(text, subject.ValueMark())
			if !known {
				return nil, "", fmt.Errorf("%s shows %q, which is not one number", subject.Element, page.Shorten(text, 160))
			}
			want, _ := english.ReadFigure(claim.Value, "")
			return either(claim.Bound.Holds(float64(got.Compare(want)), 0), subject.String(), fmt.Sprintf("is %q", text))
		}
		return either(equals(subject.Element, text, claim.Value), subject.String(), fmt.Sprintf("is %q", text))
	}
	if row := subject.Closest(func(e *page.Element) bool { return e.Has("row", "listitem") }); row != nil && subject.Reading.Kind == match.Row {
		text = row.Content()
	} else if subject.Role == "heading" && subject.Reading.Name != "" && subject.Up() != nil {
		text = subject.Up().Content()
	}
	return either(says(text, claim.Value) && (claim.Edge == "" || claim.Edge.Holds(english.Fold(text), english.Fold(claim.Value))), subject.String(), fmt.Sprintf("shows %q", text))
}

// subjectOf finds the element that a claim is about.
func (h *hand) subjectOf(s *page.Snapshot, claim grammar.Claim) (match.Match, error) {
	finder := h.finder(s)
	purpose := map[grammar.Test]match.Purpose{grammar.Checked: match.Toggle, grammar.Enabled: match.Click}[claim.Test]
	if claim.Test == grammar.Contains || claim.Test == grammar.Equals || len(finder.All(claim.Target, purpose)) == 0 {
		purpose = match.Look
	}
	return finder.Find(orCell(s, claim.Target), purpose)
}

// errorOn returns the text of an error that the page or the browser shows, if there is one.
func (h *hand) errorOn(s *page.Snapshot) string {
	if at := slices.IndexFunc(s.Elements, verify.IsError); at >= 0 {
		return s.Elements[at].Shown()
	}
	return h.Last().Invalid
}
