package lexicon

import "github.com/errand/errand/internal/core/english"

const (
	signIn   = `(sign|log)[ -]?(in|on)`
	userName = `user ?(name|id)?|e ?mail|login|account|identifier|phone`
)

var (
	signInAnyLanguage = translated(signIn, func(l language) string { return l.signIn })

	signInButton = anyOf(`^(` + signInAnyLanguage + `)\b`)
	signInTopic  = anyOf(`\b(` + signInAnyLanguage + `)\b|welcome back|session (has )?(expired|timed out)`)
	signInOrUp   = anyOf(`^(` + signIn + `\b|(sign|log) ?up\b|create (an |your |my )?account$|(reset|recover) (my |your )?(password|account)|send .*\b(link|instructions)$)`)
	signOut      = anyOf(`(^|[^a-z])(` + translated(`(sign|log)[ -]?(out|off)`, func(l language) string { return l.signOut }) + `)([^a-z]|$)`)
	signInPath   = anyOf(`(^|[^a-z])(log[_-]?[io]n|sign[_-]?in|o?auth2?|authorize|sso|saml|2fa|mfa|two[_-]factor|consent|callback)([^a-z]|$)`)
	provider     = anyOf(`^((sign|log) ?in|continue) (with|using|via)\b|single sign.on|\bsso\b`)

	userField    = anyOf(`\b(` + userName + `)\b`)
	mayAskWho    = anyOf(userName)
	newPassword  = anyOf(`\b(new|confirm|repeat|create|register|sign up)\b`)
	secondFactor = anyOf(`check your (e-?mail|inbox)|(sent|e-?mailed) (you )?(a|an|the) [a-z -]{0,20}(link|code)|two.(factor|step)|(verification|authentication|one.time) code`)
)

// IsSignInButton reports whether a button of this name signs in.
func IsSignInButton(name string) bool { return signInButton.matches(english.Fold(name)) }

// SignsInOrUp reports whether a button is expected to end at a sign-in page. That turns a check off,
// so only English counts: "Anmelden" also registers for an event.
func SignsInOrUp(name string) bool { return signInOrUp.matches(english.Fold(name)) }

// MentionsSignIn reports whether a title, a heading or a button is about signing in.
func MentionsSignIn(text string) bool { return signInTopic.matches(text) }

// MentionsSignOut reports whether a control, a question or a step is about signing out.
func MentionsSignOut(text string) bool { return signOut.matches(text) }

// IsSignInPath reports whether a host and path have a part that sign-in pages have.
func IsSignInPath(path string) bool { return signInPath.matches(path) }

// IsProviderButton reports whether a button signs in through another site.
func IsProviderButton(name string) bool { return provider.matches(name) }

// IsUserField reports whether a field's names say that it takes the name of who signs in.
func IsUserField(names string) bool { return userField.matches(english.Fold(names)) }

// MayBeUserField is IsUserField for a part of a word too, as in "Telephone". That is enough to stop at, though not to type in.
func MayBeUserField(names string) bool { return mayAskWho.matches(english.Fold(names)) }

// IsNewPasswordField reports whether a password field sets a password, and does not ask for it.
func IsNewPasswordField(names string) bool { return newPassword.matches(names) }

// AsksForSecondFactor reports whether a text says that a code or a link is needed to finish signing in.
func AsksForSecondFactor(text string) bool { return secondFactor.matches(text) }

// IsCodeField reports whether a field may take a second factor's code.
func IsCodeField(names string) bool {
	return wordsOf(names).Has("code|passcode|otp|totp|2fa|mfa|token|digit|one time|two factor|authenticator")
}

// IsOtherCodeField reports whether a field takes some other code.
func IsOtherCodeField(names string) bool {
	return wordsOf(names).Has("recovery|backup|scratch|zip|post|postal|area|country|promo|coupon|discount|gift")
}

// SendsSignInCode reports whether a button has the site send its own user a code or a link.
func SendsSignInCode(name string) bool {
	return wordsOf(name).Has("code|reset link|magic link|sign in link|login link")
}
