package task

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

var (
	passwordWords = english.List("password|passphrase|passcode|passwd|pwd|" + foreignPasswords)
	stating       = english.List("is|:|=|-|–|—|->|=>|→|should be|will be|which is|being|is now|is just|is still|is simply|ist|est|es")
	linking       = english.List("of|to|with|as|from|field|box")
	giving        = english.List("with|and|using|use|enter|type|paste|by|via|,|;|(|/")
	owning        = english.List("the|my|a|his|her|their|our|new|old|current|temporary|initial|admin")
	signingIn     = english.List("log in|login|log on|sign in|sign on|authenticate|credentials|creds")
	// These go on with the sentence, or make a compound such as "password reset".
	ordinary = english.List("the|that|this|then|and|for|from|into|with|when|which|what|named|called|given|provided|shown|above|below|again|still|also|" +
		"required|wrong|correct|incorrect|empty|missing|valid|invalid|expired|weak|strong|hidden|visible|changed|something|same|" +
		"reset|recovery|field|page|form|link|policy|manager|managers|change|settings|strength|protection|authentication|login|expiry|confirmation|hint|" +
		"rules|requirements|generator|generators|policies|fields|resets|history|length|prompt|dialog|screen|section|tab|support|sharing|security")
	// After one of these, a clause is about passwords and gives none in plain words.
	discussing = english.List("whether|why|how|saying|about|check if|check that|verify that|sure that")
	sending    = english.List("send|email|mail|text|give|forward")

	aside = regexp.MustCompile(`\(((?:[^()"]|"[^"]*")*\s(?:[^()"]|"[^"]*")*)\)([\s.,;]|$)`)
	pair  = regexp.MustCompile(`^[\w.@+-]+[/:](\S{4,})$`)
)

// respellings put the ways in which files and chats write a password into words.
var respellings = []struct {
	pattern *regexp.Regexp
	as      string
}{
	{regexp.MustCompile(`(?i)\b(user(name)?|login|e-?mail) ?(/|and) ?password( are\b|:)`), "credentials :"},
	{regexp.MustCompile(`(?i)\bapi[_-]?key\b`), "api key"},
	{regexp.MustCompile(`\b[a-z]+(Password[:=])`), "$1"},
	{regexp.MustCompile(`(?i)(\bu: ?\S+ )p:`), "${1}password:"},
	{regexp.MustCompile(`(?i)\b(password|pin)['’]s `), "$1 is "},
	{regexp.MustCompile(`(?i)(\S+) \((password|pw)\)`), "$1 as the password"},
	{regexp.MustCompile(`(?i)(?:--|\*\*)(password|token|api key)(:?)(?:\*\*)?`), "$1$2"},
	{regexp.MustCompile(`(?i)"\w*?(password|passwd|pwd|pin|token|secret|api key)" ?: ?("[^"]*")`), " $1 : $2 "},
	{regexp.MustCompile(`(?i)(^|[\s(\[,;])(?:\w+_)?(password|passphrase|passcode|passwd|pwd|pw|pass|pin|token|secret|api key)([:=])([^\s"'“‘])`), "$1 $2 $3 $4"},
	{regexp.MustCompile(`\[([^\[\]]*\s[^\[\]]*)\]([\s.,;]|$)`), "( $1 )$2"},
	{aside, "( $1 )$2"},
}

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
	for _, r := range respellings {
		step = r.pattern.ReplaceAllString(step, r.as)
	}
	p := english.Read(step)
	for at := range p {
		if after, found := p[at:].After(signingIn); found {
			suspects = append(suspects, secondOfPair(after)...)
		}
		after, found := p[at:].After(secretWords)
		// "Pin the issue" and "Pass 'Budget' on" give nothing away.
		if isVerb := p[at:].StartsWith(english.List("pin|pass")) && (at == 0 || p[at-1].Word == "then") && !after.StartsWith(stating); !found || isVerb {
			continue
		}
		m := marker{p[:at], p[at : len(p)-len(after)], after}
		suspects = slices.Concat(suspects, m.valuesAfter(), m.valueFurtherOn(), m.valueBefore())
	}
	return append(suspects, passwordsNearby(p, len(suspects) > 0)...)
}

var (
	mentioning = passwordWords + "|passwords"
	// These come before the name of whoever or whatever has the password.
	possessing = english.List("for|of|as|user|username|user name|account|login|named|called|in|on|at|from|email|code")
)

// passwordsNearby finds what looks like a password in a step that speaks of one, however the two are joined.
// Once the wording has given one away, what comes before the word is rather the user's name.
func passwordsNearby(p english.Phrase, onlyAfter bool) (found english.Phrase) {
	for at, token := range p {
		spoken := p[:at].Has(mentioning) || !onlyAfter && p.Has(mentioning)
		if spoken && isGibberish(token) && !p[:at].Drop(stating).EndsWith(possessing) {
			found = append(found, token)
		}
	}
	return found
}

// isGibberish reports whether a word has a digit, and letters of both cases or a symbol that no name has.
func isGibberish(t english.Token) bool {
	has := func(class func(rune) bool) bool { return strings.ContainsFunc(t.Text, class) }
	mixed := has(unicode.IsUpper) || strings.ContainsAny(strings.TrimRight(t.Text, "?!"), "!$%&*")
	return len(t.Text) >= 8 && isKeyLike(t) && isOdd(t.Text) && !has(unicode.IsSpace) && has(unicode.IsDigit) && has(unicode.IsLower) && mixed &&
		!strings.HasSuffix(t.Word, "'s") && !strings.ContainsAny(t.Text, "/.")
}

// isKeyLike is for where the sentence says little: it is false for "2FA", "re-open" and an email address.
func isKeyLike(t english.Token) bool {
	isEmail := strings.Contains(t.Text, "@") && strings.Contains(t.Text, ".")
	return len(t.Text) >= 6 && !isEmail && (t.Quoted || isOdd(t.Text) && strings.ContainsAny(t.Text, "0123456789!#$%&*@_"))
}

// secondOfPair reads "as ada/hunter2" and "with ada / hunter2".
func secondOfPair(after english.Phrase) english.Phrase {
	const reach = 8
	for at := range min(len(after), reach) {
		introduced := at == 0 || after[at-1:at].Is(english.List("as|with|using|:|are|(|credentials"))
		if found := pair.FindStringSubmatch(after[at].Text); found != nil && introduced && !grammar.IsAddress(after[at].Text) && !strings.Contains(after[at].Text, "://") &&
			(!after[at].Capitalised() || strings.ToLower(found[1][:1]) == found[1][:1] || isKeyLike(english.Token{Text: found[1]})) { // not "Google/GitHub"
			return english.Phrase{{Text: found[1], Quoted: true}}
		}
		if introduced && at+2 < len(after) && (after[at+1].Word == "/" || after[at+1].Word == "and" && isKeyLike(after[at+2])) && !after[at+2:].StartsWith(secretWords) {
			return english.Phrase{{Text: after[at+2].Text, Quoted: true}}
		}
	}
	return nil
}
