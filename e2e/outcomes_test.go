package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

const crossingTask = `Go to {{page}}. Type {{name}} into "{{field}}". Click "{{button}}".`

// runCrossings does the crossings as the rows of one batch.
func (u user) runCrossings(t *testing.T, s *outcomeSite) (status string, rows []outcome) {
	table := "page,name,field,button\n"
	for n, c := range s.crossings {
		table += fmt.Sprintf("%s/page/%d,Fjord %d,%s,%s\n", s.url, n, n, c.language.field, c.language.button)
	}
	flow := fmt.Sprintf("version: 1\nurl: %s\ntask: '%s'\n", s.url, crossingTask)
	check(t, os.WriteFile(filepath.Join(u.folder, "rows.csv"), []byte(table), 0o644))
	check(t, os.WriteFile(filepath.Join(u.folder, "flow.yaml"), []byte(flow), 0o644))
	output, err := u.command(t, "flow", "run", "flow.yaml", "--each", "rows.csv", "--evidence", "none", "--json").Output()
	var batch struct {
		Status string
		Rows   []outcome
	}
	if json.Unmarshal(output, &batch) != nil || len(batch.Rows) != len(s.crossings) {
		t.Fatalf("the batch ended (%v) with %s", err, output)
	}
	return batch.Status, batch.Rows
}

// TestOutcomes crosses each way of sending with each answer of the server and each thing that a page may show, in two languages each.
func TestOutcomes(t *testing.T) {
	t.Parallel()
	for w, way := range []string{"form", "fetch", "xhr", "worker", "socket"} {
		var crossings []crossing
		for _, answer := range []string{"accepts", "refuses", "refuses in a 200", "stores and fails", "fails", "stores and hangs up"} {
			for _, shows := range slices.Sorted(maps.Keys(displays)) {
				for range 2 {
					crossings = append(crossings, crossing{way, answer, shows, languages[(len(crossings)+w)%len(languages)]})
				}
			}
		}
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			u, s := newUser(t), serveCrossings(t, crossings)
			_, first := u.runCrossings(t, s)
			_, second := u.runCrossings(t, s)
			for n, c := range crossings {
				received, stored := s.count(n)
				if problem := c.problem(first[n], second[n], received, len(stored)); problem != "" {
					t.Errorf("%s: %s. It was sent %d times, and ended as %s, uncertain %t: %s", c, problem, received, first[n].Status, first[n].Uncertain, first[n].Error)
				}
			}
		})
	}
}

// problem holds errand's word, both times that the batch was given, against the server's.
func (c crossing) problem(first, second outcome, received, stored int) string {
	plainlyRefused := c.answer == "refuses" || c.answer == "refuses in a 200" && c.way != "form"
	switch succeeded := first.Status == "succeeded" || second.Status == "succeeded"; {
	case succeeded && c.answer != "accepts":
		return "a false success"
	case stored > 1, !plainlyRefused && received != 1:
		return "it must be sent just once"
	case c.answer == "accepts" && c.shows != "another error" && first.Status != "succeeded":
		return "an ordinary save must be confirmed"
	case plainlyRefused && (first.Uncertain || received != 2):
		return "a refusal is certain, and is tried again"
	case !succeeded && !plainlyRefused && !first.Uncertain:
		return "it may have taken effect, and must say so"
	}
	return ""
}

func TestAWriteThatEndsAtASignInStopsTheBatch(t *testing.T) {
	t.Parallel()
	for w, way := range []string{"form", "fetch", "xhr", "worker"} {
		for a, answer := range []string{"redirects to a sign-in", "answers 401"} {
			c := crossing{way, answer, "success", languages[(w+a+1)%len(languages)]}
			t.Run(c.String(), func(t *testing.T) {
				t.Parallel()
				s := serveCrossings(t, []crossing{c, c})
				status, rows := newUser(t).runCrossings(t, s)
				if later, _ := s.count(1); status != "needs_input" || rows[0].Status != "needs_input" || rows[0].Uncertain || later > 0 {
					t.Errorf("the batch is %s, its first row %+v, and its second was sent %d times", status, rows[0], later)
				}
			})
		}
	}
}

// With TLS, errand does not keep Chromium from sending a write again on a new connection. It must then say that it happened.
func TestAWriteThatTheBrowserSendsAgainIsUncertain(t *testing.T) {
	t.Parallel()
	var orders atomic.Int32
	site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.Method != http.MethodPost {
			fmt.Fprint(w, `<form method=post><label>Name <input name=name></label><button>Order</button></form>`)
		} else if orders.Add(1) > 1 {
			fmt.Fprint(w, "<h1>Thank you, Ada</h1>")
		} else {
			pause(r.Context(), time.Second) // the server at work, before it dies
			panic(http.ErrAbortHandler)
		}
	}))
	t.Cleanup(site.Close)
	u := newUser(t).withBrowserFlag(t, "--ignore-certificate-errors")
	o := u.run(t, site.URL, `Type Ada into Name. Click Order. Verify that the page shows "Thank you, Ada".`, "--evidence", "none")
	if o.wantFailure(t, "sent it a second time"); !o.Uncertain || orders.Load() != 2 {
		t.Errorf("uncertain is %t after %d orders", o.Uncertain, orders.Load())
	}
}
