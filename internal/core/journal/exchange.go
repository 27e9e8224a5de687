package journal

import (
	"fmt"
	"net/http"
	"strings"
)

// Exchange is a request of the page or of a step, and how it ended. The journal keeps those that failed, and those that could change something.
type Exchange struct {
	Method string `json:"method"`
	// URL has no name and password, and masks for its tokens.
	URL string `json:"url"`
	// Type is what the browser took it for, in lower case: document, fetch, xhr, script, image and so on. It is OfStep for a step's own.
	Type string `json:"type,omitempty"`
	// Status is 0 if no answer came, and Failure is the network's error.
	Status  int    `json:"status,omitempty"`
	Failure string `json:"failure,omitempty"`
	// Mocked says that errand answered it in the server's place, as a step asked.
	Mocked bool `json:"mocked,omitempty"`
}

// OfStep is the Type of a request that a step has sent itself.
const OfStep = "step"

// Failed reports whether it got an error, from the server or from the network.
func (x Exchange) Failed() bool { return x.Status >= http.StatusBadRequest || x.Failure != "" }

// String says it in one line: GET https://example.com/logo.png: 404 Not Found.
func (x Exchange) String() string {
	ending := x.Failure
	if ending == "" {
		ending = strings.TrimSpace(fmt.Sprint(x.Status, " ", http.StatusText(x.Status)))
	}
	if x.Mocked {
		ending += ", from errand in the server's place"
	}
	return x.Method + " " + x.URL + ": " + ending
}
