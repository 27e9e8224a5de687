package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store"
)

// loadedSignIn is a saved sign-in, as it was when it was read.
type loadedSignIn struct {
	row   store.SignIn
	state storagestate.State
}

// purposeOf keeps one row's state from being put in the place of another's.
func purposeOf(row store.SignIn) string { return "sign-in " + row.Profile + "/" + row.ID }

// An attached browser has the person's own sign-ins, which are not errand's to copy or change.
func (s *Session) keepsSignIns() bool {
	return s.isolation == nil && !s.client.settings.ForgetSignIns && s.client.settings.CDPURL == ""
}

func (c *Client) loadSignIn(ctx context.Context, at startTarget) (loadedSignIn, error) {
	profile := cmp.Or(at.profile, defaultProfile)
	loaded, err := c.readSignIn(ctx, profile, at.site)
	if err == nil && loaded.row.Revision == "" && at.host != at.site {
		// The host may have been given an app's name since it was signed in to.
		if older, err := c.readSignIn(ctx, profile, at.host); err != nil || older.row.Revision != "" {
			return older, err
		}
	}
	return loaded, err
}

func (c *Client) readSignIn(ctx context.Context, profile, site string) (loaded loadedSignIn, err error) {
	if loaded.row, err = c.store.SignIn(ctx, profile, site); err != nil || loaded.row.Revision == "" {
		return loaded, err
	}
	plain, err := c.keys.Open(purposeOf(loaded.row), loaded.row.Sealed)
	if err == nil {
		loaded.state, err = storagestate.Decode(plain)
	}
	return loaded, loaded.unusable(err)
}

func (l loadedSignIn) unusable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf(`could not use the sign-in for %s: %w. To start afresh, run "errand logins rm %[1]s%[3]s"`, l.row.Site, err, startTarget{profile: l.row.Profile}.flag())
}

// keepSignIn saves how a state differs from the one that was loaded. No lock is held: if another run saves first, it merges again.
func (c *Client) keepSignIn(ctx context.Context, loaded loadedSignIn, left storagestate.State) error {
	change := storagestate.Change{Loaded: loaded.state, Left: left}
	for {
		saved, err := c.readSignIn(ctx, loaded.row.Profile, loaded.row.Site)
		if removed := saved.row.Revision == "" && loaded.row.Revision != ""; err != nil || removed && !change.SignedIn() {
			return err
		}
		merged, altered := change.Onto(saved.state, time.Now())
		if !altered {
			return nil
		}
		plain, err := merged.Encode()
		if err == nil {
			saved.row.Sealed, err = c.keys.Seal(purposeOf(saved.row), plain)
		}
		if err != nil {
			return fmt.Errorf("could not save the sign-in for %s: %w", saved.row.Site, err)
		}
		if swapped, err := c.store.SwapSignIn(ctx, saved.row); swapped || err != nil {
			return err
		}
	}
}

// replaceSignIn saves a state in the place of what a site has.
func (c *Client) replaceSignIn(ctx context.Context, at startTarget, state storagestate.State) (SignIn, error) {
	loaded, err := c.loadSignIn(ctx, at)
	if state.Began = time.Now().UnixNano(); err == nil {
		err = c.keepSignIn(ctx, loaded, state)
	}
	return SignIn{Profile: at.profile, Site: at.site, Saved: time.Now()}, err
}

// openSignedIn opens the window with the sign-in for its site.
func (s *Session) openSignedIn(ctx context.Context, live *browser.Browser, options browser.WindowOptions) (err error) {
	if s.signIn, s.stays = (stay{at: s.start}), nil; s.keepsSignIns() {
		if s.signIn.loadedSignIn, err = s.client.loadSignIn(ctx, s.start); err != nil {
			return err
		}
	} else if s.isolation != nil {
		if s.signIn.state, err = s.isolation.state(); err != nil {
			return err
		}
		for _, secret := range s.signIn.state.Secrets {
			s.redactor.Withhold(secret)
		}
	}
	options.SignIn = s.signIn.state
	if s.window, err = live.Open(ctx, options); errors.Is(err, browser.ErrStorage) {
		return s.signIn.unusable(err)
	}
	return err
}

// saveSignIn saves what has changed since the window opened or last saved, and says what cannot be kept.
func (s *Session) saveSignIn(ctx context.Context) (lacks []string, err error) {
	if !s.keepsSignIns() {
		return nil, nil
	}
	ctx = context.WithoutCancel(ctx)
	s.signIn.left, lacks = s.window.SignIn(ctx)
	for _, st := range append(s.stays, s.signIn) {
		if err := s.keepStay(ctx, st); err != nil {
			return lacks, err
		}
	}
	s.signIn.state, s.stays = s.signIn.left, nil
	return lacks, nil
}

// anyOf tests a text for secrets, plain or encoded.
func anyOf(secrets ...string) func(string) bool {
	redactor := journal.NewRedactor(secrets...)
	return func(text string) bool { return redactor.Redact(text) != text }
}
