package verify

import (
	"net/http"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// A site whose sign-in has run out answers a change with 401, or with its sign-in page.

func isPassword(e *page.Element) bool { return e.Type == "password" }

func (t evaluation) endsAtSignIn(r journal.Request) bool {
	landed := r.Kind == journal.ByNavigation && r.Status != 0 && t.landed(r.Redirects > 0)
	return (r.Status == http.StatusUnauthorized || r.SignIn || landed) && !t.managesSignIn()
}

// landed reports whether the action has led to a sign-in page. After a redirect, its shape is enough to tell one by.
func (t evaluation) landed(redirected bool) bool {
	asksWho := challenge.IsSignInAddress(t.After.URL) && len(textFields(t.After)) == 1 && len(t.After.Elements) < 40
	return challenge.AsksToSignIn(t.After) ||
		redirected && (asksWho || challenge.AsksForPassword(t.After)) && !t.entries(nil).newlyShown(t.Before, t.After)
}

// lostSignIn reports whether a change ended at a sign-in, on the page or out of its sight.
func (t evaluation) lostSignIn() bool {
	writes := t.own(journal.Accepted, journal.Rejected, journal.Unknown)
	return slices.ContainsFunc(writes, func(w sent) bool { return w.SignIn }) ||
		len(writes) > 0 && t.landed(false) && !t.managesSignIn()
}

// managesSignIn reports whether the action itself signs in, up or out.
func (t evaluation) managesSignIn() bool {
	if t.setsPassword() || challenge.AsksToSignIn(t.Before) || challenge.AsksForPassword(t.Before) || t.namesWhoSignsIn() {
		return true
	}
	question := ""
	if t.Before.Prompt != nil {
		question = t.Before.Prompt.Message
	} else if dialog := t.target.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") }); dialog != nil && len(t.Entered) == 0 {
		question = dialog.Content()
	}
	return lexicon.MentionsSignOut(t.control()+" "+question) || lexicon.SignsInOrUp(t.control())
}

func textFields(s *page.Snapshot) []*page.Element {
	return s.All(func(e *page.Element) bool { return e.Is(page.Editable) && !e.IsSearch() && !e.Is(page.VisuallyHidden) })
}

// setsPassword reports whether the form signs up or changes a password, and is not merely one with a password among its settings.
func (t evaluation) setsPassword() bool {
	fields := textFields(t.Before)
	passwords := page.Filter(fields, func(e *page.Element) bool { return isPassword(e) && e.Value != "" })
	hasEmail := slices.ContainsFunc(fields, func(e *page.Element) bool { return e.Type == "email" || strings.Contains(e.Value, "@") })
	return len(passwords) > 1 || len(passwords) == 1 && (len(fields) <= 2 || hasEmail && len(fields) <= 4)
}

// namesWhoSignsIn reports whether the action was the first half of a sign-in: it gave one word, and the next page asks for the password alone.
func (t evaluation) namesWhoSignsIn() bool {
	given := textFields(t.Before)
	if len(given) != 1 || given[0].Is(page.Multiline) || len(strings.Fields(given[0].Value)) != 1 {
		return false
	}
	return slices.ContainsFunc(t.After.Elements, isPassword) &&
		!slices.ContainsFunc(textFields(t.After), func(e *page.Element) bool { return !isPassword(e) && e.Value != given[0].Value })
}
