package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func columnOf(cells ...string) (table Table) {
	for i, cell := range cells {
		table.Rows = append(table.Rows, Row{Line: i + 2, Values: map[string]string{"a": cell}})
	}
	return table
}

func meanings(table Table) (column []string) {
	for _, row := range table.Rows {
		column = append(column, row.Meanings["a"])
	}
	return column
}

func TestAColumnSettlesItsValues(t *testing.T) {
	for _, c := range []struct {
		cells string
		order DateOrder
		want  string
	}{
		{"03/04/2031|25/04/2031||soon", "", "2031-04-03|2031-04-25||"},
		{"3/4/2031 2:30 PM|4/25/2031", "", "2031-03-04 2:30 PM|2031-04-25"},
		{"03.04.2031|4.4.2031", MonthFirst, "2031-03-04|2031-04-04"},
		{"4.4.2031|1.2.10", "", "2031-04-04|"},
		{"04/04/2031|03/04/2031", "", `line 3 ("03/04/2031") may be 2031-04-03 or 2031-03-04; give --dates`},
		{"03/04/2031|31/02/2031", "", "are ambiguous"},
		{"25/04/2031|04/25/2031", "", `day first in line 2 ("25/04/2031") and the month first in line 3`},
		{"25/04/2031", MonthFirst, "not in the order mdy, in line 2"},

		{"1,250|0,125|1.250", "", "1.250|0.125|1250"},
		{"(1,250)|$1,234.50|1.250 €", "", "-1250|1234.50|1.250"},
		{"−1.250|1 234,5", "", "-1250|1234.5"},
		{"1,250|7", "", "|"},
		{"1,250|1,5|2.5", "", `line 2 ("1,250") is ambiguous`},
		{"1.5E+12|4.00638E+12", "", `line 3 ("4.00638E+12") has lost its last digits`},
		{"1,5|2.5", "", "1.5|2.5"},
	} {
		cells := strings.Split(c.cells, "|")
		table := columnOf(cells...)
		err := cmp.Or(table.SettleDates("a", c.order), table.SettleNumbers("a"))
		if got := strings.Join(meanings(table), "|"); err == nil && got != c.want || err != nil && (!strings.Contains(err.Error(), c.want) || strings.Contains(c.want, "|")) {
			t.Errorf("%s means %s, %v; want %s", c.cells, got, err, c.want)
		}
		if !slices.Equal(values(table, "a"), cells) {
			t.Errorf("%s has become %q", c.cells, values(table, "a"))
		}
	}
}

func TestDatesAreSettledRightlyOrNotAtAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom([]string{"02/01/2006", "1/2/2006", "2.1.2006", "01-02-2006"}).Draw(t, "layout")
		var cells, want []string
		for _, days := range rapid.SliceOfN(rapid.IntRange(0, 999), 1, 4).Draw(t, "days") {
			day := time.Date(2031, 1, 1+days, 0, 0, 0, 0, time.UTC)
			cells, want = append(cells, day.Format(layout)), append(want, day.Format(time.DateOnly))
		}
		table := columnOf(cells...)
		if err := table.SettleDates("a", ""); !slices.Equal(meanings(table), want) && !strings.Contains(fmt.Sprint(err), "are ambiguous") {
			t.Fatalf("%q means %q, %v", cells, meanings(table), err)
		}
	})
}

func TestARowOfUnitsIsNoRecord(t *testing.T) {
	for second, want := range map[string]string{
		",$,":                    "[Ada] 2",
		"text,EUR,DD/MM/YYYY":    "[Ada] 2",
		"-,kg/m2,":               "[Ada] 2",
		",(in 1000),[day]":       "[Ada] 2",
		",Stück,":                `line 2 ("Stück") looks like a row of units`,
		"Bob,n/a,":               "[Bob Ada] 0",
		"USD,,":                  "[USD Ada] 0",
		"kg,5,":                  "[kg Ada] 0",
		",(12.50),":              "[ Ada] 0",
		"Bob,each,2031-03-04":    "[Bob Ada] 0",
		"Bob,1,\n,$,":            "[Bob  Ada] 0",
		",USD,\nBob,EUR,someday": "[ Bob Ada] 0",
	} {
		table, err := Read(saved(t, "a.csv", "name,amount,due\n"+second+"\nAda,1234.50,2031-03-04\n"), []string{"name", "amount"})
		if got := fmt.Sprint(values(table, "name"), table.Units, err); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", second, got, want)
		}
	}
}
