package journal

import (
	"fmt"
	"strings"
	"testing"
)

func TestConcealGivesEachSecretItsSlot(t *testing.T) {
	r := NewRedactor("correct horse", "hunter2-x")
	r.Hide("correct horse")
	r.Hide("secret")
	for text, want := range map[string]string{
		"Type hunter2-x, then correct horse": "Type {{secret.2}}, then {{secret.1}}",
		"A secret and hunter2-x":             "A {{secret.3}} and {{secret.2}}",
		"Nothing to hide":                    "Nothing to hide",
	} {
		if got := r.Conceal(text); got != want {
			t.Errorf("%q is concealed as %q; want %q", text, got, want)
		}
		if got := r.Reveal(want); got != text {
			t.Errorf("%q is revealed as %q; want %q", want, got, text)
		}
	}
}

func TestConcealFindsAnEncodedSecret(t *testing.T) {
	if got := NewRedactor("correct horse").Conceal("/login?pw=correct%20horse"); got != "/login?pw={{secret.1}}" {
		t.Errorf("got %q", got)
	}
}

func TestRevealTellsSlotsApart(t *testing.T) {
	r := NewRedactor()
	for n := range 11 {
		r.Hide(fmt.Sprint("password-", strings.Repeat("x", n+1)))
	}
	const others = " {{secret.12}} {{secret.0}} {{name}}"
	if got := r.Reveal("{{secret.1}} {{secret.11}}" + others); got != "password-x password-xxxxxxxxxxx"+others {
		t.Errorf("got %q", got)
	}
}
