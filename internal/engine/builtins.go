package engine

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

// {{today}} and {{unique}} differ from run to run, and the task stays the same. So a request is first read with
// their braces in place, which gives its key, and then again with the values of its run.

// addBuiltIns gives a value to each of the names that is built in and has none, and returns those values.
func (r Request) addBuiltIns(names []string, vars map[string]string) (added map[string]string) {
	added = map[string]string{}
	for _, name := range names {
		if _, given := vars[name]; given || !task.IsBuiltIn(name) {
			continue
		}
		folded := task.FoldName(name)
		value, settled := r.builtIns[folded]
		if !settled {
			value = "{{" + folded + "}}"
		}
		vars[name], added[folded] = value, value
	}
	return added
}

// withBuiltIns reads a job again with the values of this run. Its task must have been claimed.
func (c *Client) withBuiltIns(ctx context.Context, j job, current *startTarget) (job, error) {
	seed := rand.Text()
	if attempt := j.request.attempt; attempt != nil {
		seed = attempt.Job.ID
	}
	if j.request.builtIns = task.BuiltIns(time.Now().In(j.environment.Zone()), seed); len(j.builtIns) == 0 {
		return j, nil
	}
	if err := c.loadBuiltIns(context.WithoutCancel(ctx), j); err != nil {
		return j, err
	}
	filled, err := c.prepare(j.request, current)
	if err != nil {
		return j, usage(err)
	}
	filled.key, filled.ownKey = j.key, j.ownKey
	return filled, nil
}

func builtInsNote(key string) string { return "built-in values " + key }

// loadBuiltIns puts in the values of the run that a job goes on from, if there is one.
func (c *Client) loadBuiltIns(ctx context.Context, j job) error {
	if !c.resumes(j.request) || j.request.ResetExecuted {
		return nil
	}
	key := j.key.on(j.request.RowKey)
	progress, err := c.store.Progress(ctx, key)
	if err != nil || !progress.Begun() {
		return err
	}
	note, err := c.store.Note(ctx, builtInsNote(key))
	if err != nil || note == "" {
		return err
	}
	sealed, _ := base64.StdEncoding.DecodeString(note) // if it is damaged, it does not open
	plain, err := c.keys.Open(builtInsNote(key), sealed)
	if err != nil {
		return fmt.Errorf("could not read the values that run %s had for {{today}} and the like: %w; look at the site, and then use --force to do the whole task", progress.Run, err)
	}
	return json.Unmarshal(plain, &j.request.builtIns)
}

// keepingBuiltIns adds to a tracker the values that the task's progress was made with. They are sealed, as a password may be made of one.
func (c *Client) keepingBuiltIns(ctx context.Context, j job, cp checkpoint, track func(journal.Event) error) func(journal.Event) error {
	kept := len(j.builtIns) == 0
	return func(e journal.Event) error {
		if !kept && (e.Kind == journal.Checkpoint && e.Done >= cp.Done || e.Loop != nil) {
			plain, _ := json.Marshal(j.builtIns) // it is all text
			sealed, err := c.keys.Seal(builtInsNote(cp.key), plain)
			if err == nil {
				err = c.store.SetNote(context.WithoutCancel(ctx), builtInsNote(cp.key), base64.StdEncoding.EncodeToString(sealed))
			}
			if kept = true; err != nil {
				return err
			}
		}
		return track(e)
	}
}
