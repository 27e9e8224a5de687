// Package library keeps the flows that people save on a server, and runs them over tables.
package library

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/platform/textfile"
	"github.com/errand/errand/internal/store"
)

const longestName = 100

// Library is the saved flows of a queue's store. It is safe for concurrent use.
type Library struct {
	client *engine.Client
	store  *store.Store
	queue  *queue.Queue
	// Batches begin rows until going ends, and wait for them until open does.
	going, open context.Context
	close       func()
	batches     sync.WaitGroup
}

// New returns the library of a client's store. Its batches stop when the context ends.
func New(ctx context.Context, client *engine.Client, q *queue.Queue) *Library {
	going, stop := context.WithCancel(ctx)
	open, shut := context.WithCancel(context.WithoutCancel(ctx))
	return &Library{client: client, store: client.Store(), queue: q, going: going, open: open, close: func() {
		stop()
		shut()
	}}
}

// SavedFlow is how a flow stands.
type SavedFlow struct {
	ID        string         `json:"id"`
	Name      string         `json:"name"`
	Task      string         `json:"task"`
	URL       string         `json:"url"`
	Variables []FlowVariable `json:"variables" doc:"Those that a run gives values for"`
	Written   time.Time      `json:"written" doc:"When its file last changed"`
	Revision  int            `json:"revision" doc:"It rises with each change"`
	LastRun   *store.Row     `json:"last_run,omitempty"`
	// SecretsRemoved is set only in the reply to a change.
	SecretsRemoved bool `json:"secrets_removed,omitempty" doc:"What was sent held a password, which has been left out"`
}

// FlowSource is what a flow is saved from.
type FlowSource struct {
	Name string `json:"name,omitempty" doc:"Default: the file's own name field, or the start of the task"`
	Run  string `json:"run,omitempty" doc:"The id of a run that succeeded"`
	Flow string `json:"flow,omitempty" doc:"The text of a flow's file, in place of a run"`
	File []byte `json:"file,omitempty" doc:"The same as bytes, in any encoding that errand reads"`
}

// Add saves a flow.
func (l *Library) Add(ctx context.Context, from FlowSource) (SavedFlow, error) {
	text, err := l.textOf(ctx, from)
	if err != nil {
		return SavedFlow{}, err
	}
	row := store.Flow{ID: newID(), Revision: 1}
	content, removed, err := l.write(ctx, &row, text)
	if err != nil {
		return SavedFlow{}, err
	}
	if row.Name, err = l.nameFor(ctx, row.ID, from.Name, cmp.Or(content.Name, content.Task)); err != nil {
		return SavedFlow{}, err
	}
	if err := l.store.AddFlow(ctx, row); err != nil {
		return SavedFlow{}, err
	}
	added, err := l.describe(ctx, row)
	added.SecretsRemoved = removed
	return added, err
}

func newID() string { return strings.ToLower(rand.Text()[:12]) }

func (l *Library) textOf(ctx context.Context, from FlowSource) (string, error) {
	switch {
	case (from.Run != "") == (from.Flow != "" || len(from.File) > 0), from.Flow != "" && len(from.File) > 0:
		return "", mistake("a flow is saved from one run, or from one file that is not empty; give one of them")
	case from.Flow != "":
		return from.Flow, nil
	case from.Run == "":
		text, err := textfile.Decode(from.File, "the file")
		if err != nil {
			return "", mistake("%w", err)
		}
		return text, nil
	}
	if _, err := l.queue.Ended(ctx, from.Run); err != nil {
		return "", err
	}
	made, err := l.client.Flow(ctx, from.Run)
	if err != nil {
		return "", err
	}
	encoded, err := made.Encode()
	return string(encoded), err
}

// write gives a row a text, once that is known to be a flow. Its comments stay, unless it has secrets to take out.
func (l *Library) write(ctx context.Context, row *store.Flow, text string) (content flow.Flow, removed bool, err error) {
	parsed, err := engine.ParseFlow(text, time.Time{})
	if err != nil {
		return content, false, err
	}
	if content, removed, err = l.client.WithoutSecrets(ctx, parsed.Content()); removed {
		var encoded []byte
		encoded, err = content.Encode()
		text = string(encoded)
	}
	row.Text, row.Written = text, time.Now().UTC().Truncate(time.Millisecond)
	return content, removed, err
}

// nameFor checks the name that was given, or else makes one of a text's first line.
func (l *Library) nameFor(ctx context.Context, id, given, text string) (string, error) {
	all, err := l.store.Flows(ctx)
	if err != nil {
		return "", err
	}
	taken := func(name string) bool {
		return slices.ContainsFunc(all, func(other store.Flow) bool { return other.ID != id && strings.EqualFold(other.Name, name) })
	}
	name := strings.TrimSpace(given)
	if name == "" {
		line, _, _ := strings.Cut(strings.TrimLeft(text, "# \n"), "\n")
		start := strings.TrimSpace(fmt.Sprintf("%.60s", strings.Join(strings.Fields(line), " ")))
		name = start
		for n := 2; taken(name); n++ {
			name = fmt.Sprintf("%s (%d)", start, n)
		}
	}
	switch {
	case name == "" || utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, unicode.IsControl):
		return "", engine.FieldError{Field: "name", Err: mistake("the flow's name is %.120q; give one line of 1 to %d characters", given, longestName)}
	case taken(name):
		return "", engine.FieldError{Field: "name", Err: conflict("a flow is named %q already; choose another name", name)}
	}
	return name, nil
}

// List returns the flows by name.
func (l *Library) List(ctx context.Context) ([]SavedFlow, error) {
	rows, err := l.store.Flows(ctx)
	list := make([]SavedFlow, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		list[i], err = l.describe(ctx, rows[i])
	}
	return list, err
}

// Get returns a flow, or store.ErrNoSuchFlow.
func (l *Library) Get(ctx context.Context, id string) (SavedFlow, error) {
	row, err := l.store.Flow(ctx, id)
	if err != nil {
		return SavedFlow{}, err
	}
	return l.describe(ctx, row)
}

// Remove deletes a flow, and so stops its batches. Its runs stay. It refuses one that a schedule runs, which would stop unnoticed.
func (l *Library) Remove(ctx context.Context, id string) error {
	if _, err := l.store.Flow(ctx, id); err != nil {
		return err
	}
	schedules, err := l.store.Schedules(ctx, "")
	if err != nil {
		return err
	}
	var names []string
	for _, s := range schedules {
		if s.Flow == id {
			names = append(names, fmt.Sprintf("%q", s.Name))
		}
	}
	if names != nil {
		return conflict("the flow is scheduled, as %s; delete each of its schedules first", strings.Join(names, " and "))
	}
	return l.store.RemoveFlow(ctx, id)
}

func (l *Library) load(ctx context.Context, id string) (store.Flow, engine.Flow, error) {
	row, err := l.store.Flow(ctx, id)
	if err != nil {
		return row, engine.Flow{}, err
	}
	parsed, err := engine.ParseFlow(row.Text, row.Written)
	return row, parsed, err
}

func (l *Library) describe(ctx context.Context, row store.Flow) (SavedFlow, error) {
	parsed, err := engine.ParseFlow(row.Text, row.Written)
	if err != nil {
		return SavedFlow{}, err
	}
	content := parsed.Content()
	saved := SavedFlow{ID: row.ID, Name: row.Name, Task: content.Task, URL: content.URL, Variables: l.variablesOf(content), Written: row.Written, Revision: row.Revision}
	runs, _, err := l.store.Page(ctx, store.Filter{Flow: row.ID}, 0, 1)
	if len(runs) > 0 {
		saved.LastRun = &runs[0]
	}
	return saved, err
}

// refusal is an error that matches its kind without repeating it.
type refusal struct {
	error
	kind error
}

func (r refusal) Unwrap() []error { return []error{r.error, r.kind} }

func mistake(format string, values ...any) error {
	return refusal{fmt.Errorf(format, values...), engine.ErrUsage}
}

func conflict(format string, values ...any) error {
	return refusal{fmt.Errorf(format, values...), queue.ErrConflict}
}
