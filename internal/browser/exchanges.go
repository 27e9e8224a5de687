package browser

import (
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// exchange is a request of any type that has not ended yet. It is followed for the journal, and for the checks that read that.
type exchange struct {
	journal.Exchange
	id           network.RequestID
	sent         time.Time
	write, noted bool
}

// beginExchange follows a request, or the next leg of one that was redirected.
func (w *Window) beginExchange(e announcement) {
	if e.Redirect != nil {
		w.answerExchange(e.RequestID, e.Redirect.Status)
	}
	delete(w.exchanges, e.RequestID)
	u, err := url.Parse(e.Request.URL)
	// The browser asks for an icon by itself, and only when it has a tab to show it in.
	if err != nil || !strings.HasPrefix(u.Scheme, "http") || e.Type == "Other" && u.Path == "/favicon.ico" {
		return
	}
	u.User = nil
	w.exchanges[e.RequestID] = &exchange{
		Exchange: journal.Exchange{Method: e.Request.Method, URL: u.String(), Type: strings.ToLower(string(e.Type))},
		id:       e.RequestID, sent: time.Now(), write: writes(e.Request.Method, bodyOf(e.Request)),
	}
}

func (w *Window) answerExchange(id network.RequestID, status int) {
	if x := w.exchanges[id]; x != nil {
		x.Status = status
		w.noteExchange(x)
	}
}

// isFetching passes over a request that has been open for long, which is a poll.
func (w *Window) isFetching() bool {
	for _, x := range w.exchanges {
		if x.Status == 0 && (x.Type == "fetch" || x.Type == "xhr" || x.Type == "script") && time.Since(x.sent) < readTimeout {
			return true
		}
	}
	return false
}

// failExchange passes over a request that the page, or errand, gave up.
func (w *Window) failExchange(e network.EventLoadingFailed) {
	if x := w.exchanges[e.RequestID]; x != nil && !e.Canceled {
		x.Failure = networkError(e)
		w.noteExchange(x)
	}
	delete(w.exchanges, e.RequestID)
}

func networkError(e network.EventLoadingFailed) string {
	switch {
	case e.CorsErrorStatus != nil:
		return e.ErrorText + " (CORS: " + string(e.CorsErrorStatus.CorsError) + ")"
	case e.BlockedReason != "":
		return strings.TrimSpace(e.ErrorText + " (blocked: " + string(e.BlockedReason) + ")")
	}
	return e.ErrorText
}

// noteExchange keeps a write or a failure for the journal. A page that sends in a loop must not fill that,
// so between two events of the run it keeps no repeat, and only so many of each sort.
func (w *Window) noteExchange(x *exchange) {
	const most, longestAddress = 25, 500
	if x.noted || !x.write && !x.Failed() {
		return
	}
	// Masking comes first, as a secret that is cut short would not be known.
	kept, alike := x.Exchange, 0
	if w.options.Redactor != nil {
		kept.URL = w.options.Redactor.Redact(kept.URL)
	}
	kept.Mocked = w.traffic.transmissionOf(x.id).mocked
	x.noted, kept.URL = true, page.Shorten(kept.URL, longestAddress)
	for _, note := range w.notes {
		if note.Request != nil && *note.Request == kept {
			return
		} else if note.Request != nil && note.Request.Failed() == kept.Failed() {
			alike++
		}
	}
	if alike < most {
		w.notes = append(w.notes, journal.Event{Kind: journal.Requested, Request: &kept})
	}
}
