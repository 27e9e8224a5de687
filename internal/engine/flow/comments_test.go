package flow

import (
	"errors"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/emulation"
)

func TestAHashThatMayBelongToTheWordsIsRefused(t *testing.T) {
	for text, line := range map[string]string{
		"task: Verify that the page shows Projects #42":                "line 1: ",
		"task: Type \"a #b\" into Name\r\n":                            "line 1: ",
		"task: Click Save, then\n  open issue #42\nname: A":            "line 1: ",
		"task: Sort by #\n":                                            "line 1: ",
		"task: Type {{a}}\nvars:\n  a: Order #42":                      "line 3: ",
		"task: Type {{a}}\nvars:\n  a: #fff\n  b: c":                   "line 3: ",
		"task: Type {{a}}\nvars:\n  a: #fff":                           "line 3: ",
		"steps:\n  Open it: Open issue #42":                            "line 2: ",
		"before_each: Open issue #42":                                  "line 1: ",
		"environments:\n  staging:\n    vars:\n      room: Go to #dev": "line 4: ",
	} {
		if err := Decode(text, new(map[string]any), ""); !errors.Is(err, ErrCut) || !strings.HasPrefix(err.Error(), line) {
			t.Errorf("%q gives %v", text, err)
		}
	}
	const cut = "task: Open issue #42"
	if _, err := Parse(cut); !errors.Is(err, ErrCut) {
		t.Errorf("a flow gives %v", err)
	}
	if _, err := ParseStored(cut); err != nil {
		t.Errorf("a stored flow gives %v", err)
	}
}

func TestCommentsAndQuotedHashesAreRead(t *testing.T) {
	written := New("Open issue #42 and type {{a}}", "", emulation.Settings{})
	written.Vars = map[string]string{"a": "#fff"}
	encoded, _ := written.Encode()
	for _, text := range []string{
		string(encoded), "task: Click Save # like this", "task: Click Save ## or this", "task: 'Open issue #42' #quoted", "task: | #block\n  Open issue #42",
		"task: Open issue#42", "#first\ntask: Click Save\n#url: /old\nurl: /new #other", "task: Type {{a}}\nvars: #all\n  #b: c\n  a: b",
	} {
		if _, err := Parse(text); err != nil {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
