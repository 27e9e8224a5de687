package feature

import (
	"fmt"
	"regexp"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/errand/errand/internal/core/english"
)

// What a step with a data table can say.
var (
	fillsForm = regexp.MustCompile(`(?i)^(?:I |we |the user )?(fill|complete|enter|set|submit)\w*` +
		`(?: (?:in|out|the|with|as|follows|following|these|values|details|fields|data|information|form|(?:[\w"'-]+ ){1,3}form))*$`)
	givesAll   = regexp.MustCompile(`(?i)^(.* with)(?: the following| these)?(?: values| details| fields| (records|rows))?$`)
	pairHeader = regexp.MustCompile(`(?i)^(?:field|label|key|name|attribute|property)\|value$`)
)

// field is a name and a value, both quoted, and the line that gives them.
type field struct {
	name, value string
	line        int
}

// table is a step's data, with each cell quoted.
type table struct {
	cells [][]string
	// line is that of the step, and lines are those of the rows.
	line  int
	lines []int
	// headed says that its first row is "field | value".
	headed bool
}

// pairs reads each row as a field and its value.
func (t table) pairs() (fields []field) {
	for i, row := range t.cells {
		if i > 0 || !t.headed {
			fields = append(fields, field{row[0], row[1], t.lines[i]})
		}
	}
	return fields
}

// records reads the first row as the names of the fields, and each other row as their values.
func (t table) records() (records [][]field) {
	for i, row := range t.cells[1:] {
		var fields []field
		for column, value := range row {
			fields = append(fields, field{t.cells[0][column], value, t.lines[i+1]})
		}
		records = append(records, fields)
	}
	return records
}

// forms is pairs for a table of two columns, and records for a wider one.
func (t table) forms() [][]field {
	if len(t.cells[0]) == 2 {
		return [][]field{t.pairs()}
	}
	return t.records()
}

func (r *reader) tableSteps(text string, written *messages.Step, data *messages.PickleTable) []Step {
	t := table{line: int(written.Location.Line)}
	for i, row := range data.Rows {
		var plain, quoted []string
		at := written.DataTable.Rows[i].Location
		for _, cell := range row.Cells {
			plain, quoted = append(plain, cell.Value), append(quoted, r.quote(cell.Value, at))
		}
		t.cells, t.lines = append(t.cells, quoted), append(t.lines, int(at.Line))
		t.headed = t.headed || i == 0 && pairHeader.MatchString(strings.Join(plain, "|"))
	}
	steps := t.steps(text)
	if _, expects := expectationOf(text); steps == nil && expects && len(t.cells) == 1 {
		r.complain(written.Location, "this step's table has one row, which is taken for its headings; put the headings first, and under them the rows to see")
	} else if steps == nil {
		r.complain(written.Location, `cannot tell what to do with this step's table; write "I fill in the following:" over rows of a field and a value, `+
			`or "I should see the following:" over a row of headings and rows of cells`)
	}
	return steps
}

// stepForEach does a step such as "I create a project with" for each record. Two columns can be one record or many, and only the step can say which.
func (t table) stepForEach(said []string) (steps []Step) {
	forms, hint := t.forms(), ""
	if said[2] != "" {
		forms = t.records()
	} else if len(t.cells[0]) == 2 && len(t.cells) > 1 && !t.headed {
		hint = `Each row of this table of two columns was read as a field and its value; if its first row has the fields, end the step in "with these records:"`
	}
	for _, form := range forms {
		var fields []string
		for _, f := range form {
			fields = append(fields, f.name+" "+f.value)
		}
		if fields != nil {
			steps = append(steps, Step{Text: said[1] + " " + strings.Join(fields, " and "), Line: form[0].line, Hint: hint})
		}
	}
	return steps
}

func (t table) steps(text string) (steps []Step) {
	add := func(line int, format string, values ...any) {
		steps = append(steps, Step{Text: fmt.Sprintf(format, values...), Line: line})
	}
	fills := fillsForm.FindStringSubmatch(text)
	expected, expects := expectationOf(text)
	switch width := len(t.cells[0]); {
	case width == 0:
	case width == 1 && expects && expected.isOfRows():
		return expected.checks(t)
	case width == 1:
		for i, row := range t.cells {
			add(t.lines[i], "%s", withValue(text, row[0]))
		}
	case fills != nil && len(t.forms()) == 1:
		for _, f := range t.forms()[0] {
			add(f.line, "Set %s to %s", f.name, f.value)
		}
		if steps != nil && strings.EqualFold(fills[1], "submit") {
			add(t.lines[len(t.lines)-1], "Submit the form")
		}
	case fills != nil:
	case givesAll.MatchString(text) && !english.Read(text).Has("should|must|see|sees|shows|contains|has|lists"):
		return t.stepForEach(givesAll.FindStringSubmatch(text))
	case expects:
		return expected.checks(t)
	}
	return steps
}
