package rules

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

var signInName = locator.Query{Words: "Sign in", Alternatives: []locator.Alternative{{Name: "sign in"}, {Name: "sign in", Kind: locator.Button}}}

// credentials returns the fields of the sign-in form, either of which may be on a later screen.
func credentials(s *page.Snapshot) (user, password *page.Element) {
	for _, e := range s.All(func(e *page.Element) bool {
		return e.Is(page.Editable) && !e.Is(page.Inert|page.VisuallyHidden|page.Multiline) && !e.IsSearch()
	}) {
		if e.Type == "password" {
			return user, e
		}
		user = e
	}
	if user != nil && !lexicon.IsUserField(namesOf(user)+" "+user.Type+" "+user.Hints) {
		return nil, nil
	}
	return user, nil
}

func (h *stepExecutor) signIn(ctx context.Context, c grammar.Command) error {
	if h.asksBrowser(h.Page()) {
		return h.authenticate(ctx, c)
	}
	submit := signInName.Or(locator.Named(lexicon.ContinueButtons...), 0.25)
	user, password := credentials(h.Page())
	if password == nil {
		finder := h.finder(h.Page())
		link, err := finder.Find(signInName, locator.Click)
		switch {
		case err == nil && link.Is(page.Control) && (user == nil || link.Role == "link"):
			if err := h.do(ctx, journal.Action{Verb: step.Click, Reason: "Go to the sign-in form"}, link.Element); err != nil {
				return err
			}
		case user == nil && showsUser(h.Page(), c.Values[0]):
			// A saved sign-in has done it already.
			return h.do(ctx, journal.Action{Verb: step.Assert, Value: "signed in already as " + c.Values[0]}, nil)
		}
	}
	// The link to the sign-in may lead to the browser's own.
	if h.asksBrowser(h.Page()) {
		return h.authenticate(ctx, c)
	}
	code := c.Phrase
	for screen, wantUser := 0, true; screen < 2; screen++ {
		err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
			if user, password = credentials(s); password == nil && (user == nil || !wantUser) {
				return &locator.Missing{Words: h.clause, What: "sign-in form"}
			}
			return nil
		})
		if err == nil && user != nil && wantUser {
			wantUser, err = false, widget.Type(ctx, h, user, c.Values[0])
		}
		if err == nil && password != nil {
			err = widget.Type(ctx, h, password, c.Values[1])
		}
		if field := codeField(h.Page()); err == nil && password != nil && code != "" && field != nil && field.Type != "password" {
			code, err = "", widget.Type(ctx, h, field, code)
		}
		if err == nil {
			err = h.submit(ctx, submit)
		}
		if err != nil {
			return err
		}
		if password != nil {
			break
		}
	}
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		if _, still := credentials(s); still != nil && (code == "" || codeField(s) == nil) {
			return planner.RetryableError("the page still asks for a password after signing in; check the name and the password")
		}
		return nil
	})
	if err != nil || code == "" {
		return err
	}
	return h.giveCode(ctx, c.Values[0], code)
}

// showsUser reports whether the top of the page names who is signed in.
func showsUser(s *page.Snapshot, name string) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return (isControl(e) || e.Role == "image") && english.Mentions(e.Caption(), name) && e.Box.Y < 120
	})
}
