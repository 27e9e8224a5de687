package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/journal"
)

// Isolation keeps a run apart from all others, as a test must be. The run uses none of the sign-ins, plans, examples
// and progress that errand has stored, and adds only its journal to the store.
type Isolation struct {
	// SignIn is what its window starts with, as [Client.MakeSignIn] returns it. Without one, the run starts signed out.
	SignIn []byte `json:"signIn,omitempty"`
}

func (c *Client) checkIsolation(request Request) error {
	if request.Isolation != nil && c.settings.CDPURL != "" {
		return errors.New("a test must start clean, and a browser that errand attaches to has sign-ins of its own; unset ERRAND_CDP_URL")
	}
	return nil
}

func (i *Isolation) state() (storagestate.State, error) {
	if i.SignIn == nil {
		return storagestate.State{}, nil
	}
	return storagestate.Decode(i.SignIn)
}

// MakeSignIn is [Client.Run] for an isolated request. If that succeeds, it also returns the cookies and storage that it has left.
func (c *Client) MakeSignIn(ctx context.Context, request Request) (result journal.Result, signIn []byte, err error) {
	s := c.NewSession()
	defer func() { _ = s.Close() }()
	if result, err = s.Run(ctx, request); err != nil || result.Status != journal.Succeeded {
		return result, nil, err
	}
	state, _ := s.window.SignIn(ctx)
	// Later runs must hide a password that the site shows again, although their own steps do not name it.
	state.Secrets = slices.DeleteFunc(s.redactor.UsersSecrets(), func(secret string) bool { return len(secret) < telling })
	// Their reports are shared, while the session may still be good.
	state.Secrets = append(state.Secrets, state.Tokens()...)
	signIn, err = state.Encode()
	return result, signIn, err
}

// RunWarm is [Client.Run] for one of very many runs. It replaces the browser before that grows large.
func (c *Client) RunWarm(ctx context.Context, request Request) (journal.Result, error) {
	c.recycleIfOver(ctx, recycleLimit)
	defer c.closeRecycled()
	return c.Run(ctx, request)
}
