package hatch

import (
	"context"
	"time"

	"github.com/errand/errand/internal/store"
)

// What passes through a client's hatch, and so needs a name on both sides of it.

// Attempt is one try at a job of the queue.
type Attempt struct {
	Job store.Job
	// Occasion tells a row of a batch from others with the same values.
	Occasion string
	// Meanings have the date or number that each of that row's values stands for, where its table says.
	Meanings map[string]string
	// Patience is how long the run waits for an answer.
	Patience time.Duration
	// Offer is given the means to film the run, and returns when its context ends. A nil frame says that there will be no more.
	Offer func(ctx context.Context, film func(ctx context.Context, send func(jpeg []byte)))
}

// Delegation says how a row of a batch is to be queued.
type Delegation struct {
	// Occasion and Meanings are as an [Attempt]'s, and Key is the job's idempotency key.
	Occasion, Key string
	Meanings      map[string]string
}

// Migration counts what copying a home into the shared store has added.
type Migration struct {
	store.Copied
	SignIns, Secrets, Apps int
	// Problems tell of what could not be decrypted, and has stayed behind.
	Problems []error
}
