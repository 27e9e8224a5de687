package browser

import (
	"context"
	"errors"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func TestPreparedMoveIsNotSentWithoutItsPermit(t *testing.T) {
	w := show(t, `<button onclick="this.textContent = 'Paid'">Pay</button>`)
	var refusal error
	ctx := WithPermit(t.Context(), func(context.Context) error { return refusal })
	move, err := w.Prepare(ctx, journal.Action{Verb: step.Click, Element: controlNamed(t, look(t, w), "Pay").Number})
	check(t, err)
	refusal = errors.New("the run has moved")
	if _, err := move.Send(ctx); !errors.Is(err, refusal) {
		t.Errorf("sending gave %v", err)
	}
	controlNamed(t, look(t, w), "Pay")
}
