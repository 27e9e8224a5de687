package schedule

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/jobs/webhook"
	"github.com/errand/errand/internal/platform/config"
)

// receiver checks each message's signature, and answers with its status.
type receiver struct {
	*rig
	status atomic.Int32
	heard  chan string
	secret string
}

func (r *rig) addWatched(d Spec) *receiver {
	hook := &receiver{rig: r, heard: make(chan string, 100)}
	server := httptest.NewServer(hook)
	r.Cleanup(server.Close)
	d.Webhook = &webhook.Endpoint{URL: server.URL + "/private-path"}
	hook.secret = r.add(d).WebhookSecret
	return hook
}

func (h *receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(h.secret, "whsec_"))
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", r.Header.Get("Webhook-Id"), r.Header.Get("Webhook-Timestamp"), body)
	if r.Header.Get("Webhook-Signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
		h.Errorf("the signature is wrong: %v", r.Header)
	}
	h.heard <- string(body)
	if h.status.Load() == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "60")
	}
	w.WriteHeader(cmp.Or(int(h.status.Load()), http.StatusNoContent))
}

// wantAfter lets time pass for both schedulers, and needs one message of a type with these words, or with "" none.
func (h *receiver) wantAfter(length time.Duration, want MessageType, words string) (body string) {
	h.Helper()
	h.after(length)
	var both sync.WaitGroup
	var first, second error
	both.Go(func() { first = h.deliver(h.Context()) })
	both.Go(func() { second = h.second.deliver(h.Context()) })
	both.Wait()
	must(h.T, errors.Join(first, second))
	var m Message
	if len(h.heard) > 0 {
		body = <-h.heard
		must(h.T, json.Unmarshal([]byte(body), &m))
	}
	if m.Type != want || !strings.Contains(m.Text, words) || len(h.heard) > 0 {
		h.Fatalf("want %q with %q; got %s and %d more", want, words, body, len(h.heard))
	}
	return body
}

func answered(text string) journal.Event { return journal.Event{Kind: journal.Answered, Text: text} }

func ended(status journal.Status, text string) journal.Event {
	return journal.Event{Kind: journal.Finished, Status: status, Text: text}
}

func TestTheWebhookHearsOnlyWhatMatters(t *testing.T) {
	onBoth(t, func(r *rig) {
		hook := r.addWatched(paying("@hourly"))
		run := func(want MessageType, words string, events ...journal.Event) {
			r.Helper()
			hook.wantAfter(time.Hour, "", "")
			r.perform("Click Pay", events...)
			hook.wantAfter(time.Second, want, words)
		}
		run("", "", answered("41"), succeeded)
		run("", "", answered("41"), succeeded)
		must(r.T, r.queue.Remove(r.Context(), r.state().LastRun, false))
		run(Failed, "there is no Pay", answered("0"), ended(journal.Failed, "there is no Pay"))
		run(Changed, "• answer: “41” → “42 &lt;!channel&gt;”", answered("42\n<!channel>"), succeeded)
		run("", "", answered("42\n<!channel>"), succeeded)
		run("", "", ended(journal.Cancelled, "the run was cancelled"))
		run(NeedsInput, "sign in", ended(journal.NeedsInput, "sign in"))
		run(NeedsInput, "Pay them all?", journal.Event{Kind: journal.Asked, Question: &journal.Question{Text: "Pay them all?", Approval: true}})
		hook.wantAfter(time.Second, "", "")
	})
}

func TestAFailedDeliveryIsTriedAgainAndShown(t *testing.T) {
	onBoth(t, func(r *rig) {
		hook := r.addWatched(paying("0 13 30 10 *"))
		wantShown := func(status string, attempts, undelivered int, says string) {
			r.Helper()
			list, total, err := r.Deliveries(r.Context(), "pay", 0, 10)
			must(r.T, err)
			if d := list[0]; total != 1 || d.Status != status || d.Attempts != attempts || !strings.Contains(d.Error, says) || r.state().Undelivered != undelivered {
				r.Fatalf("it is shown as %+v", d)
			}
		}
		hook.status.Store(http.StatusTooManyRequests)
		first := hook.wantAfter(3*time.Hour, Missed, "was not running")
		wantShown("pending", 1, 1, "429")
		hook.status.Store(http.StatusBadGateway)
		hook.wantAfter(59*time.Second, "", "")
		hook.wantAfter(time.Second, Missed, "")
		for _, pause := range retryPauses[1:] {
			hook.wantAfter(pause-time.Second, "", "")
			hook.wantAfter(time.Second, Missed, "")
		}
		hook.wantAfter(100*time.Hour, "", "")
		wantShown("failed", 10, 1, "502")

		hook.status.Store(0)
		for _, want := range []int{1, 0} {
			if count, err := r.Resend(r.Context(), "pay"); err != nil || count != want {
				r.Fatalf("%d are tried again (%v), want %d", count, err, want)
			}
			if want == 1 && hook.wantAfter(0, Missed, "") != first {
				r.Error("the message has changed")
			}
		}
		wantShown("delivered", 11, 0, "")
		id := r.state().ID
		must(r.T, r.Remove(r.Context(), "pay"))
		if left, _, err := r.store.CountDeliveries(r.Context(), id); err != nil || left > 0 {
			r.Errorf("%d deliveries are left (%v)", left, err)
		}
	})
}

func TestAPasswordThatOneRunFoundIsNotSentForALaterOne(t *testing.T) {
	r, d := newRig(t, config.Cluster{}), paying("@hourly")
	d.Request.Task = "Type tulip into Word (first)"
	hook := r.addWatched(d)
	r.after(time.Hour)
	r.perform("Type "+journal.Mask+" into Word (first)", succeeded)
	r.after(time.Hour)
	r.perform(d.Request.Task, ended(journal.Failed, "could not type tulip"))
	if body := hook.wantAfter(time.Second, Failed, "could not type "+journal.Mask); strings.Contains(body, "tulip") {
		t.Errorf("it sent %s", body)
	}
	if r.wantNotStored("private-path", hook.secret); r.state().WebhookSecret != "" {
		t.Error("the secret is shown again")
	}
}
