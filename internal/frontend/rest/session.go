package rest

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

const (
	// A browser keeps cookies by host and not by port. So each has a name of its own, or one errand's would replace another's.
	cookiePrefix  = "errand_session_"
	sessionLength = 7 * 24 * time.Hour
	// mostCookies bounds the look-ups that one request can cause.
	mostCookies = 50
)

type signIn struct {
	Origin string `header:"Origin" hidden:"true"`
	Body   struct {
		Token string `json:"token"`
	}
}

type signOut struct{ cookies []*http.Cookie }

// Resolve reads the cookies, as huma takes only those whose names are known.
func (in *signOut) Resolve(ctx huma.Context) []error {
	in.cookies = huma.ReadCookies(ctx)
	return nil
}

type withCookies struct {
	Cookies []http.Cookie `header:"Set-Cookie"`
}

func (w *withCookies) set(name, value string, seconds int, secure bool) {
	w.Cookies = append(w.Cookies, http.Cookie{
		Name: name, Value: value, Path: "/api/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: secure,
	})
}

func (s *server) addSession() {
	handle(s, route{id: "sign-in", pattern: "POST /api/session", summary: "Exchange the token for a cookie, as a browser needs", status: http.StatusNoContent}, s.signIn)
	handle(s, route{id: "sign-out", pattern: "DELETE /api/session", summary: "End the cookie's session", status: http.StatusNoContent}, s.signOut)
}

func (s *server) signIn(ctx context.Context, in *signIn) (*withCookies, error) {
	out := new(withCookies)
	if s.Token == "" {
		return out, nil
	}
	if !same(strings.TrimSpace(in.Body.Token), s.Token) {
		return nil, problem(http.StatusUnauthorized, "the token is wrong; give the server's ERRAND_TOKEN")
	}
	value := rand.Text()
	out.set(cookiePrefix+rand.Text()[:8], value, int(sessionLength.Seconds()), strings.HasPrefix(in.Origin, "https:"))
	return out, s.Client.Store().AddSession(ctx, s.sessionOf(value), time.Now().Add(sessionLength))
}

func (s *server) signOut(ctx context.Context, in *signOut) (*withCookies, error) {
	out := new(withCookies)
	own, err := s.ownCookies(ctx, in.cookies)
	for i := 0; i < len(own) && err == nil; i++ {
		out.set(own[i].Name, "", -1, false)
		err = s.Client.Store().RemoveSession(ctx, s.sessionOf(own[i].Value))
	}
	return out, err
}

// ownCookies picks those that are signed in to this errand.
func (s *server) ownCookies(ctx context.Context, cookies []*http.Cookie) (own []*http.Cookie, err error) {
	cookies = slices.DeleteFunc(cookies, func(c *http.Cookie) bool { return !strings.HasPrefix(c.Name, cookiePrefix) })
	// A browser sends the newest last.
	for _, cookie := range cookies[max(len(cookies)-mostCookies, 0):] {
		known, err := s.Client.Store().HasSession(ctx, s.sessionOf(cookie.Value))
		if err != nil {
			return nil, err
		}
		if known {
			own = append(own, cookie)
		}
	}
	return own, nil
}

// sessionOf is what the store knows a cookie by. It gives away neither that nor the token, and a new token ends every session.
func (s *server) sessionOf(cookie string) string {
	mac := hmac.New(sha256.New, []byte(s.Token))
	mac.Write([]byte(cookie))
	return hex.EncodeToString(mac.Sum(nil))
}
