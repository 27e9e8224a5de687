package rest

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/frontend/rest/peer"
)

const (
	sessionCookie = "errand_session"
	sessionLength = 7 * 24 * time.Hour
)

// IsLoopback reports whether a host, with or without a port, can only mean this machine.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
}

// guard stands before every route.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Frame-Options", "SAMEORIGIN")
		if isAPI(r) {
			header.Set("Cache-Control", "no-store")
			// Much of what the API returns came from web pages, and none of it may act as this origin.
			header.Set("Content-Security-Policy", "sandbox; default-src 'none'")
		}
		if refusal := s.refuse(r); refusal != nil {
			refusal.write(w)
			return
		}
		// No web page gets this far, so a body that curl calls a form can be taken for what it is.
		if strings.HasPrefix(r.URL.Path, "/api/") {
			r.Header.Set("Content-Type", "application/json")
		}
		r.Body = http.MaxBytesReader(w, r.Body, MaxBodyBytes)
		next.ServeHTTP(w, r)
	})
}

func isAPI(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path, "/api/") || r.URL.Path == "/mcp"
}

func (s *server) refuse(r *http.Request) *Problem {
	open := !isAPI(r) || r.URL.Path == "/api/health" || r.URL.Path == "/api/session"
	switch {
	// A site can point a name of its own at 127.0.0.1. With a token that gains it nothing.
	case s.Token == "" && !IsLoopback(r.Host):
		return problem(http.StatusForbidden, "errand was asked for under another host's name; use localhost, or set ERRAND_TOKEN to serve other names")
	case isForeign(r) && (isAPI(r) || r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"):
		return problem(http.StatusForbidden, "the request came from another website; call the API from a program, or use errand's own dashboard")
	case s.Token != "" && !open && !s.isSignedIn(r):
		return problem(http.StatusUnauthorized, `the token is missing or wrong; send the server's ERRAND_TOKEN as "Authorization: Bearer TOKEN"`)
	case r.ContentLength > MaxBodyBytes:
		return tooLarge()
	case s.Token == "" && !open:
		return refuseStranger(r)
	}
	return nil
}

// refuseStranger keeps out the machine's other users, for whom a loopback port is as open as for errand's own.
func refuseStranger(r *http.Request) *Problem {
	const advice = "ask as that user, or start the server with ERRAND_TOKEN and send that"
	switch err := peer.Check(r.Context()); {
	case errors.Is(err, peer.ErrStranger):
		return problem(http.StatusForbidden, fmt.Sprintf("%v; %s", err, advice))
	case err != nil:
		return problem(http.StatusForbidden, fmt.Sprintf("errand could not tell which user is asking, as %v; start the server with ERRAND_TOKEN and send that", err))
	}
	return nil
}

// isForeign reports whether a browser sent the request for a page of another origin. Another port is one too.
func isForeign(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin":
		return false // which holds behind a proxy that changes the Host
	case "", "none":
		origin, err := url.Parse(r.Header.Get("Origin"))
		return err != nil || origin.String() != "" && !strings.EqualFold(origin.Host, r.Host)
	}
	return true
}

func (s *server) isSignedIn(r *http.Request) bool {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return same(strings.TrimSpace(token), s.Token)
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return false
	}
	stamp, _, _ := strings.Cut(cookie.Value, ".")
	until, _ := strconv.ParseInt(stamp, 10, 64)
	return time.Now().Unix() < until && same(cookie.Value, s.pass(until))
}

// pass is a cookie's value. It does not give the token away, and is good at every server that has the same.
func (s *server) pass(until int64) string {
	stamp, mac := strconv.FormatInt(until, 10), hmac.New(sha256.New, []byte(s.Token))
	mac.Write([]byte("errand session 1 " + stamp))
	return stamp + "." + hex.EncodeToString(mac.Sum(nil))
}

// same takes a time that tells nothing of either text, not even its length.
func same(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return hmac.Equal(x[:], y[:])
}

type signIn struct {
	Origin string `header:"Origin" hidden:"true"`
	Body   struct {
		Token string `json:"token"`
	}
}

type withCookie struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func cookieOf(value string, seconds int, secure bool) *withCookie {
	return &withCookie{http.Cookie{
		Name: sessionCookie, Value: value, Path: "/api/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: secure,
	}}
}

func (s *server) addSession() {
	handle(s, route{id: "sign-in", pattern: "POST /api/session", summary: "Exchange the token for a cookie, as a browser needs", status: http.StatusNoContent},
		func(_ context.Context, in *signIn) (*withCookie, error) {
			if s.Token != "" && !same(strings.TrimSpace(in.Body.Token), s.Token) {
				return nil, problem(http.StatusUnauthorized, "the token is wrong; give the server's ERRAND_TOKEN")
			}
			return cookieOf(s.pass(time.Now().Add(sessionLength).Unix()), int(sessionLength.Seconds()), strings.HasPrefix(in.Origin, "https:")), nil
		})
	handle(s, route{id: "sign-out", pattern: "DELETE /api/session", summary: "Drop the cookie", status: http.StatusNoContent},
		func(context.Context, *struct{}) (*withCookie, error) { return cookieOf("", -1, false), nil })
}
