package step

import (
	"os"
	"regexp"
	"slices"
	"testing"
)

func TestEveryVerbHasOneRow(t *testing.T) {
	source, err := os.ReadFile("verb.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []Verb
	for _, constant := range regexp.MustCompile(`Verb = "(\w+)"`).FindAllSubmatch(source, -1) {
		declared = append(declared, Verb(constant[1]))
	}
	rows := Verbs(0)
	slices.Sort(declared)
	if slices.Sort(rows); !slices.Equal(declared, rows) {
		t.Errorf("the constants are\n%s\nand the table has rows for\n%s", declared, rows)
	}
}

// These two traits turn off checks against doing something twice, so a verb gets them only on purpose.
func TestWhichVerbsCountAsSafe(t *testing.T) {
	for trait, want := range map[Trait][]Verb{
		Harmless: {Navigate, Back, Forward, Hover, Scroll, Wait, PlaceCaret, SelectText, SwitchTab, Authenticate, Mock, Unmock, Allow, Block, Download},
		Looking:  {Assert, Read, Wait, Scroll, Hover, PlaceCaret, SelectText, SwitchTab, PointAt, Mock, Unmock, Allow, Block},
	} {
		for _, verb := range append(Verbs(0), "", "teleport") {
			if verb.Is(trait) != slices.Contains(want, verb) {
				t.Errorf("%q: want the trait only for %s", verb, want)
			}
		}
	}
}
