package grammar

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/errand/errand/internal/core/english"
)

// The stock steps of Capybara and of Behat's Mink. Most are plain English, and read like any other step.
// Those that are not, or that mean something else there, are reworded here.

// stockSteps has a pattern and its rewording. In a pattern, Q is any quotation and S one that holds a CSS selector.
// In a rewording, css() and literal() convert the quotation in them.
var stockSteps = [][2]string{
	{`I(?: am on|'m on| go to| visit) (?:the )?home ?page`, `Go to /`},
	{`I move backwards? one page`, `Go back`},
	{`I move forwards? one page`, `Go forward`},
	{`I additionally (select .*)`, `$1`},
	{`I attach the file at (.*)`, `Attach the file $1`},
	{`I fill in (Q) with : (Q)`, `Fill in $1 with $2`},
	{`show me the page|save and open the page|(?:print|show) (?:the )?(?:last response|current URL)`, `Take a screenshot`},

	{`I should (not )?(?:still )?be (?:on|at|redirected to|taken to|sent to) (?:the )?home ?page`, `Verify that the URL is ${1}"/"`},
	{`I should (not )?(?:still )?be (?:on|at|redirected to|taken to|sent to) (Q|/\S*)`, `Verify that the URL is ${1}$2`},
	{`I should (?:still )?be (?:on|at|redirected to|taken to|sent to) (the .* page)`, `Verify that I am on $1`},
	{`the (?:current )?path should (not )?be (Q)`, `Verify that the URL is ${1}$2`},
	{`the page should (not )?have (?:the )?current path (Q)`, `Verify that the URL is ${1}$2`},
	{`the (?:current )?(?:URL|address) should (not )?match (Q)`, `The URL should ${1}contain literal($2)`},

	{`the page should (not )?have (?:the )?(?:content|text) (Q)`, `I should ${1}see $2`},
	{`the page should (not )?have (?:the )?title (Q)`, `The page title should ${1}contain $2`},
	{`I should (not )?see text matching (Q)`, `I should ${1}see literal($2)`},
	{`I should (not )?see (?:a|the) link to (Q)`, `I should ${1}see the $2 link`},
	{`(Q) should (not )?be selected (?:for|from|in) (Q)`, `The $3 field should ${2}be $1`},

	{`I should (not )?see (Q) (?:within|in) (?:the )?(S)(?: element)?`, `css($3) should ${1}contain $2`},
	{`I should (not )?see (Q) within (.*)`, `I should ${1}see $2 in $3`},
	{`the (S) element should (not )?contain (Q)`, `css($1) should ${2}contain $3`},
	{`(?:I should (not )?see an? (S) element|the page should (not )?have (?:css|selector) (Q))`, `I should ${1}${3}see css($2$4)`},
	{`I should see (\d+) (S) elements?`, `I should see $1 css($2) elements`},
	{`I fill in (Q) with (Q) within (S)`, `Set $1 in css($3) to $2`},
	{`I fill in (Q) with (Q) within (.*)`, `Set $1 in $3 to $2`},
	{`(I .*) within (S)`, `$1 in css($2)`},
	{`I click (?:on )?the (S) element`, `Click css($1)`},
}

var (
	stockPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
		quotations := strings.NewReplacer("(Q", `(⟦[qs]\d+⟧`, "(S", `(⟦s\d+⟧`)
		for _, stock := range stockSteps {
			patterns = append(patterns, regexp.MustCompile(`^(?i:`+quotations.Replace(stock[0])+`)$`))
		}
		return patterns
	})
	placeholder  = english.Pattern(`(?:(css|literal)\()?⟦[qs](\d+)⟧\)?`)
	looksLikeCSS = english.Pattern(`^([.#][a-zA-Z_]|\[[a-z]|(` + htmlTags + `|body)($|[.#\[:]| [>+~.#\[]| (` + htmlTags + `)\b))`)
)

const noRegularExpressions = `errand does not match regular expressions; give the words themselves, as in: I should see "Saved"`

// reworded returns a stock step in errand's words, and any other step as it is. doubt says why it cannot be done.
func reworded(step string) (text, doubt string) {
	words := english.Read(step).Skip("given|when|then|and|but").Drop(".")
	if len(words) == 0 || !words[0].Quoted && !words.StartsWith("i|i'm|the|show|save|print") || strings.Contains(step, "⟦") {
		return step, ""
	}
	// Quotations are set aside, so that no pattern can match the words in one.
	parts := make([]string, len(words))
	for i, word := range words {
		switch parts[i] = word.Raw; {
		case word.Quoted && looksLikeCSS().MatchString(word.Text) && !strings.Contains(word.Text, "`"):
			parts[i] = "⟦s" + strconv.Itoa(i) + "⟧"
		case word.Quoted:
			parts[i] = "⟦q" + strconv.Itoa(i) + "⟧"
		}
	}
	outline := strings.Join(parts, " ")
	for i, pattern := range stockPatterns() {
		if !pattern.MatchString(outline) {
			continue
		}
		text = placeholder().ReplaceAllStringFunc(pattern.ReplaceAllString(outline, stockSteps[i][1]), func(match string) string {
			found := placeholder().FindStringSubmatch(match)
			at, _ := strconv.Atoi(found[2])
			switch quotation := words[at]; {
			case found[1] == "css":
				return "`css=" + quotation.Text + "`"
			case found[1] == "literal" && strings.ContainsAny(quotation.Text, `\+*?()|[]^$`):
				doubt = noRegularExpressions
			}
			return words[at].Raw
		})
		return text, doubt
	}
	return step, ""
}
