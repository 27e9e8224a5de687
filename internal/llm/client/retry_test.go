package client

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/errand/errand/internal/llm"
)

type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }

func answering(status int, body string, header ...string) server {
	return func(*http.Request) (*http.Response, error) {
		response := &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
		for i := 0; i < len(header); i += 2 {
			response.Header.Set(header[i], header[i+1])
		}
		return response, nil
	}
}

func failing(err error) server {
	return func(*http.Request) (*http.Response, error) { return nil, err }
}

type outcome struct {
	attempts, notes int
	took            time.Duration
	err             error
}

// post meets trouble so many times, and then success. Its clock is synctest's, which starts in 2000 and costs no real time.
func post(t *testing.T, trouble server, times int) (got outcome) {
	synctest.Test(t, func(t *testing.T) {
		transport := retryTransport{timeout: 15 * time.Minute, next: server(func(r *http.Request) (*http.Response, error) {
			if body, _ := io.ReadAll(r.Body); string(body) != "question" {
				t.Errorf("attempt %d sent %q", got.attempts, body)
			}
			if got.attempts++; got.attempts <= times {
				return trouble(r)
			}
			return answering(http.StatusOK, "answer")(r)
		})}
		ctx, start := withRetryListener(t.Context(), func(string) { got.notes++ }), time.Now()
		response, err := transport.RoundTrip(httptest.NewRequestWithContext(ctx, http.MethodPost, "/", strings.NewReader("question")))
		if got.took, got.err = time.Since(start), err; err == nil {
			defer response.Body.Close()
			if body, _ := io.ReadAll(response.Body); string(body) != "answer" {
				t.Errorf("the reply is %q", body)
			}
		}
	})
	return got
}

func TestWaitsAsLongAsItIsTold(t *testing.T) {
	for want, trouble := range map[time.Duration]server{
		7 * time.Second:         answering(429, "", "Retry-After", "7"),
		1500 * time.Millisecond: answering(529, "", "Retry-After", "1.5"),
		250 * time.Millisecond:  answering(429, "", "Retry-After", "1", "retry-after-ms", "250"),
		42 * time.Second:        answering(503, "", "Retry-After", "Sat, 01 Jan 2000 00:00:42 GMT"),
		0:                       answering(503, "", "Retry-After", "Fri, 31 Dec 1999 00:00:00 GMT"),
		34 * time.Second:        answering(429, `{"error":{"details":[{"retryDelay": "34s"}]}}`),
	} {
		if got := post(t, trouble, 1); got != (outcome{attempts: 2, notes: 1, took: want}) {
			t.Errorf("told to wait %s, got %+v", want, got)
		}
	}
}

func TestBacksOffAndGivesUp(t *testing.T) {
	for name, trouble := range map[string]server{
		"500":      answering(500, ""),
		"nonsense": answering(429, "", "Retry-After", "-3"),
		"reset":    failing(&net.OpError{Op: "read", Err: syscall.ECONNRESET}),
		"closed":   failing(io.EOF),
		"halfway": func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(iotest.ErrReader(io.ErrUnexpectedEOF))}, nil
		},
	} {
		if got := post(t, trouble, 5); got.err != nil || got.notes != 5 || got.took < 23*time.Second || got.took > 31*time.Second {
			t.Errorf("%s five times: %+v", name, got)
		}
		if got := post(t, trouble, 6); got.err == nil || got.attempts != 6 {
			t.Errorf("%s six times: %+v", name, got)
		}
	}
}

func TestDoesNotWaitInVain(t *testing.T) {
	for name, trouble := range map[string]server{
		"bad request":     answering(400, ""),
		"not implemented": answering(501, ""),
		"spent quota":     answering(429, `{"error":{"code":"insufficient_quota"}}`, "Retry-After", "1"),
		"missing feature": answering(500, "image input is not supported"),
		"an hour":         answering(429, "", "Retry-After", "3600"),
		"nobody there":    failing(&net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}),
	} {
		got := post(t, trouble, 1)
		if _, turnedDown := errors.AsType[*llm.Failure](got.err); got.attempts != 1 || got.took != 0 || turnedDown == (name == "nobody there") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestASilentServerIsAskedOnce(t *testing.T) {
	got := post(t, func(r *http.Request) (*http.Response, error) {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}, 1)
	if got.attempts != 1 || got.took != 15*time.Minute || got.err == nil || got.err.Error() != "no reply came in 15m0s" {
		t.Errorf("got %+v", got)
	}
}
