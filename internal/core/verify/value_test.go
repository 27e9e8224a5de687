package verify

import (
	"strconv"
	"testing"

	"golang.org/x/text/language"
	printing "golang.org/x/text/message"
	"golang.org/x/text/number"
	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

func textField(value string, mark english.DecimalMark) *page.Element {
	return &page.Element{Role: "textbox", Type: "text", Value: value, State: page.Editable, Notation: &page.Notation{Mark: mark}}
}

func TestSame(t *testing.T) {
	for _, c := range []struct {
		typed, shown string
		want         bool
	}{
		{"Ada", "Ada", true},
		{"", "", true},
		{"two\nlines", "two lines", true},
		{"ab12cde", "AB12 CDE", true},
		{`it's "so"`, "it’s “so”", true},
		{"12.5", "12.50", true},
		{"1250", "$1,250.00", true},
		{"2025550143", "(202) 555-0143", true},
		{"202 555 0143", "+1 (202) 555-0143", true},
		{"0933", "09/33", true},
		{"202 555 014", "+34 202 555 014", true},
		{"1234.5", "1.234,50 €", true},
		{"(12.50)", "−12.5", true},
		{"$5", "5.00 USD", true},
		{"1000", "1e3", true},
		{"15 October 2031", "2031-10-15 12:00:00", true},
		{"14:30", "2:30 PM", true},

		{"Ada", "", false},
		{"Ada Byron", "Ada By", false},
		{"Ada", "Adam", false},
		{"Ada", "OldAda", false},
		{"ada@shop.test", "adashop.test", false},
		{"café", "cafe", false},
		{"C++", "C", false},
		{"12.5", "125", false},
		{"1250", "12.50", false},
		{"-5", "5", false},
		{"150", "100", false},
		{"555 0143", "202 555 0143", false},
		{"01234", "1234", false},
		{"4000123456789017001", "4000123456789017002", false},
		{"12,50", "1250", false},
		{"0,125", "0125", false},
		{"0.125", "125", false},
		{"1 234,50", "123450", false},
		{"1250", "1.250", false},
		{"(12.50)", "12.50", false},
		{"−5", "5", false},
		{"5-", "5", false},
		{"5", "+15", false},
		{"1,2,3", "123", false},
		{"12.345", "12.35", false},
		{"$5", "5 €", false},
		{"5%", "$5", false},
		{"5 kg", "-5 kg", false},
		{"1250 kg", "12.50 kg", false},
		{"15 October 2031", "2031-01-01", false},
		{"15 October 2031", "Oct 15", false},
		{"4 March 2031", "03/04/2031", false},
		{"03/04/2031", "04/03/2031", false},
		{"2031-10-15", "20/31/1015", false},
		{"2031-10-15 14:30", "2031-10-15 12:00", false},
	} {
		if got := Same(c.typed, c.shown, textField("", "")); got != c.want {
			t.Errorf("Same(%q, %q) = %t; want %t", c.typed, c.shown, got, c.want)
		}
	}
}

func TestNumbersAreTheSameOnlyIfTheyAreEqual(t *testing.T) {
	marks := map[string]english.DecimalMark{"en": english.Point, "en-IN": english.Point, "de-CH": english.Point, "de": english.Comma, "fr": english.Comma, "sv": english.Comma}
	rapid.Check(t, func(t *rapid.T) {
		// The same digits, so that only the sign and the place of the mark tell the two apart.
		digits := rapid.IntRange(1, 99999999).Draw(t, "digits")
		scales := rapid.SampledFrom([]float64{1, 10, 100, 1000, -1, -100, -1000})
		typed, held := float64(digits)/scales.Draw(t, "typed"), float64(digits)/scales.Draw(t, "held")
		tag := rapid.SampledFrom([]string{"en", "en-IN", "de-CH", "de", "fr", "sv"}).Draw(t, "language")
		shown := printing.NewPrinter(language.MustParse(tag)).Sprint(number.Decimal(held))
		f, _ := english.ReadFigure(strconv.FormatFloat(typed, 'f', -1, 64), "")
		if given := f.Unmistakable(marks[tag]); Same(given, shown, textField("", marks[tag])) != (typed == held) {
			t.Fatalf("Same(%q, %q) in %s is %t", given, shown, tag, typed != held)
		}
	})
}

func TestKept(t *testing.T) {
	for _, c := range []struct {
		then, now string
		mark      english.DecimalMark
		want      bool
	}{
		{"1250", "1,250.00", "", true},
		{"1.250,00", "1.250", "", true},
		{"1.250", "1.250,00 €", english.Comma, true},
		{"2025550143", "(202) 555-0143", "", true},
		{"4 March 2031", "04/03/2031", "", true},
		{"15 October 2031", "Oct 15", "", true},
		{"15 October 2031", "15. Oktober 2031", "", true},
		{"15 October 2031", "10/15/31", "", true},
		{"1:30", "1.5", "", true},
		{"ada", "Ada Byron", "", true},

		{"12,50", "1,250.00", "", false},
		{"1.125", "1.125,00", "", false},
		{"12.345", "12.35", "", false},
		{"150", "100", "", false},
		{"150", "", "", false},
		{"150", "NaN", "", false},
		{"Ada Byron", "Ada", "", false},
		{"15 October 2031", "2031-01-01 00:00:00", "", false},
		{"15 October 2031", "15. Oktober 2026", "", false},
		{"15 October 2031", "Invalid date", "", false},
		{"15 October 2031", "", "", false},
		{"03/04/2031", "04/03/2031", "", false},
		{"14:30", "02:30", "", false},
	} {
		if got := Kept(textField(c.then, c.mark), textField(c.now, c.mark)); got != c.want {
			t.Errorf("Kept(%q, %q) = %t; want %t", c.then, c.now, got, c.want)
		}
	}
}
