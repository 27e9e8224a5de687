package suite

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/textfile"
)

// update writes the plans of a run that has passed into its test's file, if it needed a repair or a model.
func (t *test) update(passed outcome) (updated bool, err error) {
	if !t.ownsFile || passed.repairs == nil && journal.Summarize(passed.events).ModelCalls == 0 {
		return false, nil
	}
	if now, err := textfile.Read(t.file.path); err != nil || now != t.file.text {
		return false, errors.New("left its file alone, as that was changed while it ran; run it again")
	}
	// The plans of steps that this run did not come to, as in a branch, stay.
	plans := flow.Repeating(passed.events).Plans
	for _, old := range t.Plans {
		if !slices.ContainsFunc(plans, func(p plan.Plan) bool { return p.Step == old.Step && p.Page == old.Page }) {
			plans = append(plans, old)
		}
	}
	text, err := flow.WithPlans(t.file.text, plans)
	if err != nil {
		return false, fmt.Errorf("could not put the plans in its file: %w", err)
	}
	if text == t.file.text {
		return false, nil
	}
	if old, _ := os.ReadFile(t.file.path); bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	err = disk.WriteOutput(t.file.path, []byte(text))
	return err == nil, err
}
