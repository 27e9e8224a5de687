package english

import (
	"math"
	"strconv"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"pgregory.net/rapid"
)

func TestNumber(t *testing.T) {
	for text, want := range map[string]float64{
		"0": 0, " 42 ": 42, "-3.5": -3.5, ".5": 0.5, "1,200.50": 1200.5, "$64": 64, "€ 9": 9, "12 €": 12, "75%": 75, "75 percent": 75,
	} {
		if got, ok := Number(text); !ok || got != want {
			t.Errorf("Number(%q) = %v, %t; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "$", "-", "1,2,3", "1.2.3", "NaN", "Inf", "0x10", "12 apples", "020 7946"} {
		if got, ok := Number(text); ok {
			t.Errorf("Number(%q) = %v; want it refused", text, got)
		}
	}
}

func TestAWrittenAmountReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := float64(rapid.IntRange(-1e11, 1e11).Draw(t, "cents")) / 100
		text := message.NewPrinter(language.English).Sprintf(rapid.SampledFrom([]string{"%.2f", "$%.2f", "%.2f €"}).Draw(t, "format"), want)
		if got, ok := Number(text); !ok || got != want {
			t.Fatalf("Number(%q) = %v, %t", text, got, ok)
		}
	})
}

func TestOrdinal(t *testing.T) {
	for word, want := range map[string]int{"first": 1, "twelfth": 12, "2nd": 2, "101st": 101, "last": -1, "3": 0, "next": 0, "": 0} {
		if got := Ordinal(word); got != want {
			t.Errorf("Ordinal(%q) = %d; want %d", word, got, want)
		}
	}
}

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"2 seconds": 2 * time.Second, "500ms": 500 * time.Millisecond, "1.5 s": 1500 * time.Millisecond, "a second": time.Second,
		"three secs": 3 * time.Second, "half a minute": 30 * time.Second, "two minutes": 2 * time.Minute,
	} {
		if got, ok := Duration(text); !ok || got != want {
			t.Errorf("Duration(%q) = %v, %t; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "2", "results", "-1 s", "9999999 minutes"} {
		if got, ok := Duration(text); ok {
			t.Errorf("Duration(%q) = %v; want it refused", text, got)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{"$1,200.50", "-.5%", "half a minute", "999999999999999999999 ms", "3rd"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, ok := Number(text); ok {
			if again, _ := Number(strconv.FormatFloat(n, 'f', -1, 64)); again != n || math.IsInf(n, 0) {
				t.Errorf("Number(%q) = %v, which reads back as %v", text, n, again)
			}
		}
		if d, ok := Duration(text); ok && (d < 0 || d > 24*time.Hour) {
			t.Errorf("Duration(%q) = %v", text, d)
		}
	})
}
