package errand

import (
	"context"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/store/apps"
)

type (
	// SignIn says that a Profile has cookies or storage for a Site, and when they were Saved.
	// For a sign-in that has just been made, Lacks says what could not be kept.
	SignIn = engine.SignIn
	// Secret describes what a task can name as {{secret.NAME}}: its Name, the only Sites that it is typed on,
	// and whether it is the TOTP key of an authenticator. Nothing gives its value back.
	Secret = engine.Secret
	// App is a Name for a URL.
	App = apps.App
)

// Profile is a set of sign-ins, one for each site. A [Request] names the one that its run uses.
// Its methods take a target, which is an address or the name of an app.
type Profile struct{ profile engine.Profile }

// Profile returns the one of this name, or with "" the default. A profile exists once it has a sign-in.
func (c *Client) Profile(name string) Profile { return Profile{c.engine.Profile(name)} }

// Login opens the target for a person to sign in, and saves for later runs the cookies and storage of every site on the way.
//
// The client must be Headed. Once the page is open, opened is called; the
// person has finished when the channel that it returns is closed, or the window is.
func (p Profile) Login(ctx context.Context, target string, opened func() <-chan struct{}) (SignIn, error) {
	return p.profile.Login(ctx, target, opened)
}

// LoginPlain is like [Profile.Login], in a browser with no automation, for a site that refuses any other. That browser
// keeps a folder of its own. Runs never open it: they use what is copied from it when the person has finished.
func (p Profile) LoginPlain(ctx context.Context, target string, opened func() <-chan struct{}) (SignIn, error) {
	return p.profile.LoginPlain(ctx, target, opened)
}

// Import makes Playwright's storage state the sign-in for a target, in place of any that it has.
func (p Profile) Import(ctx context.Context, target string, storageState []byte) (SignIn, error) {
	return p.profile.Import(ctx, target, storageState)
}

// Export returns the sign-in for a target as Playwright's storage state. Whoever has that can use the account.
// It leaves out the cookies, items and records in which a run has seen one of its secrets.
func (p Profile) Export(ctx context.Context, target string) ([]byte, error) {
	return p.profile.Export(ctx, target)
}

// Snapshot opens the target, and returns what errand sees there.
func (p Profile) Snapshot(ctx context.Context, target string) (*Snapshot, error) {
	seen, err := p.profile.Snapshot(ctx, target)
	if seen == nil {
		return nil, err
	}
	return snapshotOf(seen), err
}

// Forget removes the sign-in for a target, or for a site as [Client.SignIns] names it. The site itself is not told.
func (p Profile) Forget(ctx context.Context, target string) error {
	return p.profile.Forget(ctx, target)
}

// Remove forgets all the profile's sign-ins, and the folder of its plain browser.
func (p Profile) Remove(ctx context.Context) error { return p.profile.Remove(ctx) }

// SignIns lists the sign-ins of all profiles.
func (c *Client) SignIns(ctx context.Context) ([]SignIn, error) { return c.engine.SignIns(ctx) }

// Secrets lists the secrets by name. One from a setting wins over a stored one.
func (c *Client) Secrets(ctx context.Context) ([]Secret, error) { return c.engine.Secrets(ctx) }

// SetSecret stores a secret, encrypted. With an empty value it only binds the stored one to other sites.
func (c *Client) SetSecret(ctx context.Context, about Secret, value string) error {
	return c.engine.SetSecret(ctx, about, value)
}

// RemoveSecret undoes [Client.SetSecret].
func (c *Client) RemoveSecret(ctx context.Context, name string) error {
	return c.engine.RemoveSecret(ctx, name)
}

// Apps returns the apps that a task can name.
func (c *Client) Apps() ([]App, error) { return c.engine.Apps() }

// AddApp gives a name to an address, in place of any that it had.
func (c *Client) AddApp(name, address string) (App, error) { return c.engine.AddApp(name, address) }

// RemoveApp undoes [Client.AddApp].
func (c *Client) RemoveApp(name string) error { return c.engine.RemoveApp(name) }
