package engine

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

// A task's progress has its address as the journal does, with a mask for each credential.
// To go on from there, the whole address is kept beside it, sealed like a sign-in.

func addressNote(cp checkpoint) string { return "address " + cp.key }

// keepingAddress adds that to a tracker, and wipes it once the task is done.
func (s *Session) keepingAddress(ctx context.Context, j job, cp checkpoint, track func(journal.Event) error) func(journal.Event) error {
	c, kept := s.client, strings.Contains(cp.URL, journal.Mask)
	ctx = context.WithoutCancel(ctx)
	return func(e journal.Event) (err error) {
		switch {
		case e.Kind != journal.Checkpoint:
		case e.Done == len(j.task.Steps) && kept:
			err = c.store.SetNote(ctx, addressNote(cp), "")
		case e.Done < len(j.task.Steps) && e.Done >= cp.Done && strings.Contains(e.URL, journal.Mask):
			// Without a key the run can still be done, and only one that would go on from here is refused.
			if sealed, noKey := c.keys.Seal(addressNote(cp)+e.URL, []byte(s.window.Address())); noKey == nil {
				kept, err = true, c.store.SetNote(ctx, addressNote(cp), base64.StdEncoding.EncodeToString(sealed))
			}
		}
		if err != nil {
			return err
		}
		return track(e)
	}
}

// addressOf returns the address at which a run resumes from a checkpoint.
func (c *Client) addressOf(ctx context.Context, cp checkpoint) (string, error) {
	if !strings.Contains(cp.URL, journal.Mask) {
		return cp.URL, nil
	}
	note, err := c.store.Note(ctx, addressNote(cp))
	if err != nil {
		return "", err
	}
	sealed, _ := base64.StdEncoding.DecodeString(note) // if it is damaged, it does not open
	address, err := c.keys.Open(addressNote(cp)+cp.URL, sealed)
	if err != nil {
		return "", fmt.Errorf("run %s stopped at %s, and the whole address was not kept; look at the site, and then use --force to do the whole task", cp.Run, cp.URL)
	}
	return string(address), nil
}

// checkWhole refuses an address that was copied from what errand had masked.
func (j *job) checkWhole() error {
	for _, address := range append(task.Addresses(j.query), j.start.url) {
		if strings.Contains(address, journal.Mask) {
			return fmt.Errorf("the address %s has %s where errand masked a credential; put that back, or write {{secret.NAME}} there", address, journal.Mask)
		}
	}
	return nil
}
