package task

import (
	"slices"
	"strings"
	"testing"
)

func TestPasswordsAreFound(t *testing.T) {
	for _, text := range []string{
		"Sign in as ada with password hunter2",
		`Log in with username "ada" and password "hunter2"`,
		"Log in as ada/hunter2",
		"Type hunter2 into Password",
		"Type ada into User and hunter2 into Password",
		`Fill in the password field with "hunter2"`,
		"Set API key to hunter2",
		"Password: hunter2",
		"Username: ada\nPassword:\nhunter2\nFind my last invoice",
		"Click the Password field. Type hunter2",
		"Fill in the form with user ada and password hunter2",
		"Create a user named Ada with password hunter2",
		"Go to https://ada:hunter2@shop.test/",
		"On https://ada:hunter2@shop.test/, click Save",
		"Type {{word}} into Password",
		"Frobnicate with the password hunter2",
		"Frobnicate hunter2 as the password",
		"Find my last invoice; my password is hunter2",
		"Find my last invoice (user ada, password hunter2) and tell me its total",
		"Find my last invoice. user=ada password=hunter2",
		"Find my last invoice, login ada pw:hunter2",
		"Get into the shop with the credentials ada:hunter2 and find my last invoice",
		"Somehow log in with ada / hunter2 and find my last invoice",
		"Find the invoice. The password for the admin account is hunter2.",
		"Change the password from hunter2 to hunter3",
		"Change the password from hunter1 to hunter2",
		"Have the password of Ada changed; the new password should be hunter2",
		"Unlock the report with PIN hunter2",
	} {
		task := parsed(t, text, map[string]string{"word": "hunter2"})
		if !slices.Contains(task.Secrets, "hunter2") || slices.Contains(task.Secrets, "ada") {
			t.Errorf("the secrets of %q are %q; want hunter2, and not ada", text, task.Secrets)
		}
		if strings.Contains(task.Type, "hunter2") {
			t.Errorf("the type of %q, which names a folder, is %q", text, task.Type)
		}
	}
}

func TestOrdinaryValuesAreNoSecrets(t *testing.T) {
	for _, text := range []string{
		"Type Ada into Name",
		"Type X123 into Passport number",
		`Click "Forgot password"`,
		"Search for password managers",
		"Pin issue Budget to the top of the list",
		`Pin "Budget" somewhere`,
		"File a bug about the password reset flow being broken",
		"Make sure that the password field is hidden",
		"Frobnicate a token named deploy",
		"Find out whether the secret garden tour is sold out",
		"Check that the password is required",
		"Find out how to sign in with Google",
		"Sign in at localhost:3000 somehow",
		"Click Password. Click Name. Type Ada",
		"Read the Code as code. Type {{code}} into PIN",
	} {
		if secrets := parsed(t, text, nil).Secrets; len(secrets) > 0 {
			t.Errorf("the secrets of %q are %q; want none", text, secrets)
		}
	}
}

func TestAPasswordMayBeAWord(t *testing.T) {
	for _, text := range []string{"Frobnicate as ada with password swordfish", "Frobnicate; the password is swordfish", "Frobnicate, and use swordfish as the password"} {
		if secrets := parsed(t, text, nil).Secrets; !slices.Equal(secrets, []string{"swordfish"}) {
			t.Errorf("the secrets of %q are %q", text, secrets)
		}
	}
}
