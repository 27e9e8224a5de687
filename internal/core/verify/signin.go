package verify

import (
	"net/http"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// A site whose sign-in has run out answers a change with 401, or with its sign-in page.

var signsInOrUp = anyOf(`^((sign|log) ?(in|on|up)\b|register$|create (an |your |my )?account$)`)

func isPassword(e *page.Element) bool { return e.Type == "password" }

func (t evaluation) endsAtSignIn(r journal.Request) bool {
	landed := r.Kind == journal.ByNavigation && r.Status != 0 && t.landed(r.Redirects > 0)
	return (r.Status == http.StatusUnauthorized || r.SignIn || landed) && !t.managesSignIn()
}

// landed reports whether the action has led to a sign-in page. After a redirect, its shape is enough to tell one by.
func (t evaluation) landed(redirected bool) bool {
	return challenge.AsksToSignIn(t.After) || redirected && challenge.AsksForPassword(t.After)
}

// lostSignIn reports whether a change ended at a sign-in, on the page or out of its sight.
func (t evaluation) lostSignIn() bool {
	writes := t.own(journal.Accepted, journal.Rejected, journal.Unknown)
	return slices.ContainsFunc(writes, func(w sent) bool { return w.SignIn }) ||
		len(writes) > 0 && t.landed(false) && !t.managesSignIn()
}

// managesSignIn reports whether the action itself signs in, up or out.
func (t evaluation) managesSignIn() bool {
	gavePassword := slices.ContainsFunc(t.Before.Elements, func(e *page.Element) bool { return isPassword(e) && e.Value != "" })
	if gavePassword || challenge.AsksToSignIn(t.Before) || challenge.AsksForPassword(t.Before) || challenge.IsSignInAddress(t.Before.URL) || t.namesWhoSignsIn() {
		return true
	}
	question := ""
	if t.Before.Prompt != nil {
		question = t.Before.Prompt.Message
	} else if dialog := t.target.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") }); dialog != nil && len(t.Entered) == 0 {
		question = dialog.Content()
	}
	return challenge.SignOut.MatchString(t.control()+" "+question) || signsInOrUp.MatchString(english.Fold(t.control()))
}

// namesWhoSignsIn reports whether the action was the first half of a sign-in: it gave an address, and the next page asks for the password alone.
func (t evaluation) namesWhoSignsIn() bool {
	fields := func(s *page.Snapshot) []*page.Element {
		return s.All(func(e *page.Element) bool { return e.Is(page.Editable) && !e.IsSearch() && !e.Is(page.VisuallyHidden) })
	}
	given := fields(t.Before)
	if len(given) != 1 || !strings.Contains(given[0].Value, "@") {
		return false
	}
	return slices.ContainsFunc(t.After.Elements, isPassword) &&
		!slices.ContainsFunc(fields(t.After), func(e *page.Element) bool { return !isPassword(e) && e.Value != given[0].Value })
}
