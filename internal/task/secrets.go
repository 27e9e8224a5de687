package task

import (
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/grammar"
)

var secretWords = english.List("password|passphrase|passcode|pass|pwd|pw|passwd|pin|secret|token|api key|access key|private key|cvv|cvc")

var runningOn = english.List("into|and")

func passwordsInAddresses(steps []string) (passwords []string) {
	for _, token := range english.Read(strings.Join(steps, " ")) {
		if u, err := url.Parse(token.Text); err == nil {
			if password, _ := u.User.Password(); password != "" {
				passwords = append(passwords, password)
			}
		}
	}
	return passwords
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
		}
		grammar.Walk(readings, func(c grammar.Command) {
			secretField := english.Read(english.Fold(c.Target.Words)).Has(secretWords)
			switch c.Intent {
			case grammar.SignIn:
				secrets = append(secrets, c.Values[1])
			case grammar.Type, grammar.Set, grammar.Append:
				// The longer readings of "Type ada into User and x into Password" take other words for the value.
				runsOn := english.Read(c.Target.Words).Has(runningOn) || !c.Quoted && english.Read(c.Value).Has(runningOn)
				if (secretField || c.Target.Empty() && afterSecretField) && !runsOn {
					secrets = append(secrets, c.Value)
				}
			case grammar.Click, grammar.Clear:
				afterSecretField = secretField
			}
		})
	}
	slices.Sort(secrets)
	return slices.DeleteFunc(slices.Compact(secrets), func(secret string) bool { return secret == "" || Variable.MatchString(secret) })
}

