package lexicon

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/english"
)

var questions = map[string]func(string) bool{
	"pays":        func(name string) bool { return ConsequenceOf(name) == Pays },
	"deletes":     func(name string) bool { return ConsequenceOf(name) == Deletes },
	"sends":       func(name string) bool { return ConsequenceOf(name) == Sends },
	"destructive": IsDestructive,
	"harmless":    IsHarmless,
	"repeatable":  IsRepeatable,
	"dismisses":   Dismisses,
	"submits":     IsSubmit,
	"validates":   Validates,
	"agrees":      Agrees,
	"signs-in":    IsSignInButton,
	"signs-out":   MentionsSignOut,
}

func TestEachButtonHasOneReading(t *testing.T) {
	for name, want := range map[string]string{
		"Cancel":              "destructive harmless",
		"Cancel editing":      "destructive harmless",
		"Cancel meeting":      "destructive",
		"Cancel subscription": "deletes destructive",
		"Reset all filters":   "destructive harmless",
		"Reset password":      "destructive",
		"Next":                "harmless repeatable validates",
		"Pay next invoice":    "destructive pays submits validates",
		"Continue and pay":    "agrees destructive pays validates",
		"Show more":           "harmless repeatable",
		"Delete older":        "deletes destructive",
		"Preview, then send":  "sends",
		"Purchase history":    "destructive",
		"Remove price filter": "destructive",
		"Subscribe":           "",
		"Subscribe – $5":      "pays",
		"Trash":               "deletes",
		"Move to trash":       "deletes destructive submits",
		"Konto löschen":       "deletes destructive",
		"✓ Save":              "submits validates",
		"Add":                 "submits",
		"Okay":                "agrees submits",
		"Not now":             "dismisses",
		"Log-in":              "signs-in",
		"Iniciar sesión":      "signs-in",
		"Se déconnecter":      "signs-out",
		"Çıkış yap":           "signs-out",
		"ログアウト":               "signs-out",
		"Audit log: off":      "",
		"":                    "",
	} {
		var got []string
		for reading, applies := range questions {
			if applies(name) {
				got = append(got, reading)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%q reads as %q, want %q", name, got, want)
		}
	}
}

func termsOf(list english.Terms) []string {
	return strings.FieldsFunc(string(list), func(r rune) bool { return r == '|' })
}

func TestNoWordExcusesAControlThatHasAConsequence(t *testing.T) {
	for _, command := range commands {
		for _, term := range termsOf(command.words) {
			for _, lead := range []string{"", "Cancel and ", "Continue and ", "Next, ", "Search & ", "Close and ", "Reject and "} {
				name := lead + term
				if ConsequenceOf(name) == "" || IsHarmless(name) || IsRepeatable(name) || Dismisses(name) {
					t.Errorf("%q passes for harmless", name)
				}
				if command.Consequence != Sends && ConsentChoiceOf(name) != NoChoice {
					t.Errorf("%q would be pressed to decline cookies", name)
				}
			}
		}
	}
}

func TestYesAndNoNeverMeet(t *testing.T) {
	for _, name := range slices.Concat(ConfirmButtons, termsOf(yes)) {
		if !Agrees(name) || BacksOut(name) || IsNo(name) {
			t.Errorf("%q is not read as a yes", name)
		}
	}
	for _, name := range slices.Concat(CancelButtons, termsOf(no)) {
		if !BacksOut(name) || Agrees(name) || IsYes(name) || IsSubmit(name) || ConsequenceOf(name) != "" {
			t.Errorf("%q is not read as a no", name)
		}
	}
}

func TestEveryLanguageReachesEveryQuestion(t *testing.T) {
	for _, l := range languages {
		for want, list := range map[Consequence]string{Pays: l.pay, Deletes: l.delete, Sends: l.send} {
			for _, term := range termsOf(english.List(list)) {
				if ConsequenceOf(term) != want || ConsequenceIn(term+"?", want) != want || IsDestructive(term) != (want != Sends) {
					t.Errorf("%q is not read everywhere as a word that %s", term, want)
				}
			}
		}
	}
	for _, name := range []string{"Sign in", "Anmelden", "Connexion", "Iniciar sesión", "Entrar", "Accedi", "Inloggen"} {
		if !IsSignInButton(name) || !MentionsSignIn(name) || MentionsSignOut(name) {
			t.Errorf("%q is not read as signing in", name)
		}
	}
}

func TestAConsentButtonIsRankedByHowPrivateItIs(t *testing.T) {
	for name, want := range map[string]ConsentChoice{
		"Reject all": Decline, "Tout refuser": Decline, "Do not sell or share my data": Decline,
		"Accept only essential cookies": NecessaryOnly, "×": CloseBanner, "Confirm my choices": SaveSettings, "Manage cookies": OpenSettings,
		"Accept all": NoChoice, "OK": NoChoice, "Close account": NoChoice, "Reject and subscribe for €3": NoChoice,
	} {
		if got := ConsentChoiceOf(name); got != want {
			t.Errorf("%q has the rank %d, want %d", name, got, want)
		}
	}
}

func TestAnAddressMayHoldACommand(t *testing.T) {
	for address, want := range map[string]Consequence{
		"/items/7/delete": Deletes, "/items?action=remove_item": Deletes, "/pay": Pays, "/mail/send": Sends,
		"/pay-scales": "", "/help/delete-an-old-file": "", "/": "",
	} {
		u, err := url.Parse(address)
		if got := ConsequenceOfAddress(u); err != nil || got != want {
			t.Errorf("%s reads as %q (%v), want %q", address, got, err, want)
		}
	}
}

func TestAMessageIsNeverBothAnErrorAndASuccess(t *testing.T) {
	for _, c := range []struct {
		Message
		isError, confirms bool
	}{
		{Message{Text: "Changes saved."}, false, true},
		{Message{Text: "Changes not saved."}, true, false},
		{Message{Text: "Saved, but the email failed"}, true, false},
		{Message{Text: "Title is required"}, true, false},
		{Message{Text: "Account created. You must now sign in."}, false, true},
		{Message{Text: "Import completed with 0 errors"}, false, true},
		{Message{Text: "This cannot be undone"}, false, false},
		{Message{Text: "Invitation declined", Control: "Decline"}, false, true},
		{Message{Text: "Card declined", Control: "Pay"}, true, false},
	} {
		if c.IsError() != c.isError || c.PlainlyConfirms() && !c.confirms || c.Confirms() != c.confirms {
			t.Errorf("%+v: an error %t, a success %t", c.Message, c.IsError(), c.Confirms())
		}
	}
}
