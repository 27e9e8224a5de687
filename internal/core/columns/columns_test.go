package columns

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
)

func shapeOf(t testing.TB, text string) *Shape {
	t.Helper()
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(text), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return ShapeOf(resolved)
}

func listOf(property string) string {
	return `{"type": "array", "items": {"type": "object", "required": ["v"], "properties": {"v": ` + property + `}}}`
}

func TestCellsAreConvertedStrictly(t *testing.T) {
	const number, integer = `{"type": "number"}`, `{"type": "integer"}`
	for _, c := range []struct{ property, cells, want string }{
		{number, "$1,417.25|($3.00)|$0.50", `[{"v":1417.25},{"v":-3.00},{"v":0.50}]`},
		{number, "1.250|12,5", `[{"v":1250},{"v":12.5}]`},
		{number, "1,250|12", `row 1, column "V": "1,250" could be 1250 or 1.250`},
		{number, "1,250|1.5|2,5", `row 1, column "V": "1,250" could be`},
		{number, "$5|5 €", `row 2, column "V": "5 €" is in €`},
		{number, "5|3 of 6", `row 2, column "V": "3 of 6" is not a number`},
		{number, "5|", `row 2, column "V": the cell is empty`},
		{`{"anyOf": [{"type": "number"}, {"type": "null"}]}`, "65%|—|", `[{"v":65},{"v":null},{"v":null}]`},
		{integer, "007|4111111111111111111|3.0", `[{"v":7},{"v":4111111111111111111},{"v":3}]`},
		{integer, "2.5", `row 1, column "V": "2.5" is not a whole number`},
		{`{"type": "boolean"}`, "Yes|FALSE|✓", `[{"v":true},{"v":false},{"v":true}]`},
		{`{"type": "boolean"}`, "Maybe", `row 1, column "V": "Maybe" is neither yes nor no`},
		{`{"type": "string"}`, "007|<a>|", `[{"v":"007"},{"v":"<a>"},{"v":""}]`},
		{`{"enum": ["paid"]}`, "Paid", `[{"v":"paid"}]`},
		{`{"enum": ["paid"]}`, "Paid|Open", `row 2 does not fit the schema`},
	} {
		var rows []map[string]string
		for cell := range strings.SplitSeq(c.cells, "|") {
			rows = append(rows, map[string]string{"V": cell})
		}
		data, _, err := shapeOf(t, listOf(c.property)).Fill([]string{"V"}, rows)
		if string(data) != c.want && (err == nil || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%s as %s gives %s (%v); want %s", c.cells, c.property, data, err, c.want)
		}
	}
}

func TestFieldsFindTheirColumns(t *testing.T) {
	shape := shapeOf(t, `{"type": "object", "properties": {"invoices": {"type": "array", "items": {"$ref": "#/$defs/Invoice"}}},
		"$defs": {"Invoice": {"type": "object", "required": ["id", "dueDate"], "properties": {
			"id": {"type": "string", "title": "Number"}, "dueDate": {"type": "string"}, "paid_on": {"type": "string"}}}}}`)
	data, absent, err := shape.Fill([]string{"Number", "Customer", "Due date"}, []map[string]string{{"Number": "A-1", "Customer": "Larch", "Due date": "1 May"}})
	if want := `{"invoices":[{"id":"A-1","dueDate":"1 May"}]}`; string(data) != want || strings.Join(absent, " ") != "paid_on" {
		t.Errorf("got %s without %q (%v); want %s", data, absent, err, want)
	}
	if _, _, err := shape.Fill([]string{"Number"}, nil); err == nil || !strings.Contains(err.Error(), `requires "dueDate", and the table's columns are "Number"`) {
		t.Errorf("without a required column: %v", err)
	}
}

func TestOtherSchemasHaveNoShape(t *testing.T) {
	for _, schema := range []string{`{"type": "number"}`, `{"type": "array", "items": {"type": "string"}}`, listOf(`{"type": "array"}`),
		`{"type": "object", "properties": {"total": {"type": "number"}, "rows": ` + listOf(`{}`) + `}}`} {
		if shapeOf(t, schema) != nil {
			t.Errorf("%s has a shape", schema)
		}
	}
}

func FuzzAnyCellGivesJSONOrAnError(f *testing.F) {
	shape := shapeOf(f, listOf(`{"type": ["number", "boolean", "string"]}`))
	for _, seed := range []string{"1,250", "-0", ".5", "1e3", "yes", `"`, "00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		if data, _, err := shape.Fill([]string{"v"}, []map[string]string{{"v": cell}}); err == nil && !json.Valid(data) {
			t.Errorf("%q gives %s", cell, data)
		}
	})
}
