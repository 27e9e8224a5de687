package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/page"
)

// A task that goes from one site to another has one window, which is given a site's sign-in as the task first goes there.
// What changes in the window is saved with the site that the task was on at the time.

// stay is the time that a window has spent on a site. Its state is the window's at the start of that.
type stay struct {
	loadedSignIn
	at startTarget
	// left is the window's state at the end.
	left storagestate.State
}

// arrive gives the window the sign-in for an address that it is about to open, if the task names that site.
func (s *Session) arrive(ctx context.Context, j job, address string) error {
	to := startAt(j.apps, address).as(s.start.profile)
	named := to.site == s.start.site || slices.ContainsFunc(j.guard.Sites(), func(site string) bool { return startAt(j.apps, site).site == to.site })
	if !named || to.site == s.signIn.at.site || !s.keepsSignIns() {
		return nil
	}
	loaded, err := s.client.loadSignIn(ctx, to)
	// Another host of the same owner may be where this site signs its users in.
	if err != nil || loaded.row.Revision == "" && to.site != s.start.site && page.Site(address) == page.Site(s.signIn.at.url) {
		return err
	}
	s.signIn.left, _ = s.window.SignIn(ctx)
	s.stays = append(s.stays, s.signIn)
	state := loaded.state
	for _, earlier := range s.stays {
		if earlier.at.site == to.site {
			// Browsers keep no cookies apart by port, so another site on this host may have replaced some.
			state = earlier.left.OfHost(address)
		}
	}
	if loaded.state, err = s.window.AddSignIn(ctx, address, state); errors.Is(err, browser.ErrStorage) {
		return loaded.unusable(err)
	}
	s.signIn = stay{loadedSignIn: loaded, at: to}
	return err
}

// keepStay saves what has changed during a stay. What belongs to the site that the task started on is saved with that one, as
// a sign-in elsewhere may have led back to it.
func (s *Session) keepStay(ctx context.Context, st stay) error {
	st.left.Secrets = slices.DeleteFunc(s.redactor.UsersSecrets(), func(secret string) bool { return !st.left.Holds(anyOf(secret)) })
	if len(s.stays) == 0 || page.Site(st.at.url) == page.Site(s.stays[0].at.url) {
		return s.client.keepSignIn(ctx, st.loadedSignIn, st.left)
	}
	first := s.stays[0]
	var left storagestate.State
	first.state, st.state = st.state.Split(first.at.url)
	left, st.left = st.left.Split(first.at.url)
	first.state.Began, left.Began = first.left.Began, first.left.Began
	return cmp.Or(s.client.keepSignIn(ctx, st.loadedSignIn, st.left), s.client.keepSignIn(ctx, first.loadedSignIn, left))
}
