package devtools

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/describe"
)

var bounds = map[string]string{"": "at least ", ">=": "at least ", "<=": "at most ", "==": ""}

// waitForElement writes as much of a check as steps can say, and tells of the rest.
func (w *writer) waitForElement(r recorded) {
	targets := w.targetsOf(r)
	if len(targets) == 0 {
		w.leaveOut(r, "it waits for an element that it gives no way to find")
		return
	}
	target, count, hidden := targets[0], 1, r.Visible != nil && !*r.Visible
	if r.Count != nil {
		count = *r.Count
	}
	bound, known := bounds[r.Operator]
	switch markup := r.Selectors.byMarkup(); {
	case hidden && (count != 1 || len(r.Properties)+len(r.Attributes) > 0), !known:
		w.leaveOut(r, "no step can say what it waits for")
		return
	case hidden, count == 0 && r.Operator != ">=":
		w.add("Wait for " + target + " to disappear")
		return
	case count == 1 && r.Operator != "<=":
		w.add("Wait for " + target)
	case len(markup) > 0:
		w.add(fmt.Sprintf("Wait until there are %s%d %s", bound, count, markup[len(markup)-1]))
	default:
		w.leaveOut(r, "no step can say what it counts")
		return
	}
	untold := slices.Sorted(maps.Keys(r.Attributes))
	for _, name := range slices.Sorted(maps.Keys(r.Properties)) {
		if check := checkOf(target, name, r.Properties[name]); check != "" && count == 1 && !w.secrets.showIn(check) {
			w.add(check)
		} else {
			untold = append(untold, name)
		}
	}
	if untold != nil {
		w.note(fmt.Sprintf("Step %d of the recording also checks the element's %s, which is left out", r.number, strings.Join(untold, ", ")))
	}
}

var states = map[string]string{"checked true": "checked", "checked false": "not checked", "disabled true": "disabled", "disabled false": "enabled"}

// checkOf returns the step that checks an element's property, or "".
func checkOf(target, property string, value json.RawMessage) string {
	if state := states[property+" "+string(value)]; state != "" {
		return "Verify that " + target + " is " + state
	}
	var words string
	if json.Unmarshal(value, &words) != nil || !slices.Contains([]string{"value", "innerText", "textContent"}, property) {
		return ""
	}
	return describe.Unseen(describe.Action{Verb: step.Assert, Value: describe.Literal(words)}, target)
}
