package store

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

// Filter picks runs. Its zero value picks all.
type Filter struct {
	// Words must each be part of the id, app, task, values, error or summary, whatever their case and accents.
	Words    string
	Statuses []journal.Status
	// States are statuses as people are shown them: "waiting", "uncertain" and "rehearsed" stand in for a run's own.
	States   []string
	App      string
	Recorded bool
	// Schedule is the id of the one that made the runs.
	Schedule string
	// Flow is the id of the saved flow that they did.
	Flow string
}

var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// where is given the ids of the runs that wait for an answer.
func (f Filter) where(waiting []string) (clause string, arguments []any) {
	tests := []string{"1 = 1"}
	bind := func(values ...string) string {
		first := len(arguments) + 1
		for _, value := range values {
			arguments = append(arguments, value)
		}
		return placeholders(first, len(values))
	}
	if len(f.Statuses) > 0 {
		tests = append(tests, "status IN ("+placeholders(1, len(f.Statuses))+")")
	}
	for _, status := range f.Statuses {
		arguments = append(arguments, status)
	}
	if len(f.States) > 0 {
		// A list may not be empty, and no run has the id "".
		tests = append(tests, `CASE WHEN id IN (`+bind(append(waiting, "")...)+`) THEN 'waiting' WHEN uncertain = 1 THEN 'uncertain'
			WHEN rehearsal = 1 AND status = 'succeeded' THEN 'rehearsed' ELSE status END IN (`+bind(f.States...)+`)`)
	}
	if f.App != "" {
		tests = append(tests, "app = "+bind(f.App))
	}
	if f.Schedule != "" {
		tests = append(tests, "schedule = "+bind(f.Schedule))
	}
	if f.Flow != "" {
		tests = append(tests, "flow <> '' AND flow = "+bind(f.Flow)) // the first test lets the index serve
	}
	if f.Recorded {
		tests = append(tests, "recorded = 1")
	}
	for word := range strings.FieldsSeq(fold(f.Words)) {
		// A list shows a task's lines as sentences.
		word = strings.Trim(word, ".")
		tests = append(tests, `search LIKE `+bind("%"+likeEscapes.Replace(word)+"%")+` ESCAPE '\'`)
	}
	return "WHERE " + strings.Join(tests, " AND "), arguments
}

// Of each longer text, a search looks at so many characters.
const longestSearchText = 2000

// searchText is what Filter.Words are looked for in. The outcome is what a list says of a run that has ended.
func searchText(id string, t journal.Task, outcome ...string) string {
	values := shownValues(t)
	parts := append([]string{id, t.App, t.Query, strings.Join(slices.Sorted(maps.Values(values)), " ")}, outcome...)
	if title := task.FillFrom(t.Query, values); title != t.Query {
		parts = append(parts, title)
	}
	for i, part := range parts {
		text := []rune(part)
		parts[i] = string(text[:min(len(text), longestSearchText)])
	}
	return fold(strings.Join(parts, " "))
}

var accents = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x300, Hi: 0x36f, Stride: 1}}}

// fold takes out case and accents, as SQLite's LIKE knows the cases of ASCII only.
// Quotation marks and backslashes go too, since a list shows an error without its escapes.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(accents, r) || strings.ContainsRune(`\"“”`, r) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
}
