package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// The figures are those of RFC 9309.
const (
	robotName       = "errand"
	largestRobots   = 500 << 10
	robotsRedirects = 5
	robotsLifetime  = 24 * time.Hour
	robotsTimeout   = 10 * time.Second
)

// Robots reads each site's robots.txt once a day. The zero value is ready, and safe for concurrent use.
type Robots struct {
	// Transport takes the browser's way to a site. Nil is the default one.
	Transport http.RoundTripper

	mu    sync.Mutex
	known map[string]robotsFile
}

type robotsFile struct {
	rules robotRules
	read  time.Time
}

// Check says why a site does not want an address opened. Allow is asked before robots.txt is followed to another.
func (r *Robots) Check(ctx context.Context, address string, allow func(address string) error) error {
	u, err := url.Parse(address)
	if err != nil {
		return fmt.Errorf("%q cannot be held against a robots.txt; write the address with its special characters escaped", address)
	}
	source := u.Scheme + "://" + u.Host + "/robots.txt"
	rules, err := r.rulesAt(ctx, source, allow)
	if err != nil {
		return fmt.Errorf("could not read %s (%w), so nothing there is opened; try again later, or leave out --respect-robots if you may", source, err)
	}
	if !rules.allow(u.RequestURI()) {
		return fmt.Errorf("%s disallows %s; leave out --respect-robots only if the site's owner allows it", source, u.RequestURI())
	}
	return nil
}

func (r *Robots) rulesAt(ctx context.Context, source string, allow func(string) error) (robotRules, error) {
	r.mu.Lock()
	file := r.known[source]
	r.mu.Unlock()
	if time.Since(file.read) < robotsLifetime {
		return file.rules, nil
	}
	rules, err := r.fetch(ctx, source, allow)
	if err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.known == nil {
			r.known = map[string]robotsFile{}
		}
		r.known[source] = robotsFile{rules, time.Now()}
	}
	return rules, err
}

func (r *Robots) fetch(ctx context.Context, source string, allow func(string) error) (robotRules, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", robotName)
	client := http.Client{Transport: r.Transport, Timeout: robotsTimeout, CheckRedirect: func(next *http.Request, past []*http.Request) error {
		if len(past) > robotsRedirects {
			return http.ErrUseLastResponse
		}
		return allow(next.URL.String())
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = response.Body.Close() }()
	switch status := response.StatusCode; {
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests:
		return nil, fmt.Errorf("it answered %s", response.Status)
	case status >= http.StatusMultipleChoices:
		return nil, nil
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, largestRobots))
	if err != nil {
		return nil, err
	}
	return parseRobots(string(text)), nil
}
