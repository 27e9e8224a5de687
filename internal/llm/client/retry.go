package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/errand/errand/internal/llm"
)

const (
	mostAttempts = 6
	longestWait  = 2 * time.Minute
	largestReply = 32 << 20
)

// retryTransport is under every provider's SDK. It sends a request again after a rate limit, a server's error or a broken connection.
//
// Any status but success comes back as a [*llm.Failure]. That includes redirects,
// which would carry a key in a provider's own header to another host.
type retryTransport struct {
	next http.RoundTripper
	// timeout bounds each attempt. One that runs out is not repeated.
	timeout time.Duration
}

type listenerKey struct{}

// withRetryListener returns a context whose requests call listen before each wait.
func withRetryListener(ctx context.Context, listen func(string)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

// RoundTrip implements [http.RoundTripper].
func (t retryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	body, err := drain(request.Body)
	if err != nil {
		return nil, err
	}
	ctx := request.Context()
	for attempt := 1; ; attempt++ {
		response, reply, err := t.send(request, body)
		wait, trouble := backOff(attempt), "dropped the connection"
		switch {
		case err == nil && response.StatusCode < http.StatusMultipleChoices:
			return response, nil
		case err == nil:
			failure := &llm.Failure{Status: response.StatusCode, Body: reply}
			if failure.Cause() != llm.Busy {
				return nil, failure
			}
			if told, ok := toldToWait(response.Header, reply); ok {
				wait = told
			}
			if failure.GaveUp = whyGiveUp(attempt, wait); failure.GaveUp != "" {
				return nil, failure
			}
			trouble = "answered " + failure.Error()
		case ctx.Err() != nil || attempt == mostAttempts || !dropped(err):
			return nil, err
		}
		if listen, ok := ctx.Value(listenerKey{}).(func(string)); ok {
			listen(fmt.Sprintf("the model's server %s; waiting %s before attempt %d of %d", trouble, rounded(wait), attempt+1, mostAttempts))
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(wait):
		}
	}
}

// send reads the whole reply, so that a connection that breaks halfway is tried again too.
func (t retryTransport) send(request *http.Request, body []byte) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(request.Context(), t.timeout)
	defer cancel()
	attempt := request.Clone(ctx)
	if attempt.Body = nil; len(body) > 0 {
		attempt.Body = io.NopCloser(bytes.NewReader(body))
	}
	var reply []byte
	response, err := t.next.RoundTrip(attempt)
	if err == nil {
		reply, err = drain(response.Body)
		response.Body = io.NopCloser(bytes.NewReader(reply))
	}
	if err != nil && ctx.Err() != nil && request.Context().Err() == nil {
		err = fmt.Errorf("no reply came in %s", t.timeout)
	}
	return response, reply, err
}

func drain(body io.ReadCloser) ([]byte, error) {
	if body == nil {
		return nil, nil
	}
	defer body.Close()
	return io.ReadAll(http.MaxBytesReader(nil, body, largestReply))
}

func whyGiveUp(attempt int, wait time.Duration) string {
	switch {
	case wait > longestWait:
		return fmt.Sprintf("it asks for a wait of %s", rounded(wait))
	case attempt == mostAttempts:
		return fmt.Sprintf("that was attempt %d", attempt)
	}
	return ""
}

// dropped tells a connection that broke from one that could not be made, which is nearly always a wrong address.
func dropped(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op == "read" || op.Op == "write"
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || hungUp.MatchString(err.Error())
}
