package table

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// What a workbook's number stands for. A format may round it, cut its year short or hide its sign, so the text on show is not enough.

// format is what a number format makes of a number. The zero value is General.
type format struct {
	// The parts of a date that it shows.
	day, month, year, clock, seconds bool
	// span is a length of time, such as [h]:mm.
	span bool
	// digits says that it lays digits out, as 0.00 and 000-0000 do.
	digits, percent bool
}

// builtIn has, for each format that a workbook names by its number alone, one that shows the same parts.
func builtIn(id int) string {
	switch id {
	case 0, 11, 48, 49:
		return "General"
	case 9, 10:
		return "0%"
	case 14, 15, 16, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58:
		return "yyyy-mm-dd"
	case 17:
		return "mmm-yy"
	case 18, 20, 32:
		return "h:mm"
	case 19, 21, 33:
		return "h:mm:ss"
	case 22:
		return "yyyy-mm-dd h:mm"
	case 45, 46, 47:
		return "[h]:mm:ss"
	}
	return "0"
}

func formatOf(style *excelize.Style) (f format) {
	code, parser := builtIn(style.NumFmt), nfp.NumberFormatParser()
	if style.CustomNumFmt != nil {
		code = *style.CustomNumFmt
	}
	sections := parser.Parse(code)
	if len(sections) == 0 {
		return f
	}
	for _, token := range sections[0].Items {
		switch token.TType {
		case nfp.TokenTypeExponential:
			return format{}
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder:
			f.digits = true
		case nfp.TokenTypePercent:
			f.percent = true
		case nfp.TokenTypeElapsedDateTimes:
			f.span = true
		case nfp.TokenTypeDateTimes:
			part := strings.ToLower(token.TValue)
			f.day = f.day || part == "d" || part == "dd"
			f.month = f.month || strings.HasPrefix(part, "m") && !f.clock || strings.HasPrefix(part, "ddd")
			f.year = f.year || strings.HasPrefix(part, "y")
			f.clock = f.clock || strings.HasPrefix(part, "h")
			f.seconds = f.seconds || strings.HasPrefix(part, "s")
		}
	}
	f.span = f.span || f.seconds && !f.clock
	return f
}

func (f format) isDate() bool { return !f.span && (f.day || f.month || f.year || f.clock) }

// number is a cell that holds one.
type number struct {
	value  float64
	format format
	shown  string
	// calculated says that it is a formula's result, and from1904 that its workbook counts days from that year.
	calculated, from1904 bool
}

// read returns the text to type, and the date or number in plain form for a field that takes one.
func (n number) read() (text, meaning string) {
	f := n.format
	if f.isDate() {
		if moment, err := excelize.ExcelDateToTime(n.value, n.from1904); err == nil {
			return f.readMoment(moment, n.shown)
		}
	}
	if f.span {
		return n.shown, ""
	}
	value, unit := n.value, ""
	if f.percent {
		value, unit = value*100, "%"
	}
	exact := decimal(value)
	visible, err := strconv.ParseFloat(only("0123456789.", n.shown), 64)
	switch signed := value >= 0 || strings.ContainsAny(n.shown, "-−("); {
	case !f.digits || !signed:
	case strings.Contains(only("0123456789", n.shown), significant(exact)) && strings.ContainsAny(n.shown, "0123456789"):
		return n.shown, exact
	// Nobody typed the digits of 10/3, and 3.33 is what its reader has agreed to.
	case (n.calculated || len(significant(exact)) == excelDigits) && err == nil && math.Abs(visible-math.Abs(value)) <= 0.5:
		return n.shown, decimal(math.Copysign(visible, value))
	}
	return exact + unit, exact
}

func (f format) readMoment(moment time.Time, shown string) (text, meaning string) {
	day, clock := moment.Format(time.DateOnly), moment.Format("15:04")
	if f.seconds && moment.Second() != 0 {
		clock = moment.Format(time.TimeOnly)
	}
	switch {
	case f.day && f.month && f.clock:
		return day + " " + clock, ""
	case f.day && f.month && clock != "00:00":
		return day, day + " " + clock
	case f.day && f.month:
		return day, ""
	case f.clock:
		return clock, ""
	}
	return shown, day
}

// Excel keeps so many digits of a number. What a file has beyond them is the noise of binary fractions.
const excelDigits = 15

// decimal writes a number in full, with no exponent.
func decimal(value float64) string {
	if value != math.Trunc(value) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', excelDigits, 64), 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func significant(number string) string { return strings.Trim(only("0123456789", number), "0") }

func only(allowed, text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(allowed, r) {
			return r
		}
		return -1
	}, text)
}
