package client

import (
	"math/rand/v2"
	"net/http"
	"regexp"
	"time"
)

var (
	// net/http exports no types for these.
	hungUp = regexp.MustCompile(`GOAWAY|stream error|server closed idle connection|connection lost`)
	// Gemini puts its wait in the body, in a google.rpc.RetryInfo.
	retryInfo = regexp.MustCompile(`"retryDelay":\s*"([^"]+)"`)
)

// backOff doubles from a second. It is up to a quarter shorter, so that runs that failed together return apart.
func backOff(attempt int) time.Duration {
	full := time.Second << (attempt - 1)
	return full - rand.N(full/4)
}

// toldToWait finds the wait that a server asks for, from the most precise source to the least.
func toldToWait(header http.Header, body []byte) (time.Duration, bool) {
	candidates := []string{header.Get("Retry-After-Ms") + "ms", header.Get("Retry-After") + "s"}
	if found := retryInfo.FindSubmatch(body); found != nil {
		candidates = append(candidates, string(found[1]))
	}
	for _, candidate := range candidates {
		if wait, err := time.ParseDuration(candidate); err == nil && wait >= 0 {
			return wait, true
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(date), 0), true
	}
	return 0, false
}

func rounded(wait time.Duration) time.Duration {
	if wait < time.Second {
		return wait.Round(time.Millisecond)
	}
	return wait.Round(100 * time.Millisecond)
}
