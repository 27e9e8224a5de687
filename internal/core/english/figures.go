package english

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"
)

// DecimalMark stands between a number's whole part and its fraction. It is empty where nothing says which is used.
type DecimalMark string

// The decimal marks.
const (
	Point DecimalMark = "."
	Comma DecimalMark = ","
)

// Other returns the mark that groups thousands where this one is the decimal mark.
func (m DecimalMark) Other() DecimalMark {
	if m == Comma {
		return Point
	}
	return Comma
}

// Figure is a number as it was written. It keeps digits, as a float would lose those of a card number.
type Figure struct {
	Negative        bool
	Whole, Fraction string
	// Unit is a currency or "%", if it has one.
	Unit string
	// Mark is the decimal mark that its own text shows it to use.
	Mark DecimalMark
	// Ambiguous says that it is another number to those who use the other decimal mark, as 1,250 is.
	Ambiguous bool
}

const unitPattern = `%|percent|[A-Z]{0,3}\p{Sc}|[A-Z]{3}|[kK]r\.?|zł|Kč|Ft|lei|Rs\.?|Fr\.|円|元`

var (
	figureParts = regexp.MustCompile(`^([-+( ]*(?:(` + unitPattern + `)[-+( ]*)?)([\d.,](?:[\d.,' ]*\d)?)(?:[eE]([-+]?\d{1,3}))?(?:[.,]--?)?` +
		`([-)]?(?: ?(` + unitPattern + `)[-)]?)?)$`)
	// Thousands come in threes, and in India in twos before the last three.
	grouped     = regexp.MustCompile(`^[1-9]\d{0,2}(_\d{3})+$|^[1-9]\d?(_\d{2})+_\d{3}$`)
	eitherWay   = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	pointsMoney = regexp.MustCompile(`^((US?|A|AU|C|CA|NZ|HK)?\$|[£¥₹₩円元]|Rs\.?|USD|GBP|JPY|CNY|INR|AUD|CAD|NZD)$`)
)

// ReadFigure reads "1,200.50", "1 234,50 €", "CHF 1'200", "(12.50)", "5-", "75%", "1e3" and the like.
// One that is ambiguous is read by the given mark, and without one as in English.
func ReadFigure(text string, mark DecimalMark) (Figure, bool) {
	found := figureParts.FindStringSubmatch(plainSigns(text))
	if found == nil {
		return Figure{}, false
	}
	before, unitBefore, digits, exponent, after, unitAfter := found[1], found[2], found[3], found[4], found[5], found[6]
	f := Figure{Unit: strings.Replace(unitBefore+unitAfter, "percent", "%", 1)}
	signs := strings.Map(func(r rune) rune { return only(r, "-+()") }, before+after)
	f.Negative = signs != "" && signs != "+"
	decimals, known := decimalsOf(f.Unit)
	if !known || unitBefore != "" && unitAfter != "" || !slices.Contains([]string{"", "+", "-", "()"}, signs) || signs == "()" && !strings.Contains(after, ")") {
		return Figure{}, false
	}
	if eitherWay.MatchString(digits) && exponent == "" {
		separator, money := DecimalMark(digits[len(digits)-4:][:1]), f.Unit != "" && decimals < 3
		switch points := pointsMoney.MatchString(f.Unit); {
		case money && points && separator == Comma, money && !points && (separator == Point && unitAfter != "" || mark == "" && unitBefore != ""):
			f.Mark = separator.Other()
		default:
			f.Ambiguous = true
		}
		mark = cmp.Or(f.Mark, mark, Point)
	} else {
		f.Mark = markIn(digits)
		mark = cmp.Or(f.Mark, Point)
	}
	if !f.split(digits, mark) {
		return Figure{}, false
	}
	if places, err := strconv.Atoi(exponent); err == nil {
		f.shift(places)
	}
	return f, true
}

func only(r rune, of string) rune {
	if strings.ContainsRune(of, r) {
		return r
	}
	return -1
}

// plainSigns writes the many spaces, dashes, apostrophes and digits as a keyboard does.
func plainSigns(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
			return r
		case r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case strings.ContainsRune("’‘ʼ´٬", r):
			return '\''
		case r == '٫':
			return '.'
		case r == '٪':
			return '%'
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsDigit(r):
			zero := r
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		}
		return r
	}, width.Fold.String(text))), " ")
}

// decimalsOf says how many decimals amounts in a unit usually have, and whether there is such a unit.
func decimalsOf(unit string) (decimals int, known bool) {
	switch {
	case unit == "%":
		return 3, true
	case len(unit) == 3 && strings.Trim(unit, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "":
		code, err := currency.ParseISO(unit)
		decimals, _ = currency.Standard.Rounding(code)
		return decimals, err == nil
	}
	return 2, true
}

// markIn finds the decimal mark: the last separator, unless that is repeated and so groups thousands.
func markIn(digits string) DecimalMark {
	at := strings.LastIndexAny(digits, ".,")
	if at < 0 {
		return ""
	}
	last := DecimalMark(digits[at : at+1])
	if strings.Count(digits, string(last)) > 1 {
		return last.Other()
	}
	return last
}

func (f *Figure) split(digits string, mark DecimalMark) bool {
	whole, fraction, _ := strings.Cut(digits, string(mark))
	if separator := strings.Trim(whole, "0123456789"); separator != "" {
		if !grouped.MatchString(strings.ReplaceAll(whole, separator[:1], "_")) {
			return false
		}
		whole = strings.ReplaceAll(whole, separator[:1], "")
	}
	f.Whole, f.Fraction = whole, fraction
	return whole+fraction != "" && strings.Trim(fraction, "0123456789") == ""
}

// shift moves the decimal mark to the right.
func (f *Figure) shift(places int) {
	digits, at := f.Whole+f.Fraction, len(f.Whole)+places
	digits = strings.Repeat("0", max(-at, 0)) + digits + strings.Repeat("0", max(at-len(digits), 0))
	f.Whole, f.Fraction = strings.TrimLeft(digits[:max(at, 0)], "0"), digits[max(at, 0):]
}

// Format writes the number with no unit and no grouping, and with at least so many decimals.
func (f Figure) Format(mark DecimalMark, decimals int) string {
	text := cmp.Or(f.Whole, "0")
	if f.Negative {
		text = "-" + text
	}
	if fraction := f.Fraction + strings.Repeat("0", max(decimals-len(f.Fraction), 0)); fraction != "" {
		text += string(cmp.Or(mark, Point)) + fraction
	}
	return text
}

// Unmistakable is Format, with a zero added to a fraction that could be taken for thousands: "1,2500".
func (f Figure) Unmistakable(mark DecimalMark) string {
	if len(f.Fraction) == 3 && len(f.Whole) <= 3 {
		return f.Format(mark, 4)
	}
	return f.Format(mark, 0)
}

// Compare orders two numbers exactly, whatever their units.
func (f Figure) Compare(other Figure) int {
	a, _ := new(big.Rat).SetString(f.Format(Point, 1))
	b, _ := new(big.Rat).SetString(other.Format(Point, 1))
	return a.Cmp(b)
}

// FiguresIn finds the numbers that stand as words of a text. "1 234,50 €" is one, and "3 of 6" two.
func FiguresIn(text string, mark DecimalMark) (figures []Figure) {
	const longest = 8 // words
	for words := strings.Fields(text); len(words) > 0; {
		n := min(len(words), longest)
		for ; n > 0; n-- {
			part := strings.TrimRight(strings.Join(words[:n], " "), ".,:;!?")
			if f, ok := ReadFigure(part, mark); ok {
				figures = append(figures, f)
				break
			}
		}
		words = words[max(n, 1):]
	}
	return figures
}
