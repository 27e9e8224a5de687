package page

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// Notation is what an input's attributes say about how numbers are written in it.
type Notation struct {
	InputMode, Step string
	// Mark is that of its language, if the page states one.
	Mark english.DecimalMark
}

func (e *Element) notation() Notation { return *cmp.Or(e.Notation, &Notation{}) }

// IsStepped reports whether the element holds a number that keys step through, and that cannot be typed.
func (e *Element) IsStepped() bool {
	return e.Role == "slider" || e.Role == "spinbutton" && !e.Is(Editable)
}

// TakesOnlyNumbers reports whether the element cannot hold anything else.
func (e *Element) TakesOnlyNumbers() bool { return e.Type == "number" || e.IsStepped() }

var (
	moneyWords = regexp.MustCompile(`(?i)\b(amount|price|cost|total|fee|salary|balance|budget|money|currency)\b`)
	inCurrency = regexp.MustCompile(`(\(|\bin )(\p{Sc}|USD|EUR|GBP|CHF)\)?\W*$`)
)

// IsForNumbers reports whether the element is a number or money field. A name alone does not make it one, since "Amount" may take "a pinch".
func (e *Element) IsForNumbers() bool {
	if e.TakesOnlyNumbers() || e.Role == "spinbutton" {
		return true
	}
	if !e.Is(Editable) || e.Is(Multiline) || e.Type != "text" && e.Type != "tel" || e.IsSearch() {
		return false
	}
	prompts := slices.ContainsFunc(e.Aliases, func(alias string) bool {
		f, ok := english.ReadFigure(alias, "")
		return ok && (f.Unit != "" || f.Fraction != "" && strings.Trim(f.Whole+f.Fraction, "0") == "")
	})
	held, _ := english.ReadFigure(e.Value, "")
	mode := e.notation().InputMode
	return mode == "decimal" || mode == "numeric" || prompts || inCurrency.MatchString(e.Caption()) ||
		(held.Fraction != "" || held.Unit != "") && e.IsForMoney()
}

// IsForMoney reports whether the element is named as a sum of money is.
func (e *Element) IsForMoney() bool {
	return moneyWords.MatchString(e.Caption()+" "+e.Hints) || inCurrency.MatchString(e.Caption())
}

// IsForDigits reports whether the element asks for a keypad of digits alone, as those for codes do.
func (e *Element) IsForDigits() bool { return e.notation().InputMode == "numeric" }

// RulesOutThousandths reports whether a number field's step or keypad leaves no room for three decimals.
func (e *Element) RulesOutThousandths() bool {
	step, err := strconv.ParseFloat(cmp.Or(e.notation().Step, "1"), 64)
	return e.Type == "number" && err == nil && step >= 0.01 || e.IsStepped() || e.IsForDigits()
}

// DecimalMark is the one that people use in the element: by what it holds, its placeholder, or else its page.
func (e *Element) DecimalMark() english.DecimalMark {
	if e.Is(Editable) && !e.TakesOnlyNumbers() {
		for _, text := range append([]string{e.Value}, e.Aliases...) {
			if f, _ := english.ReadFigure(text, ""); f.Mark != "" {
				return f.Mark
			}
		}
	}
	// A page in one language may show amounts as another writes them. Its fields still take its own.
	if stated := e.notation().Mark; stated != "" || e.snapshot == nil {
		return stated
	}
	return cmp.Or(e.snapshot.markOfAmounts(), e.snapshot.Mark)
}

// ValueMark is the decimal mark of the element's Value, which in the browser's own fields is not the one on the screen.
func (e *Element) ValueMark() english.DecimalMark {
	if e.TakesOnlyNumbers() {
		return english.Point
	}
	return e.DecimalMark()
}

var withCents = regexp.MustCompile(`\d[.,]\d\d(\D|$)`)

// markOfAmounts is the decimal mark of the sums of money on a page, if they agree.
func (s *Snapshot) markOfAmounts() (mark english.DecimalMark) {
	const longest = 60
	for _, e := range s.Elements {
		text := e.Shown()
		if len(text) > longest || !strings.ContainsAny(text, ".,") || !withCents.MatchString(text) {
			continue
		}
		for _, f := range english.FiguresIn(text, "") {
			// A bare "1.10" may be a version, and "10,20" two sizes.
			if len(f.Fraction) != 2 || f.Unit == "" && (f.Mark == english.Point || len(f.Whole) < 4 && s.Mark != "") {
				continue
			}
			if mark != "" && mark != f.Mark {
				return ""
			}
			mark = f.Mark
		}
	}
	return mark
}

// DateLayout is the form of date that the element asks for, if it says, as a layout of package time.
func (e *Element) DateLayout() string {
	return english.StatedLayout(strings.Join(append([]string{e.Name, e.Label, e.Value}, e.Aliases...), "\n"))
}
