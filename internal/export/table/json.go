package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var jsonStart = regexp.MustCompile(`^(\[\s*)?\{\s*"`)

// objects reads JSON objects as records. Their keys are the columns, in the order in which they first appear.
type objects struct {
	rest    string
	line    int
	columns []string
	byName  map[string]int
}

// readJSON reads objects one after another, or one array of them.
func readJSON(text string, wanted []string) (Table, error) {
	o := objects{rest: text, line: 1, byName: map[string]int{}}
	var records []record
	var keys [][]int
	inArray := o.skip("[")
	for o.skip(""); o.rest != "" && (!inArray || o.rest[0] != ']'); o.skip(",") {
		r, has, err := o.next()
		if err != nil {
			return Table{}, err
		}
		if !r.isBlank() {
			records, keys = append(records, r), append(keys, has)
		}
	}
	switch {
	case inArray && (!o.skip("]") || o.rest != ""):
		return Table{}, fmt.Errorf("the array and the file do not end together, in line %d; check that the file is whole, and holds one array", o.line)
	case records == nil:
		return Table{}, errors.New(`it has no rows; write an object for each run, such as {"title": "Fix it"}`)
	}
	for i, r := range records {
		for _, name := range wanted {
			if column, known := o.byName[fold(name)]; !known || !slices.Contains(keys[i], column) {
				found := record{cells: o.columns}.pick(keys[i])
				return Table{}, fmt.Errorf("the object in line %d has no %q: it has %s; add that key, with null if it has no value", r.line, name, list(found, ", "))
			}
		}
	}
	return header{record: record{line: records[0].line, cells: o.columns}}.table(records, wanted, "line")
}

// skip passes over a mark, if it is next, and the space around it.
func (o *objects) skip(mark string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(o.rest, " \t\n"), mark)
	o.advance(len(o.rest) - len(strings.TrimLeft(rest, " \t\n")))
	return found
}

func (o *objects) advance(length int) {
	o.line += strings.Count(o.rest[:length], "\n")
	o.rest = o.rest[length:]
}

// next returns a record, and the columns that it has keys for.
func (o *objects) next() (r record, has []int, err error) {
	r.line = o.line
	broken := func(problem string) error {
		start, _, _ := strings.Cut(o.rest, "\n")
		return fmt.Errorf(`line %d (%s) %s; write each row as an object, such as {"title": "Fix it"}`, r.line, list([]string{start}, ""), problem)
	}
	var whole json.RawMessage
	if err := json.NewDecoder(strings.NewReader(o.rest)).Decode(&whole); err != nil {
		return r, nil, broken("starts no valid JSON: " + err.Error())
	}
	fields := json.NewDecoder(bytes.NewReader(whole))
	if first, _ := fields.Token(); first != json.Delim('{') {
		return r, nil, broken("is no object")
	}
	for fields.More() {
		token, _ := fields.Token() // the whole is known to be valid
		var value json.RawMessage
		_ = fields.Decode(&value)
		key, _ := token.(string)
		column := o.column(trim(key))
		if slices.Contains(has, column) {
			return r, nil, fmt.Errorf("the object in line %d names %q twice; rename or remove one", r.line, key)
		}
		r.cells = append(r.cells, make([]string, len(o.columns)-len(r.cells))...)
		r.cells[column], has = trim(textOf(value)), append(has, column)
	}
	o.advance(len(whole))
	return r, has, nil
}

func (o *objects) column(key string) int {
	name := fold(key)
	if _, known := o.byName[name]; !known {
		o.byName[name], o.columns = len(o.columns), append(o.columns, key)
	}
	return o.byName[name]
}

// textOf leaves a number as it was written, and gives "" for null.
func textOf(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value)
	return compact.String()
}

func encodeJSON(columns []string, rows [][]string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	quote := func(text string) {
		_ = encoder.Encode(text)
		out.Truncate(out.Len() - 1) // its newline
	}
	keys := uniqueKeys(columns)
	for _, row := range rows {
		out.WriteByte('{')
		for i, key := range keys {
			if i > 0 {
				out.WriteByte(',')
			}
			quote(key)
			out.WriteByte(':')
			quote(row[i])
		}
		out.WriteString("}\n")
	}
	return out.Bytes(), nil
}

// uniqueKeys renames the columns that would overwrite one another in an object.
func uniqueKeys(columns []string) []string {
	keys, taken := slices.Clone(columns), map[string]bool{}
	for i := range keys {
		if keys[i] == "" {
			keys[i] = "column"
		}
		for n, name := 2, keys[i]; taken[fold(keys[i])]; n++ {
			keys[i] = fmt.Sprint(name, " ", n)
		}
		taken[fold(keys[i])] = true
	}
	return keys
}
