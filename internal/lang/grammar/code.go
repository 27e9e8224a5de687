package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
)

var (
	codeKinds = english.List("the|my|current|2fa|mfa|two-factor|two factor|one-time|one time|authenticator|authentication|auth|verification|6-digit|six-digit|6 digit|six digit")
	codeNouns = english.List("code|passcode|otp|totp|2fa|mfa")
)

// NamesCode reports whether words are one of the many names for a second factor's code.
func NamesCode(words string) bool {
	name := english.Read(words).Drop("field|box|boxes|input")
	kinds, isCode := name.Before(codeNouns)
	return isCode && len(kinds.Drop(codeNouns).Skip(codeKinds)) == 0
}

// cutCode takes "and code 123456" or "and 123456 as the code" off the end of a sign-in.
func cutCode(p phrase) (credentials phrase, code string) {
	for _, s := range p.Splits("and|,|, and|with|and with|using|, using|, with|plus") {
		last := len(s.Right) - 1
		if NamesCode(s.Right[:last].Drop(":|=").String()) {
			return s.Left, s.Right[last].Text
		}
		if name, found := s.Right[1:].After("as|for"); found && NamesCode(name.String()) {
			return s.Left, s.Right[0].Text
		}
	}
	return p, ""
}

// precedesCode reports whether the rest of the step is a code, and so more of the sign-in.
func (c cut) precedesCode() bool {
	before, code := cutCode(slices.Concat(c.words, c.conjunction, c.rest))
	return code != "" && len(before) == len(c.words)
}
