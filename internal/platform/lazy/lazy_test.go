package lazy

import (
	"strings"
	"testing"
)

func TestAFaultyPatternIsFoundByCheckAndNotAtTheStart(t *testing.T) {
	t.Cleanup(func() { declared = nil })
	sound, _ := Regexp(`a+`), Regexp(`(unclosed`)
	if found := sound.FindString("baaad"); found != "aaa" {
		t.Errorf("found %q, want aaa", found)
	}
	if count, err := Check(); count != 2 || err == nil || !strings.Contains(err.Error(), "(unclosed") {
		t.Errorf("Check = %d, %v; want 2 and the faulty pattern", count, err)
	}
}
