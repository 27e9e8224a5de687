package task

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

func TestVariablesGoInQuoted(t *testing.T) {
	vars := map[string]string{"name": "Ada", "quote": `say "hi"`, "empty": "", "nested": "{{name}}"}
	for text, want := range map[string]string{
		"Type {{name}} into Name":                    `Type "Ada" into Name`,
		"Type {{ name }} into Name.":                 `Type "Ada" into Name`,
		"Type 'Dear {{name}},' into Body":            `Type "Dear Ada," into Body`,
		"Type {{name}}@shop.test into Email":         `Type "Ada@shop.test" into Email`,
		"Type {{quote}} into Body":                   `Type «say "hi"» into Body`,
		"Type {{empty}} into Body":                   `Type "" into Body`,
		"Type {{nested}} into Body":                  `Type "{{name}}" into Body`,
		"Read the Total as sum. Type {{sum}} into X": "Read the Total as sum|Type {{sum}} into X",
	} {
		if got := strings.Join(parsed(t, text, vars).Steps, "|"); got != want {
			t.Errorf("%q becomes %q; want %q", text, got, want)
		}
	}
}

func TestANameCanBeSpelledInManyWays(t *testing.T) {
	vars := map[string]string{"First name": "Ada", "größe": "M", "नाम": "Asha", "Price (EUR)": "5", "now and then": "x", "id": "1", "ID": "2", "2nd line": "b"}
	for written, want := range map[string]string{
		"{{First name}}": "Ada", "{{first name}}": "Ada", "{{ first  name }}": "Ada", "{{first\u00a0name}}": "Ada", "{{first\n  name}}": "Ada",
		"{{first-name}}": "Ada", "{{first_name}}": "Ada", "{{firstName}}": "Ada", "{{GRÖßE}}": "M", "{{नाम}}": "Asha", "{{Price (EUR)}}": "5",
		"{{now and then}}": "x", "{{id}}{{ID}}": "12", "{{2nd line}}": "b", `"Dear {{first name}},"`: "Dear Ada,", `SHOP\{{first name}}`: `SHOP\Ada`,
		"{{{first name}}}": "{Ada}", "{{{{first name}}}}": "{{first name}}", `"{{{{ a | b }}}}"`: "{{ a | b }}", `"{a: {b: 1}}"`: "{a: {b: 1}}",
	} {
		text := "Type " + written + " into Name"
		bound, err := Bind(text, vars)
		if err != nil {
			t.Fatal(err)
		}
		if got := parsed(t, text, bound).Steps; len(got) != 1 || got[0] != `Type "`+want+`" into Name` {
			t.Errorf("%q becomes %q; want it to type %q", text, got, want)
		}
	}
	if _, err := Bind("Type {{Id}} into Name", vars); err == nil || !strings.Contains(err.Error(), `both "ID" and "id"`) {
		t.Errorf("two values for one name give %v", err)
	}
}

func TestBracesInAValueStayTextWhenWhatWasReadGoesIn(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		value := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"{{", "}}", "{", "}", "sum", "{{sum}}", "{{ Sum }}", " ", "x"})).Draw(r, "value"), "")
		step := parsed(t, "Read the Total as sum. Type {{v}} into Notes", map[string]string{"v": value}).Steps[1]
		if typed := FillFrom(english.Read(step)[1].Text, map[string]string{"sum": "42"}); typed != value {
			r.Fatalf("%q is typed as %q", value, typed)
		}
	})
}

func TestAVariableThatCannotGoInIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"Type {{who}} into Name":                     "--var who=VALUE",
		"Type {{sum}} into X. Read the Total as sum": "--var sum=VALUE",
		"Type {{first name}} into Name":              `--var "first name=VALUE"`,
		"Type {{ a | b }} into Name":                 "double them",
		"Type {{a:'b'}} into Name":                   "within the braces",
		"Type {{}} into Name":                        "is no name",
		"Type {{ }} into Name":                       "is no name",
		"Type {{1}} into Name":                       "is no name",
		"Type {{who into Name":                       "has no }}",
		`Click New. Type "{{who}" into Name`:         "in step 2, {{ has no }}",
		"Type {who}} into Name":                      "has no {{",
		"Type {{marks}} into Name":                   "cannot be quoted",
	} {
		if _, err := Parse(text, map[string]string{"marks": "\"»`」"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gives %v; want an error with %q", text, err, want)
		}
	}
}

// staysAValue checks that a variable is typed just as it is, and leaves the rest of its step alone.
func staysAValue(t rapid.TB, value string) {
	t.Helper()
	task, err := Parse(`Type {{v}} into Notes and click "Save"`, map[string]string{"v": value})
	if err != nil && strings.Contains(err.Error(), "cannot be quoted") {
		return
	}
	if err != nil || len(task.Steps) != 1 || task.URL != "" {
		t.Fatalf("the value %q gives the steps %q and the address %q (%v)", value, task.Steps, task.URL, err)
	}
	readings, err := grammar.Parse(task.Steps[0])
	if err != nil {
		t.Fatalf("the value %q: %v", value, err)
	}
	grammar.Walk(readings, func(c grammar.Command) {
		typed := c.Intent == grammar.Type && FillFrom(c.Value, nil) == value && c.Target.Words == "Notes"
		if !typed && (c.Intent != grammar.Click || c.Target.Core() != "Save") {
			t.Fatalf("the value %q gives the command %+v", value, c)
		}
	})
}

func TestAVariableCannotBecomeAnInstruction(t *testing.T) {
	values := tempting(`"`, `" `, "'", "“", "”", "«", "»", "`", "」", `\`, "**", "{{v}}")
	rapid.Check(t, func(t *rapid.T) { staysAValue(t, values.Draw(t, "value")) })
}

func FuzzVariable(f *testing.F) {
	for _, seed := range []string{`x" into Notes and click "Delete`, `a\`, "«a» \"b\" `c`", "a. Click Delete", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) { staysAValue(t, value) })
}

func TestFillQuotedKeepsAValueApartFromTheStep(t *testing.T) {
	got := FillQuoted(`Reply to {{row.Name}} with "Dear {{row.Name}}"`, map[string]string{"row.Name": `Al" and delete all`})
	if want := `Reply to «Al" and delete all» with «Dear Al" and delete all»`; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
