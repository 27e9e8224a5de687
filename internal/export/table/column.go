package table

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// What a column says about those of its values that could be read in two ways. The values stay as they are, and gain Meanings.

// DateOrder says which comes first in 03/04/2031. The zero value leaves that to each column.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

var numericDate = regexp.MustCompile(`^(\d{1,2})(?:[/-]|\. ?)(\d{1,2})(?:[/-]|\. ?)(\d{4})(,? \d{1,2}:\d\d.*)?$`)

// isoDate reads a value in one order, and is "" if that gives no date.
func isoDate(value string, order DateOrder) string {
	if !strings.ContainsAny(value, "/-.") || value[0] > '9' {
		return ""
	}
	parts := numericDate.FindStringSubmatch(value)
	if parts == nil {
		return ""
	}
	date, err := time.Parse(map[DateOrder]string{DayFirst: "2 1 2006", MonthFirst: "1 2 2006"}[order], strings.Join(parts[1:4], " "))
	if err != nil {
		return ""
	}
	return date.Format(time.DateOnly) + strings.TrimPrefix(parts[4], ",")
}

// SettleDates reads a column's dates in the order that is given, or else in the one that they show. The error says why they cannot be.
func (t Table) SettleDates(name string, given DateOrder) error {
	var dayFirst, monthFirst, either *Row
	for i := range t.Rows {
		row := &t.Rows[i]
		switch asDay, asMonth := isoDate(row.Values[name], DayFirst), isoDate(row.Values[name], MonthFirst); {
		case asDay == asMonth:
		case asMonth == "":
			dayFirst = cmp.Or(dayFirst, row)
		case asDay == "":
			monthFirst = cmp.Or(monthFirst, row)
		default:
			either = cmp.Or(either, row)
		}
	}
	const rewrite = "write the dates like 2031-10-15"
	order := given
	switch against := map[DateOrder]*Row{DayFirst: monthFirst, MonthFirst: dayFirst}[given]; {
	case dayFirst != nil && monthFirst != nil:
		return fmt.Errorf("the column %q has the day first in %s and the month first in %s; %s", name, dayFirst.cite(name), monthFirst.cite(name), rewrite)
	case against != nil:
		return fmt.Errorf("the column %q has a date that is not in the order %s, in %s; correct it, or leave out --dates", name, given, against.cite(name))
	case dayFirst != nil:
		order = DayFirst
	case monthFirst != nil:
		order = MonthFirst
	case either != nil && given == "":
		return fmt.Errorf("the dates in the column %q are ambiguous: none shows whether the day or the month comes first, so %s may be %s or %s; give --dates dmy or --dates mdy, or %s",
			name, either.cite(name), isoDate(either.Values[name], DayFirst), isoDate(either.Values[name], MonthFirst), rewrite)
	}
	for i := range t.Rows {
		t.Rows[i].mean(name, isoDate(t.Rows[i].Values[name], cmp.Or(order, DayFirst)))
	}
	return nil
}

var (
	// An amount is digits and marks, with a sign, a currency or a percent sign around them.
	amount = regexp.MustCompile(`^([(−+-]?)\s?(?:\pL{0,2}\p{Sc}|[A-Z]{3})?\s?([−-]?)(\d[\d.,'’\s\x{a0}\x{202f}]*?)[\s\x{a0}\x{202f}]?(?:\p{Sc}|[A-Z]{3}|%)?\)?$`)
	// A spreadsheet writes this to a CSV file in place of a number of twelve digits or more.
	shortened = regexp.MustCompile(`^\d[.,]\d{4,9}E\+1[1-9]$`)
	// The digits of a number, by its decimal mark.
	withPoint = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}([,'’\s\x{a0}\x{202f}]\d{3})+)(\.\d+)?$`)
	withComma = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}([.'’\s\x{a0}\x{202f}]\d{3})+)(,\d+)?$`)
)

// plainAmount reads a value with one decimal mark, and is "" if that gives no number.
func plainAmount(value, mark string) string {
	parts := amount.FindStringSubmatch(value)
	if parts == nil || mark == "." && !withPoint.MatchString(parts[3]) || mark == "," && !withComma.MatchString(parts[3]) {
		return ""
	}
	plain := strings.Replace(only("0123456789"+mark, parts[3]), mark, ".", 1)
	if strings.ContainsAny(parts[1]+parts[2], "(−-") {
		return "-" + plain
	}
	return plain
}

// SettleNumbers reads such numbers as 1,250 with the decimal mark that the rest of their column shows.
// If it shows none, they are left for the field to take or refuse. The error says why one cannot be read at all.
func (t Table) SettleNumbers(name string) error {
	var point, comma *Row
	var either []*Row
	for i := range t.Rows {
		row := &t.Rows[i]
		if !strings.ContainsAny(row.Values[name], ".,") {
			continue
		}
		switch asPoint, asComma := plainAmount(row.Values[name], "."), plainAmount(row.Values[name], ","); {
		case shortened.MatchString(row.Values[name]):
			return fmt.Errorf("the number in %s has lost its last digits, as happens when a spreadsheet saves a long one as CSV; write it in full, or save the table as .xlsx", row.cite(name))
		// A workbook's own numbers say nothing of how its texts were typed.
		case asPoint == asComma, row.Meanings[name] != "":
		case asComma == "":
			point = cmp.Or(point, row)
			row.mean(name, asPoint)
		case asPoint == "":
			comma = cmp.Or(comma, row)
			row.mean(name, asComma)
		default:
			either = append(either, row)
		}
	}
	for _, row := range either {
		switch {
		case point != nil && comma != nil:
			return fmt.Errorf("the number in %s is ambiguous, as the column %q has a decimal point in %s and a decimal comma in %s; use one mark throughout",
				row.cite(name), name, point.cite(name), comma.cite(name))
		case point != nil:
			row.mean(name, plainAmount(row.Values[name], "."))
		case comma != nil:
			row.mean(name, plainAmount(row.Values[name], ","))
		}
	}
	return nil
}

func (r *Row) cite(name string) string {
	return "line " + strconv.Itoa(r.Line) + " (" + strconv.Quote(r.Values[name]) + ")"
}

func (r *Row) mean(name, meaning string) {
	if meaning == "" {
		return
	}
	if r.Meanings == nil {
		r.Meanings = map[string]string{}
	}
	r.Meanings[name] = meaning
}
