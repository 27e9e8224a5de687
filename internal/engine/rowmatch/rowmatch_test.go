package rowmatch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// history has done every row of the tables that it was given.
type history map[string][]*Record

// give takes "FILE HEADER ROW…", whose first column is the task's, and returns the rows to send, with a ? after those in doubt.
func (h history) give(table string, given Verdict) string {
	lines := strings.Fields(table)
	columns := strings.Split(lines[1], ",")
	var rows []Row
	for _, line := range lines[2:] {
		cells := strings.Split(line, ",")
		row := Row{Task: cells[0], Group: Plain(cells[0]), Others: map[string]string{}}
		for i := 1; i < len(cells); i++ {
			row.Others[columns[i]] = cells[i]
		}
		rows = append(rows, row)
	}
	var sent []string
	for i, match := range Rows(lines[0], rows, h, given) {
		if match.Unsure {
			sent = append(sent, lines[2+i]+"?")
		} else if match.Was == nil {
			sent = append(sent, lines[2+i])
		}
	}
	for _, records := range h {
		Encode(records)
		for _, r := range records {
			r.Begun = true
		}
	}
	return strings.Join(sent, " ")
}

func TestWhichRowsAreNew(t *testing.T) {
	const first = "a name,week,notes,team Ada,1,call,red Bob,1,,blue 007,1,,"
	for _, c := range []struct {
		why, table string
		given      Verdict
		want       string
	}{
		{"sorted and added to", "a name,week,notes,team Cyd,1,, Bob,1,,blue Ada,1,call,red", "", "Cyd,1,,"},
		{"a second row for one name", "a name,week,notes,team Ada,2,,red Ada,1,call,red", "", "Ada,2,,red"},
		{"all notes edited", "a name,week,notes,team Ada,1,paid,red Bob,1,late,blue", "", ""},
		{"notes edited in a copy", "b name,week,notes,team Ada,1,paid,red Bob,1,,blue", "", ""},
		{"some words edited", "a name,week,notes,team Ada,1,call,green Bob,1,,blue", "", ""},
		{"other columns", "b name,city Ada,Oslo", "", ""},
		{"saved by a spreadsheet", "b name,week Ada,01 Bob,1.0", "", ""},
		{"the next week's table", "b name,week Ada,2 Cyd,2", "", "Ada,2 Cyd,2"},
		{"the same people the next week", "b name,week Ada,2 Bob,2", "", "Ada,2 Bob,2"},

		{"the week changed in place", "a name,week Ada,2 Bob,2", "", "Ada,2? Bob,2?"},
		{"one figure changed", "a name,week Ada,2 Bob,1", "", "Ada,2?"},
		{"one figure changed in a copy", "b name,week Ada,2 Bob,1", "", "Ada,2?"},
		{"other notes in another table", "b name,notes Ada,rent", "", "Ada,rent?"},
		{"a value written otherwise", "a name,week 7,1", "", "7,1?"},

		{"said to be new", "a name,week Ada,2 Bob,1", New, "Ada,2"},
		{"said to be the same", "b name,week Ada,2 7,2 Cyd,2", Same, "Cyd,2"},
	} {
		h := history{}
		h.give(first, "")
		if got := h.give(c.table, c.given); got != c.want {
			t.Errorf("%s: would send %q, want %q", c.why, got, c.want)
		}
	}
}

func TestWhatNamesAnotherPeriod(t *testing.T) {
	for change, isNew := range map[string]bool{
		"month March April": true, "day 2031-03-04 2031-03-11": true, "round W9 W10": true, "period 2031-12 2032-01": true,
		"day 2031-03-04 3/4/2031": false, "day 3/4/31 3/4/2031": false, "exported 2031-03-04 2031-03-11": false, "price 12.50 13.50": false, "team red blue": false,
	} {
		words, h := strings.Fields(change), history{}
		h.give(fmt.Sprintf("a name,%s Ada,%s", words[0], words[1]), "")
		if got := h.give(fmt.Sprintf("b name,%s Ada,%s", words[0], words[2]), ""); got == "" || strings.HasSuffix(got, "?") == isNew {
			t.Errorf("%s: would send %q", change, got)
		}
	}
}

func TestATableThatIsSortedAnnotatedAndAddedToSendsOnlyItsNewRows(t *testing.T) {
	row := rapid.StringMatching(`[ABC],[12],[xy]?`)
	rapid.Check(t, func(t *rapid.T) {
		old, h := rapid.SliceOfN(row, 1, 6).Draw(t, "old"), history{}
		h.give("a name,week,notes "+strings.Join(old, " "), "")
		for i := range old {
			old[i] = old[i][:4] + rapid.StringMatching(`[xyz]?`).Draw(t, "note")
		}
		added := rapid.SliceOfN(row, 0, 3).Draw(t, "added")
		table := "a name,week,notes " + strings.Join(rapid.Permutation(slices.Concat(old, added)).Draw(t, "order"), " ")
		if sent := h.give(table, ""); len(strings.Fields(sent)) != len(added) || strings.Contains(sent, "?") {
			t.Fatalf("%s would send %q", table, sent)
		}
		if sent := h.give(table, ""); sent != "" {
			t.Fatalf("given again, %s would send %q", table, sent)
		}
	})
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"007": "7", "$1,234.50": "1234.5", "-0.50": "-0.5", "100": "100", "1.00": "1", "1.05": "1.05", "+4930123": "4930123",
		"04/03/2031": "4/3/2031", "12345678901234567891": "12345678901234567891", "Ada": "Ada",
	} {
		if got := Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}
