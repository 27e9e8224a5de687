package journal

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Table is what one step has read of a list, or the values that a loop has read for its items.
type Table struct {
	Name    string
	Columns []string
	// Rows are JSON objects.
	Rows []json.RawMessage
}

// EncodeRows writes a list of objects that keep the order of their columns.
func EncodeRows(columns []string, rows [][]string) json.RawMessage {
	objects := make([]json.RawMessage, len(rows))
	for i, row := range rows {
		values := make([]json.RawMessage, len(row))
		for n, text := range row {
			values[n] = encodeText(text)
		}
		objects[i] = encodeObject(columns, values)
	}
	return encodeList(objects)
}

// encodeText leaves < and & as they are, for those who read the output.
func encodeText(text string) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return bytes.TrimSpace(out.Bytes())
}

func encodeObject(keys []string, values []json.RawMessage) json.RawMessage {
	members := make([][]byte, len(keys))
	for i, key := range keys {
		members[i] = slices.Concat(encodeText(key), []byte(":"), values[i])
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

func encodeList(items []json.RawMessage) json.RawMessage {
	list := []byte("[")
	for i, item := range items {
		if i > 0 {
			list = append(list, ',')
		}
		list = append(list, item...)
	}
	return append(list, ']')
}

// Tables returns those that a run has read. Within a loop a table grows, and otherwise a later one of its name replaces it.
func Tables(events []Event) (tables []Table) {
	for _, e := range events {
		var rows []json.RawMessage
		if e.Kind != Answered || e.Text == "" || json.Unmarshal(e.Data, &rows) != nil {
			continue
		}
		at := slices.IndexFunc(tables, func(t Table) bool { return t.Name == e.Text })
		if at < 0 {
			at, tables = len(tables), append(tables, Table{Name: e.Text})
		} else if e.Iteration == nil {
			tables[at] = Table{Name: e.Text}
		}
		t := &tables[at]
		t.Rows = append(t.Rows, rows...)
		for _, column := range e.Columns {
			if !slices.Contains(t.Columns, column) {
				t.Columns = append(t.Columns, column)
			}
		}
	}
	return tables
}

// dataOf is one table as a list, or several as an object by their names.
func dataOf(tables []Table) json.RawMessage {
	var names []string
	var lists []json.RawMessage
	for _, t := range tables {
		names, lists = append(names, t.Name), append(lists, encodeList(t.Rows))
	}
	switch len(tables) {
	case 0:
		return nil
	case 1:
		return lists[0]
	}
	return encodeObject(names, lists)
}
