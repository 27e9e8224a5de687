package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/emulation"
)

// Login opens the target for a person to sign in, and saves for later runs the cookies and storage of every site on the way.
//
// The client must be Headed. Once the page is open, opened is called; the
// person has finished when the channel that it returns is closed, or the window is.
func (p Profile) Login(ctx context.Context, target string, opened func() <-chan struct{}) (SignIn, error) {
	at, err := p.locateToSignIn(target)
	if err != nil {
		return SignIn{}, err
	}
	s := p.client.NewSession()
	defer func() { _ = s.Close() }()
	if err := s.openFor(ctx, at, emulation.Environment{}); err != nil {
		return SignIn{}, err
	}
	s.window.NoteSignIn()
	if err := s.window.Show(ctx, at.url); err != nil {
		return SignIn{}, err
	}
	if err := awaitPerson(ctx, opened(), s.window.Closed()); err != nil {
		return SignIn{}, err
	}
	lacks, err := s.saveSignIn(ctx)
	if err == nil && s.signIn.state.Empty() {
		err = notSignedIn(at)
	}
	return SignIn{Profile: at.profile, Site: at.site, Saved: time.Now(), Lacks: lacks}, err
}

// LoginPlain is [Profile.Login] in a browser with no automation, for a site that refuses any other. That browser has
// a folder of its own, which lasts. Runs never open it: they use what is copied from it when the person has finished.
func (p Profile) LoginPlain(ctx context.Context, target string, opened func() <-chan struct{}) (SignIn, error) {
	c := p.client
	at, err := p.locateToSignIn(target)
	if err != nil {
		return SignIn{}, err
	}
	options, err := browserOptions(c.settings)
	if err != nil {
		return SignIn{}, err
	}
	// A key that is lost must not come to light after the person's work.
	if _, err := c.loadSignIn(ctx, at); err != nil {
		return SignIn{}, err
	}
	release, err := c.store.ClaimPlainFolder(at.profile)
	if err != nil {
		return SignIn{}, err
	}
	defer release()
	began := time.Now()
	plain, err := browser.OpenPlain(options, c.store.PlainFolder(at.profile), at.url)
	if err != nil {
		return SignIn{}, err
	}
	waitErr := awaitPerson(ctx, opened(), plain.Closed())
	if err := plain.Quit(); err != nil || waitErr != nil {
		return SignIn{}, errors.Join(waitErr, err)
	}
	return c.copyFromPlain(ctx, plain, at, began)
}

// copyFromPlain takes only what belongs to the sites on the way, as the folder also has those of earlier sign-ins.
func (c *Client) copyFromPlain(ctx context.Context, plain *browser.Plain, at startTarget, since time.Time) (SignIn, error) {
	visits, err := c.store.PlainVisits(ctx, at.profile, since)
	if err != nil {
		return SignIn{}, err
	}
	var origins []string
	for _, address := range append(visits, at.url) {
		if origin := storagestate.OriginOf(address); origin != "" && !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	state, lacks, err := plain.SignIn(ctx, origins)
	if err != nil {
		return SignIn{}, err
	}
	if state = state.Within(origins); state.Empty() {
		return SignIn{}, notSignedIn(at)
	}
	saved, err := c.replaceSignIn(ctx, at, state)
	saved.Lacks = lacks
	return saved, err
}

func (p Profile) locateToSignIn(target string) (startTarget, error) {
	at, err := p.locate(target)
	switch s := p.client.settings; {
	case err != nil:
		return at, err
	case s.CDPURL != "":
		return at, usage(errors.New("ERRAND_CDP_URL is set, and an attached browser keeps its own sign-ins; sign in there, or unset it"))
	case s.ForgetSignIns:
		return at, usage(errors.New("SAVE_SESSION is false, so the sign-in would not be kept; set it to true"))
	case !s.Headed:
		return at, usage(errors.New("a person cannot sign in to a headless browser; set Headed"))
	}
	return at, nil
}

func awaitPerson(ctx context.Context, done, closed <-chan struct{}) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-done:
	case <-closed:
	}
	return nil
}

func notSignedIn(at startTarget) error {
	return fmt.Errorf("%s has left no cookie and no storage in the browser, so there is no sign-in to save; sign in before you close the window", at.site)
}
