package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/browser/proxy"
	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// authenticator answers HTTP's own demands for a name and password. Requests are paused for it only once it has any.
type authenticator struct {
	credentials map[challenger]*url.Userinfo
	// tried has the requests that were answered, since one that asks again has refused the answer.
	tried        map[fetch.RequestID]challenger
	proxyRefused bool
}

type challenger struct {
	origin  string
	isProxy bool
}

func (a *authenticator) add(to challenger, user *url.Userinfo) {
	if a.credentials == nil {
		a.credentials, a.tried = map[challenger]*url.Userinfo{}, map[fetch.RequestID]challenger{}
	}
	a.credentials[to] = user
}

func (a *authenticator) signInToProxies(proxies ...*url.URL) {
	for _, p := range proxies {
		if p.User != nil {
			a.add(challenger{storagestate.OriginOf(proxy.Name(p)), true}, p.User)
		}
	}
}

func (a *authenticator) answer(id fetch.RequestID, from challenger, headed bool) *fetch.AuthChallengeResponse {
	user := a.credentials[from]
	switch {
	case user == nil && headed:
		return &fetch.AuthChallengeResponse{Response: "Default"}
	case user == nil: // a dialog that nobody sees would keep all input from the page
	case a.tried[id] == from && from.isProxy:
		a.proxyRefused = true
	case a.tried[id] == from:
		delete(a.credentials, from) // more tries could lock the account
	default:
		a.tried[id] = from
		password, _ := user.Password()
		return &fetch.AuthChallengeResponse{Response: "ProvideCredentials", Username: user.Username(), Password: password}
	}
	return &fetch.AuthChallengeResponse{Response: "CancelAuth"}
}

// authRequest is a request that was answered with a demand to sign in.
type authRequest struct {
	page.Auth
	id network.RequestID
}

var authScheme = regexp.MustCompile(`(?im)(?:^|,)\s*(basic|digest)(?:\s|$)`)

func (t *tab) followAuth(s *session) {
	watch(t, s, fetch.AuthRequired, func(e fetch.EventAuthRequired) {
		if e.AuthChallenge == nil {
			return
		}
		answer := t.window.auth.answer(e.RequestID, challenger{storagestate.OriginOf(e.AuthChallenge.Origin), e.AuthChallenge.Source == "Proxy"}, t.window.browser.headed)
		go func() {
			// A request that has been given up meanwhile needs no answer.
			_ = send(context.Background(), s, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: answer})
		}()
	})
}

// noteAuth takes the answer to a request. A frame from elsewhere, such as an advert, must not be able to ask for the page's password.
func (t *tab) noteAuth(r *request, answer answer) {
	whole, scheme := r.Kind == journal.ByNavigation, authScheme.FindStringSubmatch(answer.Headers.get("WWW-Authenticate"))
	if answer.Status == http.StatusUnauthorized && scheme != nil && (whole || t.auth == nil && sameOrigin(t.url, r.address)) {
		t.auth = &authRequest{page.Auth{Origin: storagestate.OriginOf(r.address), Scheme: strings.ToLower(scheme[1]), Partial: !whole}, r.id}
	}
}

// pendingAuth is the demand of the document that the tab shows, or nil.
func (t *tab) pendingAuth() *page.Auth {
	if t.auth == nil || !t.auth.Partial && string(t.auth.id) != string(t.document) {
		return nil
	}
	return &t.auth.Auth
}

// authenticate gives a name and password to the origin that asked for them, and to no other, and loads the page again.
func (m *PreparedAction) authenticate(ctx context.Context) error {
	w, asked := m.window, m.before.Auth
	if asked == nil || asked.Origin != m.action.Target {
		return fmt.Errorf("%s does not ask the browser for a name and password; open the page that does first", m.action.Target)
	}
	if err := w.repause(ctx, func() {
		w.auth.add(challenger{origin: asked.Origin}, url.UserPassword(m.action.Phrase, m.action.Value))
	}); err != nil {
		return err
	}
	return m.tab.reload(ctx)
}
