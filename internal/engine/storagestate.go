package engine

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/platform/textfile"
)

// Import takes Playwright's storage state as the sign-in for a target, in the place of any that it has.
func (p Profile) Import(ctx context.Context, target string, storageState []byte) (SignIn, error) {
	at, err := p.locate(target)
	if err != nil {
		return SignIn{}, err
	}
	text, err := textfile.Decode(storageState, "the storage state")
	if err != nil {
		return SignIn{}, usage(err)
	}
	state, err := storagestate.FromPlaywright([]byte(text))
	if err != nil {
		return SignIn{}, usage(fmt.Errorf("could not read the storage state: %w; give a file as Playwright's storageState() writes it", err))
	}
	if !state.Serves(at.url) {
		return SignIn{}, usage(fmt.Errorf("the storage state has nothing for %s, only for %s; name the site that it is for", at.host, state.Hosts()))
	}
	return p.client.replaceSignIn(ctx, at, state)
}

// Export returns the sign-in for a target as Playwright's storage state. Whoever has that can use the account.
// It leaves out the cookies, items and records in which a run has seen one of its secrets.
func (p Profile) Export(ctx context.Context, target string) ([]byte, error) {
	at, err := p.locate(target)
	if err != nil {
		return nil, err
	}
	loaded, err := p.client.loadSignIn(ctx, at)
	if err != nil {
		return nil, err
	}
	if loaded.state.Empty() {
		return nil, p.lacks("for " + at.site)
	}
	return loaded.state.Without(anyOf(loaded.state.Secrets...)).Playwright()
}
