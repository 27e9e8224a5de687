package records

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/step"
)

func listOf(names ...string) *List {
	l := &List{Columns: []Column{{Name: "Name"}}}
	for _, name := range names {
		l.Records = append(l.Records, Record{Fields: []Field{{Column: "Name", Text: name}}})
	}
	return l
}

// Whatever stretches of a list scrolling draws, as long as each overlaps the last, the collection is that list.
func TestStretchesJoinToTheWholeList(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 2))
	for range 300 {
		var names []string
		for n := range 2 + random.IntN(60) {
			// Some rows have a twin.
			names = append(names, slices.Repeat([]string{fmt.Sprint("row ", n)}, 1+random.IntN(8)/7)...)
		}
		var all Collection
		from, to := 0, min(4+random.IntN(6), len(names))
		for all.AddPage(listOf(names[:to]...)); to < len(names); {
			from, to = from+random.IntN(max(to-3-from, 0)+1), min(to+random.IntN(6), len(names))
			if !all.AddMore(listOf(names[from:to]...)) {
				t.Fatalf("rows %d to %d of %q do not join on", from, to, names)
			}
		}
		var got []string
		for _, r := range all.Records(false) {
			got = append(got, r.Fields[0].Text)
		}
		if !slices.Equal(got, names) {
			t.Fatalf(" got %q\nwant %q", got, names)
		}
	}
}

func TestAGapIsNoticed(t *testing.T) {
	var all Collection
	if all.AddPage(listOf("a", "b")); all.AddMore(listOf("e", "f")) {
		t.Error("rows that do not join on were taken")
	}
}

func TestHolds(t *testing.T) {
	c := Comparer{Now: time.Date(2031, 3, 15, 12, 0, 0, 0, time.UTC)}
	is := func(value string) step.Assertion { return step.Assertion{Test: step.Equals, Value: value} }
	over := func(value string) step.Assertion {
		return step.Assertion{Test: step.Equals, Value: value, Bound: step.MoreThan}
	}
	for _, test := range []struct {
		text string
		step.Assertion
		want string
	}{
		{"on-hold", is("On hold"), "true"}, {"Unpaid", is("Paid"), "false"}, {"A-", is("A"), "false"},
		{"my_post", is("my-post"), "false"}, {"a.b@c.de", is("a-b@c.de"), "false"}, {"42", is("42%"), "false"}, {"✓ Paid", is("paid"), "true"},
		{"—", is(""), "true"}, {"Yes", is("checked"), "true"},
		{"$1,200.00", is("1200"), "true"}, {"-5", is("5"), "false"}, {"1.5", is("15"), "false"}, {"007", is("7"), "false"}, {"ORD-101", is("ORD-1017"), "false"},
		{"15 March 2031", is("today"), "true"}, {"12 in stock", over("5"), "true"}, {"", over("5"), "false"}, {"12 kg", over("5 kg"), "true"},
		{"2031-03-15 18:00", over("today"), "false"}, {"Mar 1, 2031", over("30 days ago"), "true"}, {"03/04/2020", over("2019-01-01"), "true"},
		{"03/04/2031", over("today"), "error"}, {"3 of 6", over("2"), "error"}, {"2 GB", over("500"), "error"}, {"€9", over("$5"), "error"}, {"soon", over("today"), "error"},
		{"2 days ago", over("5 days ago"), "true"}, {"40 days ago", over("30 days ago"), "false"}, {"12 days", over("5 days"), "true"},
		{"Order 15", step.Assertion{Test: step.Contains, Value: "5"}, "false"},
	} {
		holds, err := c.Holds(Field{Text: test.text}, test.Assertion)
		got := fmt.Sprint(holds)
		if err != nil {
			got = "error"
		}
		if got != test.want {
			t.Errorf("%q against %+v is %s (%v); want %s", test.text, test.Assertion, got, err, test.want)
		}
	}
}

func TestSumsAreExact(t *testing.T) {
	for want, cells := range map[string][]string{
		"0.3":                  {"0.1", "0.2", "—"},
		"1249.50":              {"1.250 €", "-0,50 €"},
		"1251.5":               {"1.250", "1,5"},
		"-2.00":                {"(12.00)", "10"},
		"18014398509481986":    {"9007199254740993", "9007199254740993"},
		"in another unit: $ €": {"$1", "€1"},
	} {
		figures, err := Comparer{}.Figures(listOf(cells...).Records, "Name")
		if got := figures.Sum(); err == nil && got != want || (err != nil) != (want[0] == 'i') {
			t.Errorf("%q add up to %s (%v); want %s", cells, got, err, want)
		}
	}
}

func TestStatedTotals(t *testing.T) {
	for text, want := range map[string]int{
		"1–10 of 45": 45, "Showing 11 to 20 of 1,057 entries": 1057, "Showing 20 of 57": 57, "57 bookings": 57, "Total: 130": 130, "1-25 von 3.000": 3000,
		"1–10 of 100+": 0, "Total: $130": 0, "3 days": 0, "Page 1 of 5": 0, "12-5 of 3": 0,
	} {
		var p Pager
		if p.readFigures(text, "booking", false); p.Total != want {
			t.Errorf("%q states %d; want %d", text, p.Total, want)
		}
	}
}

func TestAColumnSettlesTheOrderOfItsDates(t *testing.T) {
	for _, c := range []struct {
		others []string
		want   int
		fails  bool
	}{
		{others: []string{"25/02/2026"}, want: -1},
		{others: []string{"02/25/2026"}, want: 1},
		{others: []string{"01/02/2026"}, fails: true},
		{others: []string{"25/02/2026", "02/25/2026"}, fails: true},
	} {
		var all []Record
		for _, text := range c.others {
			all = append(all, Record{Fields: []Field{{Column: "Date", Text: text}}})
		}
		got, err := Comparer{}.ForColumn(all, "Date").Order("11/03/2026", "1 June 2026")
		if got != c.want || (err != nil) != c.fails {
			t.Errorf("beside %v, 11/03/2026 compares with 1 June as %d (%v)", c.others, got, err)
		}
	}
}
