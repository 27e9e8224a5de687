package task

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/grammar"
)

var (
	passwordWords = english.List("password|passphrase|passcode|passwd|pwd")
	stating       = english.List("is|:|=|-|–|—|should be|will be|which is|being")
	linking       = english.List("of|to|with|as|from|field|box")
	giving        = english.List("with|and|using|use|enter|type|,|;|(|/")
	owning        = english.List("the|my|a|his|her|their|our|new|old|current|temporary|initial|admin")
	signingIn     = english.List("log in|login|log on|sign in|sign on|authenticate|credentials|creds")
	// These go on with the sentence, or make a compound such as "password reset".
	ordinary = english.List("the|that|this|then|and|for|from|into|with|when|which|what|named|called|given|provided|shown|above|below|again|still|also|" +
		"required|wrong|correct|incorrect|empty|missing|valid|invalid|expired|weak|strong|hidden|visible|changed|something|same|" +
		"reset|recovery|field|page|form|link|policy|manager|managers|change|settings|strength|protection|authentication|login|expiry|confirmation|hint")

	glued = regexp.MustCompile(`(?i)(^|[\s(\[])(password|passphrase|passcode|passwd|pwd|pw|pass|pin|token|secret)([:=])([^\s"'“‘])`)
	aside = regexp.MustCompile(`\(((?:[^()"]|"[^"]*")*\s(?:[^()"]|"[^"]*")*)\)([\s.,;]|$)`)
	pair  = regexp.MustCompile(`^[\w.@+-]+[/:](\S{4,})$`)
)

// isOdd reports whether a word could not be one of a sentence.
func isOdd(word string) bool {
	inner := strings.TrimRight(word, "?!")
	lower := strings.ToLower(inner)
	_, isPlainHyphenated := strings.CutSuffix(lower, "-protected")
	return !isPlainHyphenated && !grammar.IsAddress(word) && !strings.HasPrefix(word, "#") &&
		(strings.ContainsFunc(inner, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' && r != '’' }) ||
			len(inner) > 1 && inner[1:] != lower[min(1, len(lower)):] && inner != strings.ToUpper(inner))
}

// suspectsIn finds what a step's words mark as a password, without knowing what the step means.
func suspectsIn(step string) (suspects english.Phrase) {
	p := english.Read(aside.ReplaceAllString(glued.ReplaceAllString(step, "$1$2 $3 $4"), "( $1 )$2"))
	for at := range p {
		if after, found := p[at:].After(signingIn); found {
			suspects = append(suspects, secondOfPair(after)...)
		}
		after, found := p[at:].After(secretWords)
		// "Pin the issue" and "Pass 'Budget' on" give nothing away.
		if isVerb := p[at:].StartsWith(english.List("pin|pass")) && (at == 0 || p[at-1].Word == "then") && !after.StartsWith(stating); !found || isVerb {
			continue
		}
		before := p[:at].Drop(owning)
		_, isGiven := before.Before(giving)
		suspects = append(suspects, valuesAfter(after, p[at:].StartsWith(passwordWords), isGiven || len(before) == 0)...)
		if rest := before.Drop(english.List("into|in|as|for")); len(rest) > 0 && len(rest) < len(before) {
			value := rest[len(rest)-1:]
			if _, isEntered := rest[:len(rest)-1].Before(giving); value[0].Quoted || isOdd(value[0].Text) || isEntered && !value.Is(ordinary) {
				suspects = append(suspects, value[0])
			}
		}
	}
	return suspects
}

// valuesAfter reads what follows a word such as "password". An ordinary word counts only where the sentence leaves no doubt.
func valuesAfter(after english.Phrase, isPassword, isGiven bool) (values english.Phrase) {
	const longestOwner = 4 // words, as in "the password for the admin account is …"
	for n := 2; after.StartsWith(english.List("for|of")) && n <= longestOwner && n < len(after); n++ {
		if after[n:].StartsWith(stating) || after[n].Word == "to" {
			after = after[n:]
		}
	}
	rest := after.Skip(linking)
	stated := rest.StartsWith(stating) || after.StartsWith(english.List("to|from"))
	if rest = rest.Skip(stating); len(rest) == 0 || len(rest[0].Text) < 4 {
		return nil
	}
	if rest[0].Quoted || isOdd(rest[0].Text) || isPassword && (stated || isGiven) && !rest.StartsWith(ordinary) {
		values = rest[:1:1]
	}
	if values != nil && after.StartsWith(english.List("from")) && len(rest) > 2 && rest[1].Word == "to" {
		values = append(values, rest[2])
	}
	return values
}

// secondOfPair reads "as ada/hunter2" and "with ada / hunter2".
func secondOfPair(after english.Phrase) english.Phrase {
	const reach = 8
	for at := range min(len(after), reach) {
		introduced := at == 0 || after[at-1:at].Is(english.List("as|with|using|:|are|(|credentials"))
		if found := pair.FindStringSubmatch(after[at].Text); found != nil && introduced && !grammar.IsAddress(after[at].Text) && !strings.Contains(after[at].Text, "://") {
			return english.Phrase{{Text: found[1], Quoted: true}}
		}
		if introduced && at+2 < len(after) && after[at+1].Word == "/" && !after[at+2:].StartsWith(secretWords) {
			return english.Phrase{{Text: after[at+2].Text, Quoted: true}}
		}
	}
	return nil
}
