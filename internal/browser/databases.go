package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/browser/storagestate"
)

//go:generate go run ../tools/bundle script/databases.ts bundle/databases.js databases
//go:embed bundle/databases.js
var databasesScript string

// ErrStorage says that the browser would not take a part of a saved sign-in.
var ErrStorage = errors.New("the browser does not take the saved IndexedDB")

// evaluator runs an expression in some document, where no script of the page's can see it.
type evaluator func(ctx context.Context, expression string) (*runtime.RemoteObject, error)

func (w *world) evaluator() evaluator {
	return func(ctx context.Context, expression string) (*runtime.RemoteObject, error) {
		return w.evaluate(ctx, expression, true)
	}
}

// callDatabases calls one of the exports of script/databases.ts.
func callDatabases[R, A any](ctx context.Context, evaluate evaluator, function string, argument A) (result R, err error) {
	// As a literal, a member named __proto__ would be lost.
	encoded, err := json.Marshal(argument)
	if err != nil {
		return result, err
	}
	quoted, _ := json.Marshal(string(encoded))
	reply, err := evaluate(allowing(ctx, 30*time.Second), fmt.Sprintf(
		"(async () => { %s; return JSON.stringify(await databases.%s(JSON.parse(%s)) ?? null); })()", databasesScript, function, quoted))
	if err != nil {
		return result, err
	}
	var text string
	if err := decode(reply.Value, &text); err != nil {
		return result, err
	}
	return result, json.Unmarshal([]byte(text), &result)
}

func (w *Window) readDatabases(ctx context.Context, origin string, evaluate evaluator) error {
	found, err := callDatabases[struct {
		Databases      []storagestate.Database
		Large, Partial []string
	}](ctx, evaluate, "read", storagestate.DatabaseLimit)
	if err != nil {
		return err
	}
	var lacks []string
	for _, name := range found.Large {
		lacks = append(lacks, fmt.Sprintf("the database %q of %s, which is larger than %d MB", name, origin, storagestate.DatabaseLimit>>20))
	}
	for _, name := range found.Partial {
		lacks = append(lacks, fmt.Sprintf("some records in the database %q of %s, which the browser lets nobody copy", name, origin))
	}
	w.update(func() {
		w.signIn.lacks[origin] = lacks
		w.revise(origin, func(o *storagestate.Origin) { o.Databases = found.Databases })
	})
	return nil
}

// restoreDatabases has a sign-in's all in place before any page of their origins opens.
func (w *Window) restoreDatabases(ctx context.Context, state storagestate.State) error {
	var origins []string
	for origin, saved := range state.Origins {
		if w.context != "" && len(saved.Databases) > 0 {
			origins = append(origins, origin)
		}
	}
	return w.atEach(ctx, origins, func(origin string, evaluate evaluator) error {
		_, err := callDatabases[*struct{}](ctx, evaluate, "restore", state.Origins[origin].Databases)
		if err != nil && ctx.Err() == nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			return fmt.Errorf("%w of %s (%s)", ErrStorage, origin, cause)
		}
		return err
	})
}

// readOrigins notes what origins have stored that no tab is at. Their session storage went with their tabs, and stays as it was seen.
func (w *Window) readOrigins(ctx context.Context, origins []string) error {
	return w.atEach(ctx, origins, func(origin string, evaluate evaluator) error {
		seen, err := callDatabases[webStorage](ctx, evaluate, "storage", 0)
		if err != nil {
			return err
		}
		w.update(func() { w.revise(origin, func(o *storagestate.Origin) { o.Local = seen.Local }) })
		return w.readDatabases(ctx, origin, evaluate)
	})
}
