package task

import (
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

var secretWords = english.List("password|passphrase|passcode|pass|pwd|pw|passwd|pin|secret|token|api key|access key|private key|secret key|pin code|pin number|cvv|cvc|" + foreignPasswords)

const foreignPasswords = "passwort|kennwort|mot de passe|contraseña|senha"

// aboutSecrets make a field's name that of something else: "Token name".
var aboutSecrets = english.List("name|label|title|description|hint|question|expiry|expiration|scope|type|symbol|length")

var runningOn = english.List("into|and")

// PasswordsAt returns the passwords in an address: that of user:password@, and those in its query.
func PasswordsAt(address string) (passwords []string) {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	password, _ := u.User.Password()
	passwords = append(passwords, password)
	for name, values := range u.Query() {
		if english.Read(name).Is(passwordWords) {
			passwords = append(passwords, values...)
		}
	}
	return slices.DeleteFunc(passwords, func(password string) bool { return password == "" })
}

// passwordsOutsideSteps finds those whose marks will be no part of a step: in the start's address, or on the line under "Password:".
func passwordsOutsideSteps(lines []string) (passwords []string) {
	for i, line := range lines {
		words := english.Read(line)
		for _, token := range words {
			passwords = append(passwords, PasswordsAt(token.Text)...)
		}
		label, isLabel := words.Before(english.List(":"))
		if _, marks := label.Before(secretWords); isLabel && marks && i+1 < len(lines) {
			if next := english.Read(lines[i+1]); len(next) == 1 && !HasBraces(next[0].Text) {
				passwords = append(passwords, next[0].Text)
			}
		}
	}
	return passwords
}

// NamesSecret reports whether a field of this name takes a password or the like.
func NamesSecret(field string) bool { return namesSecret(english.Read(english.Fold(field))) }

func namesSecret(field english.Phrase) bool {
	for at := range field {
		if after, found := field[at:].After(secretWords); found && !after.StartsWith(aboutSecrets) {
			return true
		}
	}
	return false
}

// secretsIn finds passwords before anything is written down, by what each step does with its values.
func secretsIn(steps []string) (secrets []string) {
	afterSecretField := false
	for _, step := range steps {
		readings, err := grammar.Parse(step)
		for _, suspect := range suspectsIn(step) {
			// A step that the rules can read may still be a goal to a model.
			if err != nil || suspect.Quoted || isOdd(suspect.Text) {
				secrets = append(secrets, suspect.Text)
			}
			// A mark at the end may be the password's or the sentence's.
			if bare := strings.TrimRight(suspect.Text, "?!"); bare != suspect.Text && !suspect.Quoted && isOdd(bare) {
				secrets = append(secrets, bare)
			}
		}
		grammar.Walk(readings, func(c grammar.Command) {
			secretField := NamesSecret(c.Target.Words)
			switch c.Intent {
			case grammar.SignIn:
				secrets = append(secrets, c.Values[1])
			case grammar.Type, grammar.Set, grammar.Append:
				// The longer readings of "Type ada into User and x into Password" take other words for the value.
				runsOn := english.Read(c.Target.Words).Has(runningOn) || !c.Quoted && english.Read(c.Value).Has(runningOn)
				if (secretField || c.Target.Empty() && afterSecretField) && !runsOn {
					secrets = append(secrets, c.Value)
				}
			case grammar.SendRequest:
				secrets = append(secrets, c.HTTP.Password)
				for _, header := range c.HTTP.Headers {
					// "Bearer" is no part of the secret.
					if words := strings.Fields(header.Value); IsCredentialName(header.Name) && len(words) > 0 {
						secrets = append(secrets, words[len(words)-1])
					}
				}
			case grammar.Click, grammar.Clear:
				afterSecretField = secretField
			}
		})
	}
	slices.Sort(secrets)
	return slices.DeleteFunc(slices.Compact(secrets), func(secret string) bool { return secret == "" || AwaitsReading(secret, steps) })
}
