package english

import (
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
	"pgregory.net/rapid"
)

func TestReadFigure(t *testing.T) {
	for text, want := range map[string]string{
		"0,125": "0.125", "1 234,50": "1234.50", "1\u202f234,50": "1234.50", "1\u00a0234\u00a0€": "1234", "1.234,56 €": "1234.56", "1,234.56": "1234.56",
		"$1,250": "1250", "1,250 USD": "1250", "1.250 €": "1250", "€1.250": "1250", "EUR 12,5": "12.5", "R$ 9,90": "9.90", "12,50 zł": "12.50",
		"CHF 1'234.50": "1234.50", "1’234": "1234", "12.–": "12", "12,- €": "12", "₹12,34,567.50": "1234567.50", "1.234.567": "1234567",
		"(12.50)": "-12.50", "($1,250.00)": "-1250.00", "$(5)": "-5", "(5 €)": "-5", "−5": "-5", "–5": "-5", "-$5": "-5", "$-5": "-5", "12,50-": "-12.50", "+5": "5",
		"12,5 %": "12.5", "1e3": "1000", "1.5E-3": "0.0015", "4.006381333931E+12": "4006381333931", "1234,567": "1234.567",
		"40001234567890170012345": "40001234567890170012345", "007": "007", "１２．５": "12.5", "١٢٫٥": "12.5", "\u200e-5": "-5",
	} {
		if f, ok := ReadFigure(text, ""); !ok || f.Format(Point, 0) != want || f.Ambiguous {
			t.Errorf("ReadFigure(%q) = %+v, %t; want %s", text, f, ok, want)
		}
	}
}

func TestAnAmbiguousFigureIsReadByTheMark(t *testing.T) {
	for text, want := range map[string][2]string{
		"1,250": {"1250", "1.250"}, "1.250": {"1.250", "1250"}, "-12,500": {"-12500", "-12.500"}, "1,859 €": {"1859", "1.859"},
		"$3.499": {"3.499", "3499"}, "KWD 1.250": {"1.250", "1250"}, "1,125%": {"1125", "1.125"},
	} {
		unmarked, _ := ReadFigure(text, "")
		byPoint, _ := ReadFigure(text, Point)
		byComma, _ := ReadFigure(text, Comma)
		if got := [2]string{byPoint.Format(Point, 0), byComma.Format(Point, 0)}; got != want || !unmarked.Ambiguous || unmarked != byPoint {
			t.Errorf("%q is read as %v, and with no mark as %+v; want %v", text, got, unmarked, want)
		}
	}
}

func TestWhatIsNoFigure(t *testing.T) {
	for _, text := range []string{
		"", ".", "1,2,3", "1,23,4", "12 34", "1.234.56", "1,234 567", "1.234,567.8", "--5", "-5-", "(5", "5)", "(-5)", "() 5", "$5 €", "5 ABC", "5k", "1/2",
		"2031-10-15", "14:30", "10²", "555-0143", "1e", "1e9999",
	} {
		if f, ok := ReadFigure(text, ""); ok {
			t.Errorf("ReadFigure(%q) = %+v; want it refused", text, f)
		}
	}
}

func TestAmountsOfManyLanguagesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := float64(rapid.IntRange(-1e11, 1e11).Draw(t, "cents")) / 100
		tag := rapid.SampledFrom([]string{"en", "de", "de-CH", "fr", "sv", "pt-BR", "hi", "ar-EG", "fa", "bn", "he"}).Draw(t, "language")
		text := message.NewPrinter(language.MustParse(tag)).Sprint(number.Decimal(want, number.Scale(2)))
		if got, ok := Number(text); !ok || got != want {
			t.Fatalf("Number(%q) = %v, %t; want %v", text, got, ok, want)
		}
	})
}

func FuzzFigure(f *testing.F) {
	for _, seed := range []string{"1.234,56 €", "(12.50)", "1,250", "1.5e-3", "CHF 1'200.–", "0e5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		figure, ok := ReadFigure(text, "")
		for _, mark := range []DecimalMark{Point, Comma} {
			if again, readable := ReadFigure(figure.Unmistakable(mark), mark.Other()); ok && (!readable || again.Ambiguous || again.Compare(figure) != 0) {
				t.Errorf("%q is written as %q, which reads as %+v", text, figure.Unmistakable(mark), again)
			}
		}
	})
}
