package lexicon

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// What lists say of themselves: their pagers, their totals, and the parts of their cards.

var (
	nextPage     = anyOf(`^(go to )?(the )?(next|older)( (page|results|entries|posts|items|\d+))?$`, `^(weiter|nachste( seite)?|(page )?suivante?|(pagina )?siguiente|proxim[ao]|volgende|successiv[ao]|avanti|次へ|下一页)$`)
	previousPage = anyOf(`^(go to )?(the )?(prev|previous|newer)( (page|results|entries|posts|items|\d+))?$`, `^(zuruck|vorherige( seite)?|(page )?precedente?|(pagina )?anterior|vorige|indietro|前へ|上一页)$`)
	firstPage    = anyOf(`^(go to )?(the )?first( page)?$`, `^(erste( seite)?|premiere( page)?|primera)$`)
	loadsMore    = anyOf(`^(load|show|see|view|get|fetch|display)( \d+)? (more|older|next)( \pL+){0,2}( \d+( \pL+)?)?$`, `^more (results|items|rows|entries|posts)$`, `^(mehr (laden|anzeigen)|(voir|charger|afficher) plus|(cargar|ver|mostrar) mas)$`)
	pagerWords   = anyOf(`\b(pagination|paginator|paginate|pager|paging|pagenav|pagy|pages)\b`, `\bpage (link|item|nav|navigation|numbers?|links)\b`)
	timeAgo      = anyOf(`\b((about |over |almost |less than )?(\d+|an?|a few) ?(s|m|h|d|secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?|months?|years?) ago|just now|now|yesterday|last (week|month|year))\b`)
)

// IsNextPage, IsPreviousPage and IsFirstPage report whether a name says so in words.
func IsNextPage(name string) bool     { return nextPage.matches(english.Fold(name)) }
func IsPreviousPage(name string) bool { return previousPage.matches(english.Fold(name)) }
func IsFirstPage(name string) bool    { return firstPage.matches(english.Fold(name)) }

// LoadsMore reports whether a name is that of a button which makes its list longer.
func LoadsMore(name string) bool {
	return loadsMore.matches(english.Fold(name)) && !isRisky(name) && !wordsOf(name).EndsWith("details|info|information|options|filters|columns|text")
}

// IsPager reports whether the name or the hints of a container say that it turns pages.
func IsPager(words string) bool { return pagerWords.matches(words) }

// WithoutAges drops the words such as "3 minutes ago", which change while nothing else does.
func WithoutAges(text string) string {
	// This is asked of every cell, and the pattern is slow.
	if lower := strings.ToLower(text); !slices.ContainsFunc([]string{"ago", "now", "yesterday", "last "}, func(word string) bool { return strings.Contains(lower, word) }) {
		return text
	}
	return timeAgo().ReplaceAllLiteralString(text, "")
}

const rowActions english.Terms = "edit|view|show|details|delete|remove|download|more|manage|select|copy|duplicate|preview|print|archive|approve|reject|send|add|pay|cancel|restore|read more|learn more"

// IsRowAction reports whether a button's name says what to do with a record, and nothing about it.
func IsRowAction(name string) bool {
	words := wordsOf(name)
	return len(words) <= 3 && words.StartsWith(rowActions) || words.Is("open")
}

// IsRowLink is IsRowAction for a link, which is more often a record's name: "Add dark mode".
func IsRowLink(name string) bool {
	return wordsOf(name).Is(rowActions+"|view details|show details|more details|add to cart|add to basket") && !strings.ContainsAny(name, "-_./")
}

// MarkDrawn returns "true" for the hints of a tick, "false" for those of a cross, and otherwise "".
func MarkDrawn(hints string) string {
	switch words := english.Read(hints); {
	case words.Has("checkbox|input|form"):
	case words.Has("check|checkmark|tick|yes|true"):
		return "true"
	case words.Has("times|cross|xmark|x|minus|false"):
		return "false"
	}
	return ""
}

// IsActionsHeading reports whether a column's heading says that it is there for controls.
func IsActionsHeading(heading string) bool {
	return heading == "" || wordsOf(heading).Is("action|actions|select|select all|all|operations|tools|options|manage|controls|menu|more|aktionen|acciones")
}

var cardFields = strings.Fields("title name price author date status description summary rating category tag label email phone location city company " +
	"stock sku owner assignee total amount quantity role address brand year type priority subtitle excerpt number time")

// FieldIn returns the word in an element's hints that says which part of a card it is, or "". In "price label" the first one does.
func FieldIn(hints string) string {
	for word := range strings.FieldsSeq(hints) {
		if word = english.Singular(word); slices.Contains(cardFields, word) {
			return word
		}
	}
	return ""
}

// IsStatusHeading reports whether a column has the states of its records.
func IsStatusHeading(heading string) bool { return wordsOf(heading).EndsWith("status|state|stage") }

// IsKindHeading reports whether a column tells what sort of thing each record is.
func IsKindHeading(heading string) bool {
	return IsStatusHeading(heading) || wordsOf(heading).EndsWith("type|kind|role|category")
}

// NamesApp reports whether a word for a person also ends the names of apps, as in "Site admin" and "Log viewer".
func NamesApp(noun string) bool {
	return wordsOf(noun).Is("admin|administrator|manager|editor|viewer|staff|owner|moderator")
}

// FitsAnyRecord reports whether a title in the plural leaves open what its records are, as "Results" does.
func FitsAnyRecord(noun string) bool {
	return wordsOf(noun).Is("result|item|record|entry|row|detail|setting|option|match|favorite|favourite|bestseller|content|other|this|its|logistic|analytic")
}

// kindsOfRecord are nouns that people use for one another.
var kindsOfRecord = []english.Terms{
	"user|member|account|person|profile", "customer|client|contact|person|account|company", "employee|staff|person|member",
	"issue|ticket|bug|task|case", "task|todo|job|chore", "post|article|page|story", "link|bookmark", "file|document|attachment|upload|download",
	"invoice|bill|expense", "product|article|good", "repository|repo|project", "message|email|mail|notification", "image|photo|picture", "order|purchase|sale",
}

// SameKindOfRecord reports whether a list of one is commonly called a list of the other.
func SameKindOfRecord(a, b string) bool {
	return english.Synonyms(a, b) || slices.ContainsFunc(kindsOfRecord, func(kind english.Terms) bool { return wordsOf(a).Is(kind) && wordsOf(b).Is(kind) })
}

// SameRole reports whether one word is short for the other, as the name of a role.
func SameRole(a, b string) bool {
	const admin = "admin|administrator"
	return strings.HasPrefix(a, "admin") && wordsOf(a).Is(admin) && wordsOf(b).Is(admin)
}

// IsStatus reports whether some words are a state that apps show by name, and no judgement such as "stale".
func IsStatus(words string) bool {
	return wordsOf(words).Is("on hold|open|closed|pending|overdue|paid|draft|failed|cancelled|canceled|active|archived|shipped|delivered|approved|rejected|refunded|published|in progress|done|blocked|disputed|sent")
}

// IsLate reports whether a state may follow from a date, and not be shown by name.
func IsLate(words string) bool { return wordsOf(words).Is("overdue|late|past due|expired") }

// IsDueHeading reports whether a column has the dates after which its records are late.
func IsDueHeading(heading string) bool {
	return wordsOf(heading).Has("due|deadline|expires|expiry|expiration")
}

// IsFinished reports whether a state leaves nothing to be late with.
func IsFinished(words string) bool {
	return len(words) < 20 && wordsOf(words).Is("paid|closed|done|completed|resolved|cancelled|canceled|void|refunded|delivered|archived|draft")
}

// CoversStatuses reports whether a state may stand for several others, as "open" does for pending and blocked.
func CoversStatuses(words string) bool { return wordsOf(words).Is("open|closed|active|archived") }

const totalWords english.Terms = "total|totals|subtotal|subtotals|sub total|grand total|sum|summe|gesamt|zwischensumme|sous total|totaal|totale"

// IsTotal reports whether a label only says that its row sums up others.
func IsTotal(label string) bool { return wordsOf(label).Is(totalWords) }

// NamesTotal is IsTotal for a label that may say more, as "North total" and "Total (3 items)" do.
func NamesTotal(label string) bool {
	// This is asked of every cell.
	if lower := strings.ToLower(label); !strings.Contains(lower, "tota") && !strings.Contains(lower, "sum") && !strings.Contains(lower, "gesamt") {
		return false
	}
	words := wordsOf(label)
	return len(words) <= 6 && (words.StartsWith(totalWords) || words.EndsWith(totalWords))
}

// IsKeyHeading reports whether a column has what tells each record from all others.
func IsKeyHeading(heading string) bool {
	return heading == "#" || wordsOf(heading).EndsWith("id|number|no|nr|reference|ref|sku|key")
}

// IsNothing reports whether a cell only shows that it has no value.
func IsNothing(text string) bool {
	return slices.Contains([]string{"", "-", "–", "—", "--", "n/a"}, strings.ToLower(strings.TrimSpace(text)))
}

// IntroducesValue reports whether some words of a card only lead up to the next, as "by" does to a name.
func IntroducesValue(text string) bool {
	return wordsOf(text).Is("by|on|at|in|from|due|opened|closed|created|updated|posted|posted by|created by|added|assigned to")
}
