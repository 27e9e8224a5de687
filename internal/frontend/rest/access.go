package rest

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/errand/errand/internal/frontend/rest/peer"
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
	case r.ContentLength > MaxBodyBytes:
		return tooLarge()
	case open:
		return nil
	case s.Token == "":
		return refuseStranger(r)
	}
	return s.refuseUnsigned(r)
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

func (s *server) refuseUnsigned(r *http.Request) *Problem {
	var signedIn bool
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		signedIn = same(strings.TrimSpace(token), s.Token)
	} else {
		own, err := s.ownCookies(r.Context(), r.Cookies())
		if err != nil {
			return s.explain(r.Context(), err)
		}
		signedIn = len(own) > 0
	}
	if !signedIn {
		return problem(http.StatusUnauthorized, `the token is missing or wrong; send the server's ERRAND_TOKEN as "Authorization: Bearer TOKEN"`)
	}
	return nil
}

// same takes a time that tells nothing of either text, not even its length.
func same(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return hmac.Equal(x[:], y[:])
}
