package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
)

// upgraded has the home that the first release left.
func upgraded(t *testing.T) *Client {
	client := newClient(t, config.Settings{})
	script, err := os.ReadFile("testdata/first-release.sql")
	must(t, err)
	db, err := sql.Open("sqlite", filepath.Join(client.settings.Home, "errand.db"))
	must(t, err)
	_, err = db.ExecContext(t.Context(), string(script))
	must(t, errors.Join(err, db.Close()))
	return client
}

// batchOf takes rows as "name", "name,week" or "name shown as text".
func batchOf(flow, source string, rows ...string) Batch {
	batch := Batch{Name: flow, Source: source, Parallel: 1, Request: map[string]Request{
		"pay":   {Task: "Type {{name}} into Name and click Pay", URL: "http://LocalHost:3941/pay"},
		"codes": {Task: "Type {{name}} into Name, then click Pay", URL: "http://localhost:3941/codes"},
	}[flow]}
	for _, row := range rows {
		var details RowDetails
		name, shown, isShown := strings.Cut(row, " shown as ")
		if isShown {
			details.Shown = map[string]string{"name": shown}
		}
		name, week, _ := strings.Cut(name, ",")
		details.Others = map[string]string{"week": week}
		batch.Rows, batch.Details = append(batch.Rows, map[string]string{"name": name}), append(batch.Details, details)
	}
	return batch
}

// sent gives a batch to a site that accepts every row, and returns the names that it gets, or the error.
func sent(t *testing.T, c *Client, batch Batch) string {
	var names []string
	_, err := c.runBatch(t.Context(), batch, func(ctx context.Context, row Request) (journal.Result, error) {
		names = append(names, row.Vars["name"])
		j, err := c.prepare(row, nil)
		must(t, err)
		return journal.Result{Status: journal.Succeeded}, c.store.SetProgress(ctx, j.key.on(row.RowKey), store.Progress{Run: "r", Done: 1, Total: 1})
	})
	if err != nil {
		return fmt.Sprint(names, " ", err)
	}
	return fmt.Sprint(names)
}

func TestABatchOfTheFirstReleaseGoesOn(t *testing.T) {
	respelled, edited, said := batchOf("pay", "a", "Ada,1", "Bob,1"), batchOf("pay", "a", "Ada,1"), batchOf("pay", "b", "Ada,2", "Cyd,2")
	respelled.Request.URL, edited.Request.Task, said.Similar = "127.0.0.1:3941/pay/", "Type {{name}} into Payee and click Pay", SimilarIsNew
	const long = " shown as 4.006381334E+12"
	type attempt struct {
		batch Batch
		want  string
	}
	for name, attempts := range map[string][]attempt{
		"sorted and added to":       {{batchOf("pay", "a", "Cyd,1", "Bob,1", "Ada,1"), "[Cyd]"}, {batchOf("pay", "b", "Ada,2"), "[Ada]"}},
		"its address respelled":     {{respelled, "[]"}},
		"its task edited":           {{edited, "[] the task has changed"}},
		"equal rows":                {{batchOf("codes", "a", "Dup", "Dup", "Dup"), "[Dup]"}},
		"a row that ran by itself":  {{batchOf("pay", "a", "Solo"), "[]"}},
		"dates that read otherwise": {{batchOf("codes", "a", "2031-03-04 shown as 04/03/2031", "2031-03-04 shown as 4-Mar-31"), "[]"}},
		"numbers that were shown alike": {
			{batchOf("codes", "a", "4006381333931"+long, "4006381333948"+long, "4006381333955"+long), "[4006381333955]"},
			{batchOf("codes", "a", "4006381333962"+long, "4006381333948"+long, "4006381333931"+long), "[4006381333962]"},
		},
		"another table": {{batchOf("pay", "b", "Ada,2", "Cyd,2"), "[] row 1: errand cannot tell"}, {said, "[Ada Cyd]"}, {said, "[]"}},
	} {
		client := upgraded(t)
		for i, a := range attempts {
			if got := sent(t, client, a.batch); !strings.HasPrefix(got, a.want) {
				t.Errorf("%s, attempt %d: sent %s, want %s", name, i+1, got, a.want)
			}
		}
	}
}

func TestARunFindsWhatTheFirstReleaseHasDone(t *testing.T) {
	client := upgraded(t)
	for _, c := range []struct {
		request Request
		done    bool
	}{
		{Request{Task: `Type "Solo" into Name and click Pay`, URL: "HTTP://LOCALHOST:3941/pay/"}, true},
		{Request{Task: "Type {{name}} into Name and click Pay", URL: "localhost:3941/pay", Vars: map[string]string{"name": "Ada"}}, true},
		{Request{Task: `Type "Solo" into Name and click Pay`, URL: "localhost:3941/other"}, false},
		{Request{Task: `Type "Solo" into Name and click Pay`, URL: "localhost:3941/pay", ResetExecuted: true}, false},
		{Request{Task: `Type "Solo" into Name and click Pay`, URL: "localhost:3941/pay"}, false},
	} {
		j, err := client.prepare(c.request, nil)
		must(t, err)
		if k, err := client.checkpointOf(t.Context(), j); err != nil || k.Complete() != c.done {
			t.Errorf("%+v has got to %+v: %v", c.request, k, err)
		}
	}
}

func TestARowWhoseValueIsWrittenOtherwiseIsNotSentAgain(t *testing.T) {
	client, resaved := newClient(t, config.Settings{}), batchOf("pay", "a", "3/4/2031", "7", "Eve")
	resaved.Details[0].Meanings = map[string]string{"name": "2031-03-04"}
	sent(t, client, batchOf("pay", "a", "2031-03-04", "007"))
	if got := sent(t, client, resaved); !strings.HasPrefix(got, "[] row 1: errand cannot tell") || !strings.Contains(got, "2 rows") {
		t.Errorf("sent %s", got)
	}
	if resaved.Similar = SimilarIsSame; sent(t, client, resaved) != "[Eve]" {
		t.Error("want only the new row sent")
	}
	if got := sent(t, client, batchOf("pay", "a", journal.Mask)); !strings.Contains(got, "is masked") {
		t.Errorf("sent %s", got)
	}
}

func TestTheAddressesInATaskAreComparedAsPages(t *testing.T) {
	client := newClient(t, config.Settings{})
	key := func(text string) string {
		j, err := client.prepare(Request{Task: text, URL: "shop.test"}, nil)
		must(t, err)
		return j.key.on("")
	}
	if key("Go to https://Shop.test/cart/ and click Pay") != key("Go to https://shop.test:443/cart and click Pay") {
		t.Error("one page has two keys")
	}
	if key(`Type "https://shop.test/a/" into Link`) == key(`Type "https://shop.test/a" into Link`) {
		t.Error("two values have one key")
	}
}

func TestABatchWaitsAsTheServerAsks(t *testing.T) {
	for name, c := range map[string]struct {
		refusals, seconds int
		effects, want     string
		interrupted       bool
	}{
		"for as long as it says":   {refusals: 2, seconds: 30, want: "[Ada@0s Ada@30s Ada@1m0s Bob@1m0s] succeeded succeeded"},
		"longer each time":         {refusals: 9, want: "[Ada@0s Ada@2s Ada@6s Ada@14s Ada@30s Ada@1m2s] failed  429\nThe batch stops here, as the server has answered 6 tries"},
		"not for an hour":          {refusals: 1, seconds: 3600, want: "[Ada@0s] failed  429\nThe batch stops here, as the server asks for a wait of 1h0m0s"},
		"without a second write":   {refusals: 1, seconds: 30, effects: "sent a change", want: "[Ada@0s Bob@30s] failed succeeded"},
		"until it is told to stop": {refusals: 1, seconds: 30, interrupted: true, want: "[Ada@0s] failed  429"},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, batch, began := newClient(t, config.Settings{}), batchOf("pay", "a", "Ada", "Bob"), time.Now()
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if c.interrupted {
				batch.OnPause = func(time.Duration) { interrupt() }
			}
			var tries []string
			rows, err := client.runBatch(ctx, batch, func(ctx context.Context, row Request) (journal.Result, error) {
				if tries = append(tries, fmt.Sprint(row.Vars["name"], "@", time.Since(began))); len(tries) > c.refusals {
					return journal.Result{Status: journal.Succeeded}, nil
				}
				j, err := client.prepare(row, nil)
				must(t, err)
				w, err := client.store.Begin(ctx)
				must(t, err)
				defer w.Close()
				refused := journal.Event{Seq: 1, Kind: journal.ActionFinished, Writes: []journal.Write{{Status: 429, RetryAfter: c.seconds}}}
				return journal.Result{ID: w.ID, Status: journal.Failed, Error: new("429")},
					errors.Join(w.Add(refused), client.store.SetProgress(ctx, j.key.on(""), store.Progress{Run: w.ID, Doubt: c.effects}))
			})
			must(t, err)
			got := fmt.Sprint(tries, " ", rows[0].Status, " ", rows[1].Status)
			if rows[0].Error != nil {
				got += " " + *rows[0].Error
			}
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("%s: got %q", name, got)
			}
		})
	}
}

func longBatch() Batch {
	rows := make([]string, notesAtOnce+2)
	for i := range rows {
		rows[i] = fmt.Sprint("Person ", i, ",1")
	}
	return batchOf("pay", "a", rows...)
}

func TestEachRowOfALongTableIsNotedBeforeItIsSent(t *testing.T) {
	client, batch := newClient(t, config.Settings{}), longBatch()
	batch.Request.called = new(calledFlows)
	given, err := client.checkRows(t.Context(), batch)
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	begun := 0
	_, err = client.runBatch(ctx, batch, func(ctx context.Context, _ Request) (journal.Result, error) {
		row := given[0]
		if begun++; begun == 2 {
			row = given[len(given)-1]
			stop()
		}
		for _, key := range []string{row.taskNote, groupNote(row.group)} {
			if note, err := client.store.Note(ctx, key); note == "" {
				t.Errorf("as row %d begins, %v has no note %q: %v", begun, row.values, key, err)
			}
		}
		return journal.Result{Status: journal.Succeeded}, nil
	})
	if must(t, err); begun != 2 {
		t.Errorf("%d rows were begun", begun)
	}
}

func TestALongTableIsRefusedForItsFirstBadRowOrStopped(t *testing.T) {
	client, batch := newClient(t, config.Settings{}), longBatch()
	batch.Rows[399]["name"], batch.Rows[400]["name"] = journal.Mask, journal.Mask
	if got := sent(t, client, batch); !strings.HasPrefix(got, "[] row 400: ") {
		t.Errorf("sent %s", got)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	batch = longBatch()
	batch.OnCheck = func(int) { stop() }
	if rows, err := client.RunBatch(ctx, batch); rows != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d rows and %v", len(rows), err)
	}
}
