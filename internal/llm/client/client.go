// Package client opens a model and gets a checked answer out of it, whatever its adapter. It waits for a busy server,
// asks for less when a server supports less, gives a cut-off reply more tokens, and has a bad answer repaired.
package client

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// unlisted is sent as the model's name to a server that lists none. Such servers have one model, and ignore the name.
const unlisted = "default"

// client is an [llm.Model].
type client struct {
	settings config.Model
	adapter  llm.Adapter

	mu      sync.Mutex
	listed  string
	learned dialect
}

// Ask implements [llm.Model].
func (c *client) Ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	ctx, span := startSpan(ctx, request.Name)
	e := &exchange{client: c, settings: c.settings, request: request, formats: c.adapter.Formats(request.Schema), dialect: c.learn(0)}
	err := e.run(withRetryListener(ctx, e.announce))
	endSpan(span, err)
	e.reply.Model = e.settings.String()
	return e.reply, err
}

// learn adds to what is known of the server, and returns the sum.
func (c *client) learn(found dialect) dialect {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.learned |= found
	return c.learned
}

// modelName is the name in the settings, or else that of the only chat model that the server lists.
func (c *client) modelName(ctx context.Context) (string, error) {
	lister, ok := c.adapter.(llm.Lister)
	if c.settings.Name != "" || !ok {
		return c.settings.Name, nil
	}
	c.mu.Lock()
	name := c.listed
	c.mu.Unlock()
	if name != "" {
		return name, nil
	}
	names, err := lister.Models(ctx)
	if failure, ok := errors.AsType[*llm.Failure](err); ok && failure.Cause() == llm.Busy {
		return unlisted, nil // for now: it may list them next time
	} else if !ok && unreachable(err) {
		return "", err
	}
	if name, err = onlyChatModel(names); err != nil {
		return "", err
	}
	c.mu.Lock()
	c.listed = name
	c.mu.Unlock()
	return name, nil
}

// noSingleModel is the list of a server that leaves the choice to the user.
type noSingleModel []string

func (names noSingleModel) Error() string { return "it lists " + strings.Join(names, ", ") }

// onlyChatModel passes over embedding models, which local servers list beside the others.
func onlyChatModel(names []string) (string, error) {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	chat := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(strings.ToLower(name), "embed") })
	switch {
	case len(names) == 0:
		return unlisted, nil
	case len(chat) == 1:
		return chat[0], nil
	}
	return "", noSingleModel(names)
}
