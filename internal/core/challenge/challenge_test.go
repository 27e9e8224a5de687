package challenge

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/page"
)

// pageOf reads "role name; role name", where a field's role is its type.
func pageOf(outline string) *page.Snapshot {
	s := &page.Snapshot{URL: "https://a.test/"}
	for i, part := range strings.Split(outline, "; ") {
		role, name, _ := strings.Cut(part, " ")
		e := &page.Element{Number: i + 1, Role: role, Name: name, Box: page.Box{Width: 50, Height: 20}}
		switch role {
		case "password", "email", "textbox":
			e.Role, e.Type, e.State = "textbox", role, page.Control|page.Editable
		case "button", "link", "checkbox":
			e.State = page.Control
		}
		s.Elements = append(s.Elements, e)
	}
	s.Link()
	return s
}

func TestWhatNeedsAPerson(t *testing.T) {
	for outline, want := range map[string]string{
		"heading Acme; email Email; password Password; button Log in":                          "sign-in",
		"heading Log in to Acme; button Continue with Example":                                 "sign-in",
		"heading Welcome back; email Email; button Next":                                       "sign-in",
		"email Email; password Password; button Log in; heading Lamps; button Buy":             "",
		"heading Sign-in settings; password Current password; button Save; link Sign out":      "",
		"heading Sign in or join; email Email; password New password; button Create":           "",
		"heading Newsletter; email Email; button Subscribe; link Sign in":                      "",
		"text Press & Hold to confirm you are a human; button Press & Hold":                    "challenge",
		"text Verify that you are human; textbox Type the characters you see; button Continue": "challenge",
		"text Press and hold the button to delete; button Delete":                              "",
		"heading Security; checkbox Enable CAPTCHA; textbox reCAPTCHA site key; button Save":   "",
	} {
		s, got := pageOf(outline), ""
		if AsksToSignIn(s) {
			got = "sign-in"
		} else if IsChallenge(s) || len(Unsolved(s)) > 0 {
			got = "challenge"
		}
		if got != want {
			t.Errorf("%s: is taken for %q; want %q", outline, got, want)
		}
	}
}
