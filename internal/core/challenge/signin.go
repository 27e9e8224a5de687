package challenge

import (
	"net/url"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// AsksToSignIn reports whether signing in is what the page, or the dialog before it, is for.
// One that has content of its own beside a sign-in box is not.
func AsksToSignIn(s *page.Snapshot) bool {
	var fields, passwords []*page.Element
	var titled, providers, signedIn bool
	const mostParts = 300
	parts, text := s.All(shown), 0
	if len(parts) > mostParts {
		return false
	}
	for _, e := range parts {
		switch {
		case e.Type == "password":
			passwords = append(passwords, e)
		case e.Is(page.Editable) && !e.IsSearch() && !IsCaptcha(e):
			fields = append(fields, e)
		case e.Is(page.Control):
			signedIn = signedIn || lexicon.MentionsSignOut(e.Caption())
			providers = providers || lexicon.IsProviderButton(e.Caption())
		case e.Role == "heading":
			titled = titled || len(e.Name) < 60 && lexicon.MentionsSignIn(e.Name)
		default:
			text += len(e.Shown())
		}
	}
	named := lexicon.MentionsSignIn(s.Title) || IsSignInAddress(s.URL)
	switch {
	case signedIn || len(passwords) > 1 || len(fields) > 2 || text > 2000:
		return false
	case len(passwords) == 1:
		field := passwords[0]
		return !lexicon.IsNewPasswordField(field.Caption()+" "+field.Hints) && (named || standsAlone(field))
	}
	asksWho := len(fields) == 1 && lexicon.MayBeUserField(fields[0].Caption()+" "+fields[0].Type)
	return s.Status == 401 || (asksWho || providers) && text < 600 && (titled || named) && len(headingsBeside(s, nil)) <= 1
}

// AsksForPassword reports whether a page has a password field and little else, as a sign-in page has in any language.
func AsksForPassword(s *page.Snapshot) bool {
	var passwords, fields, text int
	for _, e := range s.All(shown) {
		switch {
		case e.Is(page.Control) && lexicon.MentionsSignOut(e.Caption()), e.Type == "password" && lexicon.IsNewPasswordField(e.Caption()+" "+e.Hints):
			return false
		case e.Type == "password":
			passwords++
		case e.Is(page.Editable) && !e.IsSearch() && !IsCaptcha(e):
			fields++
		case !e.Is(page.Control):
			text += len(e.Shown())
		}
	}
	return passwords == 1 && fields <= 1 && text < 600
}

// standsAlone reports whether a password's form signs in, and the page has no other subject.
func standsAlone(password *page.Element) bool {
	s, form := password.Snapshot(), password.Form()
	beside := s.All(func(e *page.Element) bool { return shown(e) && (form == nil || !form.Contains(e)) })
	buttons, text := 0, 0
	for _, e := range beside {
		if text += len(e.Shown()); e.Role == "button" && !lexicon.IsProviderButton(e.Caption()) && !lexicon.MentionsSignIn(e.Caption()) {
			buttons++
		}
	}
	says := s.All(func(e *page.Element) bool {
		return shown(e) && e.Has("button", "heading") && lexicon.MentionsSignIn(e.Caption())
	})
	others := headingsBeside(s, form)
	// One heading above the form may be the app's name.
	branded := len(others) == 0 || len(others) == 1 && others[0].Precedes(password) && buttons == 0 && text < 200
	return len(says) > 0 && branded && buttons <= 2 && text < 600
}

// headingsBeside returns those outside a form that are about something else than signing in.
func headingsBeside(s *page.Snapshot, form *page.Element) []*page.Element {
	return s.All(func(e *page.Element) bool {
		return e.Role == "heading" && shown(e) && !lexicon.MentionsSignIn(e.Name) && (form == nil || !form.Contains(e))
	})
}

// IsSignInAddress reports whether an address is of the sort that sign-in pages have.
func IsSignInAddress(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	route, _, _ := strings.Cut(u.Fragment, "?")
	return lexicon.IsSignInPath(u.Hostname() + u.Path + "/" + route)
}

// IsSigningIn reports whether someone on this page has yet to finish signing in.
func IsSigningIn(s *page.Snapshot) bool {
	parts := s.All(shown)
	asks := page.Filter(parts, func(e *page.Element) bool { return e.Type == "password" || lexicon.AsksForSecondFactor(e.Caption()) })
	return len(parts) == 0 || AsksToSignIn(s) || IsChallenge(s) || IsSignInAddress(s.URL) || len(asks) > 0 && len(parts) < 40
}

// AsksBrowserToSignIn reports whether the page is held back by HTTP's own sign-in, and offers no form in its place.
func AsksBrowserToSignIn(s *page.Snapshot) bool {
	return s.Auth != nil && !s.Auth.Partial && len(s.All(func(e *page.Element) bool { return e.Type == "password" })) == 0
}
