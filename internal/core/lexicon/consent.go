package lexicon

import "github.com/errand/errand/internal/core/english"

// ConsentChoice is a way out of a consent banner. Accepting is never one.
type ConsentChoice int

// The choices run from the most private.
const (
	Decline ConsentChoice = iota
	NecessaryOnly
	CloseBanner
	SaveSettings
	OpenSettings
	NoChoice
)

var (
	consent = anyOf(`cookie|consent|tracking|your privacy|privacy (choices|preferences|settings)|personali[sz]ed ads|our partners`)
	choices = [NoChoice]pattern{
		Decline: anyOf(`^(` + translated(`reject|decline|deny|refuse|disagree|disable|opt out|no thanks|i (decline|refuse|do not|dont)|do not|dont`,
			func(l language) string { return l.decline }) + `)\b`),
		NecessaryOnly: anyOf(`\b(only|just)\b.*\b(necessary|essentials?|required)\b|\b(necessary|essentials?|required)\b.*\bonly\b`,
			`^(accept|allow|use) (strictly )?(necessary|essential|required)|without (accepting|agreeing|cookies)`),
		CloseBanner:  anyOf(`^(close|dismiss)\b|^[x×✕✖]$`),
		SaveSettings: anyOf(`^(save|confirm|apply)\b.*\b(choices?|preferences|settings|selection)$|^save$`),
		OpenSettings: anyOf(`^(manage|customi[sz]e|more options|options|(cookie )?(settings|preferences))\b`),
	}
)

// AsksForConsent reports whether a banner's text is about cookies or tracking.
func AsksForConsent(text string) bool { return consent.matches(text) }

// ConsentChoiceOf returns the choice that a banner's button makes. "Reject and pay" makes none that errand may.
func ConsentChoiceOf(name string) ConsentChoice {
	folded := english.Fold(name)
	for choice, words := range choices {
		if words.matches(folded) && ConsequenceOf(name) != Pays && ConsequenceOf(name) != Deletes {
			return ConsentChoice(choice)
		}
	}
	return NoChoice
}
