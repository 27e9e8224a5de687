package task

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/errand/errand/internal/lang/grammar"
)

// sketch writes an outline on one line: the kind of each control, and in brackets what it owns.
func sketch(nodes []Node) string {
	var parts []string
	for _, n := range nodes {
		for own := &n; own != nil; own = own.Otherwise {
			switch {
			case own.Kind == "":
				parts = append(parts, own.Text)
			case own.Steps == nil:
				parts = append(parts, strings.ToUpper(string(own.Kind)))
			default:
				parts = append(parts, fmt.Sprintf("%s[%s]", strings.ToUpper(string(own.Kind)), sketch(own.Steps)))
			}
		}
	}
	return strings.Join(parts, "; ")
}

func sketchOf(text string) (string, error) {
	parsed, err := Parse(text, map[string]string{"mode": "strict"})
	if err != nil {
		return "", err
	}
	outline, err := parsed.Outline()
	return sketch(outline), err
}

func TestOutline(t *testing.T) {
	for text, want := range map[string]string{
		"For each row:\n  Open it\n  If Stock is 0:\n    Click A\n  Otherwise:\n    Click B\n  Click Save\nClick Done": "FOR EACH[Open it; IF[Click A]; OTHERWISE[Click B]; Click Save]; Click Done",
		"    For each row:\r\n      Open it\r\n    Click Done\r\n":                                                     "FOR EACH[Open it]; Click Done",
		"For each row:\n\tOpen it\n\n\tClick Save":                                                                     "FOR EACH[Open it; Click Save]",
		"Steps:\n  1. Click Orders\n  2. For each row:\n     a. Open it\n     b. Click Save\n  3. Click Done":          "Click Orders; FOR EACH[Open it; Click Save]; Click Done",
		"Step 1: Click Orders\nStep 2: If Stock is 0:\n  - Click A\n  - Click B":                                       "Click Orders; IF[Click A; Click B]",
		"For each row:\n  Type \"a\nb\" into Notes\n  Click Save":                                                      "FOR EACH[Type \"a\nb\" into Notes; Click Save]",
		"For each row: open it. Click Save.\nClick Done":                                                               "FOR EACH[open it; Click Save]; Click Done",
		"For each row where Category is Outdoor, on every page, open it, click Delete and confirm":                     "FOR EACH[open it, click Delete and confirm]",
		"For each row, open it, then click Save":                                                                       "FOR EACH[open it; click Save]",
		"For each row, if Stock is 0, click A. Otherwise click B.":                                                     "FOR EACH[IF[click A]; OTHERWISE[click B]]",
		"If Stock is 0 then click A, otherwise click B":                                                                "IF[click A]; OTHERWISE[click B]",
		"If Stock is 0, click A. Otherwise, if Stock is 1, click B. Otherwise click C.":                                "IF[click A]; IF[click B]; OTHERWISE[click C]",
		"On every page, for each row whose Name ends with _tmp:\n  Click Delete":                                       "FOR EACH[Click Delete]",
		"Download the attachment of each invoice, on every page":                                                       "FOR EACH[Download the attachment of it]",
		"Click Archive in each row":                                                                                    "FOR EACH[Click Archive in it]",
		"Set the status of every order where Total is 0 to Closed":                                                     "FOR EACH[Set the status of it to Closed]",
		"Mark all overdue invoices as paid":                                                                            "FOR EACH[Mark it as paid]",
		"Open each order and click Approve":                                                                            "FOR EACH[Open it and click Approve]",
		"Open Orders, tick every row and click Export":                                                                 "Open Orders; FOR EACH[tick it]; click Export",
		"Click orders, and if there is an order on hold, click Release":                                                "Click orders; IF[click Release]",
		"Click Load more until it disappears and read the table":                                                       "REPEAT[Click Load more]; read the table",
		"Keep clicking Next until it is disabled":                                                                      "REPEAT[clicking Next]",
		"While the page shows \"Busy\":\n  Reload the page":                                                            "REPEAT[Reload the page]",
		"Repeat 3 times:\n  Click Add":                                                                                 "REPEAT[Click Add]",
		"Click Order unless {{mode}} is strict":                                                                        "IF[Click Order]",
		"For each row:\n  If Stock is 0, skip it\n  If Stock is 1:\n    Stop":                                          "FOR EACH[IF[SKIP]; IF[STOP THE TASK]]",

		// People leave out the colon, close their blocks, and have other bullets.
		"For each row\n  Click A\nClick B":                                    "FOR EACH[Click A]; Click B",
		"1. For each row where Stock is 0 -\n   ◦ Click A":                    "FOR EACH[Click A]",
		"If Status is Paid then\n\tClick A\nElse\n\tClick B\nEnd if\nClick C": "IF[Click A]; OTHERWISE[Click B]; Click C",
		"If Status is Paid,\n  click A":                                       "IF[click A]",
		"Loop over the rows:\n  Click A\nEndfor":                              "FOR EACH[Click A]",
		"Open Orders, then for each row:\n  Click A":                          "Open Orders; FOR EACH[Click A]",
		"If Stock is 0 then click A else click B":                             "IF[click A]; OTHERWISE[click B]",
		"If Stock is 0, click A; if not, click B":                             "IF[click A]; OTHERWISE[click B]",
		"For each row:\n  If Stock is 0, go to the next row\n  Click A":       "FOR EACH[IF[SKIP]; Click A]",

		// A condition after "every" is asked of each item, unless it is about the page.
		"Delete every row unless Status is Paid":          "FOR EACH[IF[Delete it]]",
		"Click Archive in each row if {{row.Total}} is 0": "FOR EACH[IF[Click Archive in it]]",
		"Delete every row if the page shows \"Too many\"": "IF[FOR EACH[Delete it]]",

		// These are no controls.
		"Type Call if Stock is 0 into Notes":         "Type Call if Stock is 0 into Notes",
		"For the new user:\n  Click A":               "Click A",
		"When the page shows \"A\"\n  And I click B": "When the page shows \"A\"; And I click B",
		"If the total is wrong fix it":               "If the total is wrong fix it",
		"Do the following:\n  Click A\nClick B":      "Click A; Click B",
		"Click Close if it appears":                  "Click Close if it appears",
		"Wait until the page shows \"Done\"":         "Wait until the page shows \"Done\"",
		"Check if the page shows \"Done\"":           "Check if the page shows \"Done\"",
		"Set Note to Call me if the order is late":   "Set Note to Call me if the order is late",
		"Type \"for each row: if\" into Title":       "Type \"for each row: if\" into Title",
		"Mark all as read":                           "Mark all as read",
		"Accept all cookies":                         "Accept all cookies",
		"Select all the text in Notes":               "Select all the text in Notes",
		"Click All issues":                           "Click All issues",
		"Set Repeat to every week":                   "Set Repeat to every week",
		"Read the number and customer of each order": "Read the number and customer of each order",
		"Click Next\nSkip":                           "Click Next; Skip",
	} {
		if got, err := sketchOf(text); got != want || err != nil {
			t.Errorf("%q\n got %s (%v)\nwant %s", text, got, err, want)
		}
	}
}

func TestABlockThatIsNotClearIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"If Stock is 0:\nClick A":                                      "has no steps",
		"If Status is Paid\nClick A":                                   "has no steps",
		"For each row\nClick A":                                        "has no steps",
		"For overdue invoices:\n  Click A":                             "cannot read",
		"For the last 3 rows:\n  Click A":                              "cannot read",
		"Foreach row:\n  Click A":                                      "cannot read",
		"Status is Paid:\n  Click A":                                   "cannot read",
		"If Stock is 0:\n  Click A\nElif Stock is 1:\n  Click B":       "cannot read",
		"If Stock is 0:\n  # later\nClick A":                           "has no steps",
		"For every other row:\n  Click A":                              "cannot read",
		"For each row except the first:\n  Click A":                    "cannot read",
		"For each row where Status is not Old except Acme:\n  Click A": "cannot read",
		"For each row where Owner is not me:\n  Click A":               "cannot read",
		"For each row:\n  Click A\nNext":                               "could end the block",
		"Click A\nFor each row:":                                       "has no steps",
		"Whenever it rains:\n  Click A":                                "cannot read",
		"If nobody minds:\n  Click A":                                  "cannot read",
		"If A is 1 and B is 2 or C is 3:\n  Click A":                   "cannot read",
		"For each row where Due is within a week:\n  Click A":          "cannot read",
		"Click A\nOtherwise:\n  Click B":                               "has no `If`",
		"For each row:\n    Click A\n  Click B":                        "line 3 is indented like no block",
		"If Stock is 0, skip it":                                       "in no loop",
		"For each row:\n  If Stock is 0, stop\nClick Done":             "could end the loop or the whole task",
		"Type {{row.Name}} into Title":                                 "has no value",
	} {
		if got, err := sketchOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %s (%v); want an error with %q", text, got, err, want)
		}
	}
}

func TestAPasswordInOneLineOfAConditionIsASecret(t *testing.T) {
	parsed, err := Parse(`If the page shows "Sign in", type tulips into Password`, nil)
	if err != nil || fmt.Sprint(parsed.Secrets) != "[tulips]" {
		t.Errorf("the secrets are %q (%v)", parsed.Secrets, err)
	}
}

// However a task is indented, and with whatever line ends, its outline is the same. So is that of the text which a flow keeps.
func TestIndentationIsAllThatCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	for range 100 {
		margin, unit := strings.Repeat(" ", random.IntN(3)), []string{" ", "  ", "    ", "\t", "\u00a0\u00a0"}[random.IntN(5)]
		var lines []string
		var block func(depth int) string
		block = func(depth int) string {
			var parts []string
			for range 1 + random.IntN(2) {
				kind, indent := random.IntN(3), margin+strings.Repeat(unit, depth)
				if kind == 0 || depth == 3 {
					text := fmt.Sprint("Click B", len(lines))
					lines, parts = append(lines, indent+text), append(parts, text)
					continue
				}
				lines = append(lines, indent+[]string{"If Stock is 0:", "For each row:"}[kind-1])
				parts = append(parts, []string{"IF[", "FOR EACH["}[kind-1]+block(depth+1)+"]")
			}
			return strings.Join(parts, "; ")
		}
		want := block(0)
		text := strings.Join(lines, []string{"\n", "\r\n", "\n\n"}[random.IntN(3)])
		parsed, _ := Parse(text, nil)
		for _, text := range []string{text, parsed.Text} {
			if got, err := sketchOf(text); got != want {
				t.Fatalf("%q\n got %s (%v)\nwant %s", text, got, err, want)
			}
		}
	}
}

// No line that speaks of a condition or a loop is dropped.
func FuzzOutline(f *testing.F) {
	for _, seed := range []string{"For each row where A is 1 or 2:\n  If it is late, stop\n  Otherwise:\n    Click B", "If :\n\t,", "Click A in each, until", "there is\nIf there are no:\n x",
		"If A is neither 1, 2 nor\n  Click B\nElse -\n\t...\nEnd if", "Delete all rows except those where A is 5 or more unless B is yet"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text, nil)
		if err != nil {
			return
		}
		for i, step := range parsed.Steps {
			if c, _ := grammar.ParseControl(step); c.Kind != "" && c.Body == "" && parsed.DepthOf(i+1) <= parsed.DepthOf(i) {
				t.Errorf("%q owns nothing", step)
			}
			_, _ = grammar.Parse(step)
		}
	})
}
