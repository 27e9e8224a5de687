// Package diff says how what one run has read differs from what another has.
package diff

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// Reading is all that a run has read.
type Reading struct {
	Answer string          `json:"answer,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
}

// Kind says what became of a value.
type Kind string

// The kinds. Reordered is for a list that has the same items as before.
const (
	Changed   Kind = "changed"
	Added     Kind = "added"
	Removed   Kind = "removed"
	Reordered Kind = "reordered"
)

// Change is one difference.
type Change struct {
	Kind   Kind     `json:"kind" enum:"changed,added,removed,reordered"`
	Path   []string `json:"path" doc:"answer or data, and then the names of the table, row and column"`
	Before string   `json:"before"`
	After  string   `json:"after"`
}

// Of a longer value, a change has only the part around the first difference.
const longestValue, leadIn = 200, 40

// Compare returns nothing if two readings are the same.
func Compare(before, after Reading) (changes []Change) {
	was, is := strings.Split(before.Answer, "\n"), strings.Split(after.Answer, "\n")
	if len(was) == 1 || len(was) != len(is) {
		changes = texts([]string{"answer"}, before.Answer, after.Answer)
	} else {
		for i := range was {
			changes = append(changes, texts([]string{"answer", fmt.Sprint("line ", i+1)}, was[i], is[i])...)
		}
	}
	return append(changes, values([]string{"data"}, decode(before.Data), decode(after.Data))...)
}

func texts(path []string, before, after string) []Change {
	if before == after {
		return nil
	}
	if was, is := []rune(before), []rune(after); max(len(was), len(is)) > longestValue {
		same := 0
		for same < min(len(was), len(is)) && was[same] == is[same] {
			same++
		}
		if same > leadIn {
			before, after = "…"+string(was[same-leadIn:]), "…"+string(is[same-leadIn:])
		}
	}
	return []Change{change(Changed, path, before, after)}
}

func change(kind Kind, path []string, before, after string) Change {
	return Change{kind, path, page.Shorten(before, longestValue), page.Shorten(after, longestValue)}
}

func within(path []string, name string) []string {
	return append(slices.Clip(path), page.Shorten(name, longestValue))
}

func values(path []string, before, after *value) (changes []Change) {
	switch {
	case before == nil && after == nil:
		return nil
	case before == nil:
		return []Change{change(Added, path, "", after.String())}
	case after == nil:
		return []Change{change(Removed, path, before.String(), "")}
	case before.shape != after.shape || before.shape == scalar:
		return texts(path, before.String(), after.String())
	case before.shape == list:
		return lists(path, before.items, after.items)
	}
	for _, name := range after.names {
		changes = append(changes, values(within(path, name), before.members[name], after.members[name])...)
	}
	for _, name := range before.names {
		if after.members[name] == nil {
			changes = append(changes, values(within(path, name), before.members[name], nil)...)
		}
	}
	return changes
}

// lists matches items by who they are and not by their place, so that a new first row is one change.
func lists(path []string, before, after []*value) (changes []Change) {
	identify := identifier(before, after)
	earlier := map[string][]*value{}
	for _, item := range before {
		id := identify(item)
		earlier[id] = append(earlier[id], item)
	}
	matched := map[*value]bool{}
	for _, item := range after {
		if id := identify(item); len(earlier[id]) == 0 {
			changes = append(changes, values(path, nil, item)...)
		} else {
			changes = append(changes, values(within(path, id), earlier[id][0], item)...)
			matched[earlier[id][0]], earlier[id] = true, earlier[id][1:]
		}
	}
	for _, item := range before {
		if !matched[item] {
			changes = append(changes, values(path, item, nil)...)
		}
	}
	if changes == nil && !slices.EqualFunc(before, after, func(a, b *value) bool { return identify(a) == identify(b) }) {
		return []Change{change(Reordered, path, "", "")}
	}
	return changes
}

// identifier tells rows apart by the first column that differs in each of them, and other items by all that they hold.
func identifier(before, after []*value) func(*value) string {
	if len(before) > 0 {
		for _, column := range before[0].names {
			if isKey(column, before) && isKey(column, after) {
				return func(row *value) string { return row.members[column].text }
			}
		}
	}
	return (*value).canonical
}

func isKey(column string, rows []*value) bool {
	seen := map[string]bool{"": true}
	for _, row := range rows {
		cell := row.members[column]
		if cell == nil || seen[cell.text] {
			return false
		}
		seen[cell.text] = true
	}
	return true
}
