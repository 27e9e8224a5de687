package mcp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/planner/model"
)

// The tools for an agent that checks a page which it is working on.

// inWindow is inTurn for a call that needs the page, and can do without its run.
func (s *session) inWindow(ctx context.Context, call func(*engine.Session) (string, error)) (sdk.Content, error) {
	return s.inTurn(ctx, func() (sdk.Content, error) {
		if s.window == nil {
			return nil, errNotOpen
		}
		return say(call(s.window))
	})
}

type inspecting struct {
	What, Search, Target, Properties string
	Request, Element                 int
}

func (s *session) inspect(ctx context.Context, a inspecting) (sdk.Content, error) {
	switch a.What {
	case "console":
		return s.inWindow(ctx, func(w *engine.Session) (string, error) { return w.Console(ctx, a.Search) })
	case "network":
		return s.inWindow(ctx, func(w *engine.Session) (string, error) { return w.Network(ctx, a.Search, a.Request) })
	case "images":
		return s.inWindow(ctx, func(w *engine.Session) (string, error) { return w.BrokenImages(ctx) })
	case "styles":
		if a.Element == 0 && a.Target == "" {
			return nil, errors.New("styles needs element or target")
		}
		properties := strings.Fields(strings.ReplaceAll(a.Properties, ",", " "))
		return s.driving(ctx, func(d *engine.InteractiveSession) (sdk.Content, error) {
			return say(d.Styles(ctx, a.Element, a.Target, properties))
		})
	}
	return nil, fmt.Errorf("what is %q; give console, network, images or styles", a.What)
}

func (s *session) resize(ctx context.Context, a struct{ Width, Height int }) (sdk.Content, error) {
	return s.driving(ctx, func(d *engine.InteractiveSession) (sdk.Content, error) { return say(d.Resize(ctx, a.Width, a.Height)) })
}

func (s *session) saveTest(ctx context.Context, a struct{ Path, Name, Checks string }) (sdk.Content, error) {
	if s.options.Access.Folder == "" {
		return nil, errors.New("this server has no folder for tests; have the user start errand with --files FOLDER")
	}
	if a.Path == "" {
		return nil, errors.New(`give path, such as "tests/checkout.yaml"`)
	}
	path, err := s.destination(a.Path)
	if err != nil {
		return nil, err
	}
	return s.inWindow(ctx, func(w *engine.Session) (string, error) {
		test, steps, err := w.SaveTest(ctx, path, a.Name, s.options.forAgent(engine.Request{Task: a.Checks}))
		if err != nil {
			return "", err
		}
		text := fmt.Sprintf("Saved, and not run. Run it with: errand test %s\n%s", path, model.FenceLines(steps))
		if names := test.Variables(); len(names) > 0 {
			text += "\nIt needs values for: " + strings.Join(names, ", ")
		}
		return text, nil
	})
}
