package grammar

import (
	"slices"
	"testing"
)

func TestASignInMayHaveACode(t *testing.T) {
	for _, step := range []string{
		`Sign in as ada with password pw and code 123456`,
		`Log in as ada with password "pw" and the 2FA code "123456"`,
		`Log in with username ada, password pw and TOTP 123456`,
		`Sign in as ada with password pw, one-time code: 123456`,
		`Sign in as ada/pw with authenticator code 123456`,
		`Sign in as ada with password pw, using "123456" as the verification code`,
	} {
		readings, err := Parse(step)
		if err != nil {
			t.Error(err)
		} else if c := Plainest(readings); !slices.Equal(c.Values, []string{"ada", "pw"}) || c.Phrase != "123456" {
			t.Errorf("%q signs in with %q and the code %q", step, c.Values, c.Phrase)
		}
	}
}
