// Package webhook posts messages that are signed as Standard Webhooks (standardwebhooks.com) says, and that Slack can show.
package webhook

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Timeout is how long a receiver has to answer.
const Timeout = 10 * time.Second

const secretPrefix, shortestKey = "whsec_", 24

// Endpoint is where messages go. Its address can be a secret too, as Slack's are, so no error repeats it.
type Endpoint struct {
	URL    string `json:"url" example:"https://example.com/hooks/errand"`
	Secret string `json:"secret,omitempty" doc:"The key that signs the messages: whsec_ and at least 24 bytes in base64; default a new one"`
}

// Complete checks an endpoint, and gives it a secret if it has none. The host is all of it that may be shown.
func (e Endpoint) Complete() (_ Endpoint, host string, err error) {
	e.URL, e.Secret = strings.TrimSpace(e.URL), strings.TrimSpace(e.Secret)
	address, err := url.Parse(e.URL)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return e, "", errors.New("could not read the webhook's address; write it in full, as in https://example.com/hooks/errand")
	}
	if e.Secret == "" {
		key := make([]byte, sha256.Size)
		_, _ = rand.Read(key) // it never fails
		e.Secret = secretPrefix + base64.StdEncoding.EncodeToString(key)
	}
	_, err = e.key()
	return e, address.Host, err
}

func (e Endpoint) key() ([]byte, error) {
	encoded, prefixed := strings.CutPrefix(e.Secret, secretPrefix)
	key, err := base64.StdEncoding.DecodeString(encoded)
	if !prefixed || err != nil || len(key) < shortestKey {
		return nil, fmt.Errorf(`could not read the webhook's secret; write %s and then what "openssl rand -base64 32" gives, or leave it out to have one made`, secretPrefix)
	}
	return key, nil
}

// A redirect would turn the POST into a GET, or take the message to a host that nobody chose.
var client = &http.Client{Timeout: Timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Send posts a message once. With an error, it also returns how long the receiver has asked to be left alone.
func (e Endpoint) Send(ctx context.Context, id string, body []byte, now time.Time) (retryAfter time.Duration, err error) {
	key, err := e.key()
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL, bytes.NewReader(body))
	if err != nil {
		return 0, unreachable(err)
	}
	timestamp, mac := strconv.FormatInt(now.Unix(), 10), hmac.New(sha256.New, key)
	mac.Write([]byte(id + "." + timestamp + "."))
	mac.Write(body)
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "User-Agent": {"errand"}, "Webhook-Id": {id}, "Webhook-Timestamp": {timestamp},
		"Webhook-Signature": {"v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))},
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	advice := "look at the receiver, and check the webhook's address"
	switch response.StatusCode / 100 {
	case 2:
		return 0, nil
	case 3:
		advice = "errand follows no redirect, so give the webhook's final address"
	}
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16) // none is 0, and too many is the most
	return time.Duration(seconds) * time.Second, fmt.Errorf("the receiver answered %d %s; %s", response.StatusCode, http.StatusText(response.StatusCode), advice)
}

func unreachable(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the address
	}
	return fmt.Errorf("could not reach the receiver: %w; check that it is running, and the webhook's address", err)
}
