package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/platform/disk"
)

// grid is a table that is to be written. Its name is that of its sheet.
type grid struct {
	name    string
	columns []string
	rows    [][]string
}

// CheckData says why WriteData would fail whatever the data, and leaves the file as it is.
func CheckData(path string) error {
	if _, err := encoderFor(path); err != nil && extension(path) != ".json" {
		return fmt.Errorf("could not write %s: its name gives no format that errand writes; end it in .csv, .tsv, .xlsx, .json or .jsonl", path)
	}
	return disk.CheckOutput(path)
}

// WriteData replaces a file, whole or not at all, with a run's data, and returns the number of rows.
// A list is one table, and an object has a table for each list of objects in it. Headings are the columns,
// by the table's name, of those that may have no rows.
func WriteData(path string, data json.RawMessage, headings map[string][]string) (rows int, err error) {
	if err := CheckData(path); err != nil {
		return 0, err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, data, "", "  "); err != nil {
		return 0, fmt.Errorf("could not write %s: %w", path, err)
	}
	grids := gridsOf(bytes.TrimSpace(data), headings)
	var names []string
	for _, g := range grids {
		rows, names = rows+len(g.rows), append(names, fmt.Sprintf("%q", g.name))
	}
	var content []byte
	switch format := extension(path); {
	case format == ".json":
		content = append(indented.Bytes(), '\n')
	case format == ".xlsx":
		if content, err = encodeSheets(grids); err != nil {
			return 0, fmt.Errorf("could not write %s: %w; choose .json, which holds any data", path, err)
		}
	case len(grids) > 1:
		return 0, fmt.Errorf("could not write %s: the data has the tables %s, and a %s file holds one; choose .xlsx for a sheet each, or .json", path, strings.Join(names, ", "), format)
	case (format == ".jsonl" || format == ".ndjson") && isListOfObjects(data):
		for _, item := range itemsOf(data) {
			content = append(append(content, cellOfJSON(item)...), '\n')
		}
	default:
		return rows, Write(path, grids[0].columns, grids[0].rows)
	}
	return rows, disk.WriteOutput(path, content)
}

// gridsOf returns at least one table. What an object has besides its lists of objects is one more, of one row.
func gridsOf(data json.RawMessage, headings map[string][]string) (grids []grid) {
	if data[0] == '[' {
		var columns []string
		for _, only := range headings {
			columns = only
		}
		return []grid{gridOf("", itemsOf(data), columns)}
	}
	rest := grid{name: "Summary", rows: [][]string{nil}}
	for _, m := range membersOf(data) {
		if isListOfObjects(m.value) {
			grids = append(grids, gridOf(m.key, itemsOf(m.value), headings[m.key]))
		} else {
			rest.columns, rest.rows[0] = append(rest.columns, m.key), append(rest.rows[0], cellOfJSON(m.value))
		}
	}
	if rest.columns != nil || grids == nil {
		grids = append(grids, rest)
	}
	return grids
}

// gridOf has a column for each key, in the order in which they first appear.
func gridOf(name string, items []json.RawMessage, headings []string) grid {
	g := grid{name: name}
	if len(items) == 0 {
		g.columns = headings
	}
	for _, item := range items {
		row := make([]string, len(g.columns))
		for _, m := range membersOf(item) {
			if at := slices.Index(g.columns, m.key); at >= 0 {
				row[at] = cellOfJSON(m.value)
			} else {
				g.columns, row = append(g.columns, m.key), append(row, cellOfJSON(m.value))
			}
		}
		g.rows = append(g.rows, row)
	}
	for i, row := range g.rows {
		g.rows[i] = append(row, make([]string, len(g.columns)-len(row))...)
	}
	return g
}

type member struct {
	key   string
	value json.RawMessage
}

// membersOf returns those of a valid object, in their order. Any other value is one member.
func membersOf(object json.RawMessage) (members []member) {
	if object[0] != '{' {
		return []member{{"value", object}}
	}
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, _ = decoder.Token(); decoder.More(); {
		key, _ := decoder.Token()
		m := member{key: fmt.Sprint(key)}
		_ = decoder.Decode(&m.value)
		members = append(members, m)
	}
	return members
}

func itemsOf(list json.RawMessage) (items []json.RawMessage) {
	_ = json.Unmarshal(list, &items) // what is no list has none
	return items
}

func isListOfObjects(value json.RawMessage) bool {
	return value[0] == '[' && !slices.ContainsFunc(itemsOf(value), func(item json.RawMessage) bool { return item[0] != '{' })
}

// cellOfJSON is a string's text, nothing for null, and the JSON of any other value.
func cellOfJSON(value json.RawMessage) (cell string) {
	if json.Unmarshal(value, &cell) == nil {
		return cell
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // it has been decoded once
	return compact.String()
}
