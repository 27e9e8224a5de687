package table

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestWriteData(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"order.csv", `[{"Z": "1", "A": "x,y"}, {"A": "=1+1", "M": null, "Z": 2.50}]`, "Z,A,M\r\n1,\"x,y\",\r\n2.50,'=1+1,\r\n"},
		{"empty.csv", `[]`, "Number,Total\r\n"},
		{"blank.csv", `[{"A": ""}, {"A": "b"}]`, "A\r\n\"\"\r\nb\r\n"},
		{"wrapped.csv", `{"rows": [{"a": true, "b": [1, 2]}]}`, "a,b\r\ntrue,\"[1,2]\"\r\n"},
		{"one.csv", `{"price": 3, "name": "Mug"}`, "price,name\r\n3,Mug\r\n"},
		{"texts.csv", `["a", "b"]`, "value\r\na\r\nb\r\n"},
		{"kept.json", `[{"Z":"=1","A":1.0}]`, "[\n  {\n    \"Z\": \"=1\",\n    \"A\": 1.0\n  }\n]\n"},
		{"lines.jsonl", `[{"Z": 1}, {"Z": 2}]`, "{\"Z\":1}\n{\"Z\":2}\n"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		_, err := WriteData(path, json.RawMessage(c.data), map[string][]string{"": {"Number", "Total"}})
		if got, _ := os.ReadFile(path); err != nil || string(got) != c.want {
			t.Errorf("%s is %q (%v); want %q", c.name, got, err, c.want)
		}
	}
}

const twoTables = `{"open/late": [{"Id": "007", "Note": "=1+1"}], "paid": [], "count": 1}`

func TestSeveralTablesGetASheetEach(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.xlsx")
	if _, err := WriteData(path, json.RawMessage(twoTables), map[string][]string{"paid": {"Date"}}); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = book.Close() }()
	if formula, _ := book.GetCellFormula("open_late", "B2"); formula != "" || !slices.Equal(book.GetSheetList(), []string{"open_late", "paid", "Summary"}) {
		t.Errorf("the sheets are %q, and B2 has the formula %q", book.GetSheetList(), formula)
	}
	if text, err := Text(path); text != "Id\tNote\n007\t=1+1\nDate\ncount\n1\n" {
		t.Errorf("the workbook reads %q (%v)", text, err)
	}
}

func TestSeveralTablesLeaveACSVAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := WriteData(path, json.RawMessage(twoTables), nil)
	if got, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "choose .xlsx") || string(got) != "old" {
		t.Errorf("got %v, and the file holds %q", err, got)
	}
}

func FuzzGridsOf(f *testing.F) {
	for _, seed := range []string{twoTables, `[]`, `{}`, `null`, `[1, {"a": 1, "a": 2}]`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !json.Valid(data) {
			return
		}
		for _, g := range gridsOf(json.RawMessage(strings.TrimSpace(string(data))), nil) {
			if slices.ContainsFunc(g.rows, func(row []string) bool { return len(row) != len(g.columns) }) {
				t.Errorf("%s gives the ragged %+v", data, g)
			}
		}
	})
}
