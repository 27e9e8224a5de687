package task

import (
	"slices"
	"strings"
	"testing"
)

func TestTheManyWaysToGiveAPassword(t *testing.T) {
	for text := range strings.Lines(`Find my invoice. My password's hunter2
		Find my invoice. The password I use is hunter2
		Find my invoice. My password on this site is hunter2
		Find my invoice. The password for ada@example.com at the shop is hunter2
		Find my invoice. The password is now hunter2
		Find my invoice. The password is just hunter2
		Find my invoice. hunter2 is my password
		Find my invoice. hunter2 is the admin password
		Find my invoice (password: hunter2)
		Find my invoice (pw hunter2)
		Find my invoice [password hunter2]
		Find my invoice with ada (username) and hunter2 (password)
		Find my invoice. Password -> hunter2
		Find my invoice. Password => hunter2
		Find my invoice. **Password:** hunter2
		Find my invoice. Username/password: ada/hunter2
		Find my invoice. The username and password are ada and hunter2
		Find my invoice with {"user": "ada", "password": "hunter2"}
		Find my invoice with {"user":"ada","password":"hunter2"}
		Find my invoice with DB_PASSWORD=hunter2
		Find my invoice with api_key=hunter2
		Find my invoice with the API-key hunter2
		Find my invoice with --password hunter2
		Find my invoice at https://shop.test/in?user=ada&password=hunter2&next=1
		Find my invoice as user=ada,password=hunter2
		Find my invoice. Passwort: hunter2
		Find my invoice. Mot de passe : hunter2
		Find my invoice. Contraseña: hunter2
		Find my invoice. If it asks for a password, use hunter2
		Find my invoice. When asked for the password, type hunter2 and go on
		Find my invoice. For the password use hunter2
		Can you find my invoice with password hunter2?
		Find my invoice, the password is hunter2!
		Reset Ada's password to hunter2
		Set the password for Grace Hopper to hunter2
		Somehow sign in with ada@example.com and hunter2
		Sign in as ada with password hunter2 and code 123456
		Find my invoice. The secret key is hunter2
		Find my invoice. The PIN code is hunter2
		Put hunter2 in the password box and work out the rest
		Use hunter2 for both password fields`) {
		text = strings.TrimSpace(text)
		if secrets := parsed(t, text, nil).Secrets; !slices.Contains(secrets, "hunter2") || slices.Contains(secrets, "ada") {
			t.Errorf("the secrets of %q are %q; want hunter2, and not ada", text, secrets)
		}
	}
}

func TestWhatLooksLikeAPasswordBesideTheWordIsOne(t *testing.T) {
	for text := range strings.Lines(`Find my invoice. The password was X
		Find my invoice, the password is probably X
		Make X my new password
		Work out a new account with X as its password
		When prompted for a password, put X
		Find my invoice. The password is Other-pw1 or X
		Somehow try the passwords Other-pw1 and X
		Find my invoice with newPassword=X
		Find my invoice. u: JohnDoe123 p: X
		Sign in as JohnDoe123 with password X
		Set the password for JohnDoe123 to X`) {
		text = strings.Replace(strings.TrimSpace(text), "X", "Tr0ub4dor-x9", 1)
		if secrets := parsed(t, text, nil).Secrets; !slices.Contains(secrets, "Tr0ub4dor-x9") || slices.Contains(secrets, "JohnDoe123") {
			t.Errorf("the secrets of %q are %q", text, secrets)
		}
	}
}

func TestATasksTypeHasNoWordOfASecret(t *testing.T) {
	for text, want := range map[string]string{"Search for X": "search", "Submit X": "submit", "X is my password, work it out": "is task", "Click Save": "click save"} {
		if got := parsed(t, strings.Replace(text, "X", "Tr0ub4dor-x9", 1), nil).TypeWithout([]string{"Tr0ub4dor-x9", "a"}); got != want {
			t.Errorf("%q is of the type %q, want %q", text, got, want)
		}
	}
}

func TestWordsNearAPasswordAreNone(t *testing.T) {
	for text := range strings.Lines(`Find out whether the password is stored safely
		File a bug saying the password is rejected on mobile
		File a bug saying that the password is being logged
		Work out why the password is never accepted
		Find the article about login and password rules
		Find the page with password requirements
		Password rules: find them and summarise them
		Find out how to use password generators
		Send the password to ada@example.com
		Reset the password for ada@example.com
		Reset the password of user42
		Reset the password for JohnDoe123
		Reset JohnDoe123's password
		File a bug that the password page fails on Chrome131
		Email the password reset link to grace@example.com
		Create a token called ci-deploy
		Revoke the token "ci-deploy"
		Delete the secret DEPLOY_KEY
		Find out when the token ci-deploy expires
		Find the issue and pin "Budget 2027" to the top
		Buy a day pass for 2027-01-05
		Buy a ski pass 2027
		Find out if the tests pass on v1.2.3
		Type ci-deploy into Token name
		Set Password hint to "first pet"
		Find the price of the token ETH-USD
		Search for "password" in ada/shop
		Somehow log in with Google/GitHub
		Find the Secret Santa list
		Click "Sign in" in the password dialog`) {
		text = strings.TrimSpace(text)
		if secrets := parsed(t, text, nil).Secrets; len(secrets) > 0 {
			t.Errorf("the secrets of %q are %q; want none", text, secrets)
		}
	}
}
