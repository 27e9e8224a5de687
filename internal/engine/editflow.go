package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/lang/task"
)

// Content is what the flow's file says.
func (f Flow) Content() flow.Flow { return f.content }

// WithoutSecrets returns a flow that a person wrote as one that may be stored, and whether it had any secret to leave out.
func (c *Client) WithoutSecrets(ctx context.Context, f flow.Flow) (clean flow.Flow, had bool, err error) {
	known, err := c.knownSecrets(ctx)
	if err != nil {
		return f, false, err
	}
	spelled, variables, err := f.Secrets()
	if err != nil {
		return f, false, usage(fmt.Errorf("could not read the steps: %w", err))
	}
	redactor := journal.NewAddressRedactor()
	for _, s := range known {
		spelled = append(spelled, s.Parts()...)
	}
	written := f.Task + "\n" + f.URL
	for _, secret := range slices.Concat(spelled, redactor.Learn(written)) {
		if strings.Contains(written, secret) {
			redactor.Hide(secret)
		}
	}
	for name, value := range f.Vars {
		if task.IsSecretName(name) || slices.Contains(variables, name) {
			spelled = append(spelled, value)
		}
	}
	clean, had = f.Without(redactor, journal.NewRedactor(append(spelled, redactor.Secrets()...)...))
	return clean, had, nil
}
