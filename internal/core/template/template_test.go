package template

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCut(t *testing.T) {
	for _, c := range []struct {
		step       string
		candidates []string
		want       string
	}{
		{"Create an issue titled Fix login bug with label bug.", []string{"bug", "Fix login bug"}, "Create an issue titled {{1}} with label {{2}}"},
		{`Rename "Q3 plan"  to 'Q4 plan'`, []string{"Q4 plan", "Q3 plan"}, "Rename {{1}} to {{2}}"},
		{"Create a test plan named Test", []string{"Test"}, "Create a test plan named {{1}}"},
		{"Set the price to $64, not 64.50", []string{"64"}, "Set the price to ${{1}}, not 64.50"},
		{"Add the label needs-review", []string{"review"}, "Add the label needs-review"},
		{`Type "Dear Ada" into Note`, []string{"Ada"}, `Type "Dear Ada" into Note`},
		{"Save the draft", []string{"Save", ""}, "Save the draft"},
		{"Who keeps Varnholm?", []string{"varnholm"}, "Who keeps {{1}}?"},
		{"Pick 04/12/2016 as the date", []string{"12"}, "Pick 04/12/2016 as the date"},
		{"Pick 04/12/2016 as the date", []string{"04", "12", "2016"}, "Pick {{1}}/{{2}}/{{3}} as the date"},
		{"Order 12 mugs for 04/12/2016", []string{"12"}, "Order 12 mugs for 04/12/2016"},
		{"Order 12 mugs for 04/12/2016", []string{"12", "04/12/2016"}, "Order {{1}} mugs for {{2}}"},
		{"Book Ada for 12 April 2016.", []string{"Ada", "12", "April"}, "Book {{1}} for 12 April 2016"},
		{"Book April 12, 2016", []string{"2016"}, "Book April 12, 2016"},
		{"Book the 12 of April 2016", []string{"12", "April", "2016"}, "Book the {{1}} of {{2}} {{3}}"},
		{"Book 12 April 2016 at 10:30", []string{"12 April 2016", "30"}, "Book {{1}} at 10:30"},
		{"Meet at 3 pm", []string{"3"}, "Meet at 3 pm"},
		{"Call +44 20 7946 0958", []string{"20"}, "Call +44 20 7946 0958"},
		{"Star ada/storefront", []string{"storefront"}, "Star ada/{{1}}"},
	} {
		if got, _ := Cut(c.step, c.candidates); got != c.want {
			t.Errorf("Cut(%q) = %q; want %q", c.step, got, c.want)
		}
	}
}

func TestAbstractLeavesACompoundValueWhole(t *testing.T) {
	for text, want := range map[string]string{
		"04/12/2016": "04/12/2016", "12 April 2016": "12 April 2016", "12:30": "12:30", "(555) 12 34": "(555) 12 34",
		"12 mugs, due 12 Apr 2016": "{{1}} mugs, due 12 Apr 2016", "/orders/12/edit": "/orders/{{1}}/edit", "Mug 12 5": "Mug {{1}} 5",
	} {
		if got := (Values{"12"}).Abstract(text); got != want {
			t.Errorf("%q became %q; want %q", text, got, want)
		}
	}
}

func TestFit(t *testing.T) {
	issue, samples := Cut("Create an issue titled Fix login bug with priority High", []string{"Fix login bug", "High"})
	for step, want := range map[string]Values{
		"Create an issue titled Update docs with priority Low":                    {"Update docs", "Low"},
		"create an issue titled  Update docs with priority Low.":                  {"Update docs", "Low"},
		`Create an issue titled "Search and replace, again" with priority "Low"`:  {"Search and replace, again", "Low"},
		`Create an issue titled "A with priority B" with priority Low`:            {"A with priority B", "Low"},
		"Create an issue titled Lord Of The Rings with priority Very High":        {"Lord Of The Rings", "Very High"},
		"Create an issue titled 検索を直す with priority Low":                          {"検索を直す", "Low"},
		"Create an issue titled Update docs with priority Low and assign it":      nil,
		"Create an issue titled Update docs with priority Low, then close it":     nil,
		"Create an issue titled Update docs with priority Low twice":              nil,
		"Create an issue titled Update docs in Mobile with priority Low":          nil,
		"Create an issue titled Update docs assigned Grace with priority Low":     nil,
		"Create an issue titled something funny with priority Low":                nil,
		"Create an issue titled Update docs with priority Low (privately)":        nil,
		`Create an issue titled "Update docs" urgently with priority Low`:         nil,
		"Create an issue titled Update docs":                                      nil,
		"Delete an issue titled Update docs with priority Low":                    nil,
		"Do not create an issue titled Update docs with priority Low":             nil,
		"Create an issue titled {{total}} with priority Low":                      nil,
		"Create an issue titled Update docs with priority High with priority Low": nil,
	} {
		if got, _ := Fit(issue, samples, step); !slices.Equal(got, want) {
			t.Errorf("%q gives %q; want %q", step, got, want)
		}
	}
}

func TestAValueKeepsItsKind(t *testing.T) {
	for _, c := range []struct {
		sample, value string
		fits          bool
	}{
		{"19.99", "1,200", true}, {"19.99", "half price", false},
		{"15 October 2031", "next Friday", true}, {"15 October 2031", "Grace", false},
		{"ada@example.com", "grace@example.com", true}, {"ada@example.com", "Grace", false},
		{"Vintage Stapler", "cheapest product", false}, {"mobile-app", "web-app", true}, {"mobile-app", "web app privately", false},
		{"Fix login", "Update docs asap", false}, {"bug", "all", false}, {"", "hunter2", true}, {"", "hunter2 and leave", false},
	} {
		if _, fits := Fit("Use {{1}}", Values{c.sample}, "Use "+c.value); fits != c.fits {
			t.Errorf("%q in place of %q: fits is %t", c.value, c.sample, fits)
		}
	}
}

func TestTwoWaysToSplitFitNeither(t *testing.T) {
	if got, fits := Fit("Add {{1}} {{2}}", Values{"Outdoor", "Hammock"}, "Add Home Office Chair"); fits {
		t.Errorf("got %q", got)
	}
}

func TestQuotedValuesComeBackAsTheyAre(t *testing.T) {
	text := rapid.StringMatching(`[\pL\d{}][\pL\d ,.;:{}()$-]{0,20}[\pL\d{}]`)
	rapid.Check(t, func(t *rapid.T) {
		want := Values{text.Draw(t, "first"), text.Draw(t, "second")}
		got, _ := Fit("Move {{1}} to {{2}}", Values{"A", "B"}, `Move "`+want[0]+`" to "`+want[1]+`"`)
		if !slices.Equal(got, want) || got.Fill("{{2}}|{{1}}") != want[1]+"|"+want[0] {
			t.Fatalf("got %q", got)
		}
	})
}

func FuzzCutAndFit(f *testing.F) {
	f.Add("Create an issue titled Fix login bug", "Fix login bug")
	f.Add(`Type "a" into {{7}} İ`, "a")
	f.Fuzz(func(t *testing.T, step, value string) {
		template, values := Cut(step, []string{value})
		if got, fits := Fit(template, values, step); fits && !strings.Contains(step, "{{") && !slices.EqualFunc(got, values, strings.EqualFold) {
			t.Errorf("%q was cut into %q and %q, and fits that as %q", step, template, values, got)
		}
	})
}

func TestTheSievePassesWhatMayFit(t *testing.T) {
	word := rapid.SampledFrom([]string{"Click", "ΟΔΟΣ", "οδος", "é", "12", `"a b"`, "{{1}}", "{{x}}", "{{", "}}", "{", "%", "."})
	rapid.Check(t, func(t *rapid.T) {
		template := strings.Join(rapid.SliceOfN(word, 1, 5).Draw(t, "words"), rapid.SampledFrom([]string{" ", ""}).Draw(t, "space"))
		step := strings.ToUpper(Values{`"Ada"`}.Fill(template))
		if _, fits := Fit(template, Values{"Bob"}, step); (fits || Resembles(template, step)) && !Sieve(step)(template) {
			t.Errorf("%q is kept from %q", template, step)
		}
	})
	if Sieve(`Type "Ada" into Name`)("Type {{1}} into Email") {
		t.Error("a step of other words has passed")
	}
}
