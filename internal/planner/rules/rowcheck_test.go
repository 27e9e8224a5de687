package rules

import (
	"slices"
	"testing"
)

func TestAWantGivesUpARowThatAnotherNeeds(t *testing.T) {
	fits := [][]bool{{true, true}, {true, false}, {true, true}}
	test := func(want, row int) bool { return fits[want][row] }
	if owners, lacking := pairUp(2, 2, test); lacking != -1 || !slices.Equal(owners, []int{1, 0}) {
		t.Errorf("two wants have the rows %v, and %d has none", owners, lacking)
	}
	if _, lacking := pairUp(3, 2, test); lacking != 2 {
		t.Errorf("of three wants for two rows, %d has none", lacking)
	}
}
