package schedule

import (
	"errors"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/jobs/library"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/webhook"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
)

func TestAPausedScheduleRunsOnlyWhenAsked(t *testing.T) {
	onBoth(t, func(r *rig) {
		ctx := r.Context()
		r.add(paying("@hourly"))
		stale, err := r.find(ctx, "pay")
		must(r.T, err)
		paused, err := r.Pause(ctx, "pay")
		if must(r.T, err); !paused.Paused || paused.Next != nil {
			r.Errorf("it stands as %+v", paused)
		}
		r.after(time.Hour)
		if err := r.attend(ctx, stale, r.clock); !errors.Is(err, store.ErrOvertaken) {
			r.Errorf("a server that had missed the pause got %v", err)
		}
		r.wantRuns(0, "while it is paused")

		_, err = r.RunNow(ctx, "pay")
		must(r.T, err)
		if _, err := r.second.RunNow(ctx, "pay"); !errors.Is(err, queue.ErrConflict) {
			r.Errorf("asking again before the run had ended gave %v", err)
		}
		r.perform("Click Pay", succeeded)
		r.after(time.Minute)
		_, err = r.Resume(ctx, "pay")
		must(r.T, err)
		r.after(time.Minute)
		r.wantRuns(1, "just after a time that passed in the pause")
		r.clock = r.clock.Add(time.Hour)
		_, err = r.Resume(ctx, "pay")
		must(r.T, err)
		r.after(0)
		r.wantRuns(2, "at its next time, which resuming it again must not skip")
	})
}

func TestATimeThatComesDuringARunByHandGetsNoSecond(t *testing.T) {
	r := newRig(t, config.Cluster{})
	r.add(paying("@hourly"))
	stale, err := r.find(t.Context(), "pay")
	must(t, err)
	_, err = r.RunNow(t.Context(), "pay")
	must(t, err)
	if err := r.attend(t.Context(), stale, stale.Next); !errors.Is(err, store.ErrOvertaken) {
		t.Errorf("a server that had missed the run got %v", err)
	}
	r.after(time.Hour)
	r.wantRuns(1, "while it goes on")
}

func TestRunsKeepWhatChangedWithoutAWebhook(t *testing.T) {
	onBoth(t, func(r *rig) {
		r.add(paying("@hourly"))
		for i, c := range []struct {
			events   []journal.Event
			compared bool
			change   string
		}{
			{[]journal.Event{succeeded}, false, ""},
			{[]journal.Event{succeeded}, false, ""},
			{[]journal.Event{answered("41"), succeeded}, true, ">41"},
			{[]journal.Event{answered("41"), succeeded}, true, ""},
			{[]journal.Event{answered("0"), ended(journal.Failed, "no")}, false, ""},
			{[]journal.Event{answered("42"), succeeded}, true, "41>42"},
		} {
			r.after(time.Hour)
			r.perform("Click Pay", c.events...)
			r.after(time.Second)
			last, change := r.state().Last, ""
			for _, found := range last.Changes {
				change += found.Before + ">" + found.After
			}
			if last.Compared != c.compared || change != c.change {
				r.Errorf("run %d: compared is %t, and the change %q", i+1, last.Compared, change)
			}
		}
	})
}

func TestANameDoesNotStandInForAnothersID(t *testing.T) {
	onBoth(t, func(r *rig) {
		d := paying("@hourly")
		d.Name = "zzzzzzzzzzzzz"
		first := r.add(d)
		d.Name = first.ID
		r.add(d)
		if found, err := r.Get(r.Context(), first.ID); err != nil || found.ID != first.ID {
			r.Errorf("the id %s gave %+v, %v", first.ID, found, err)
		}
	})
}

func TestAnotherWebhookKeepsTheKey(t *testing.T) {
	r := newRig(t, config.Cluster{})
	r.add(paying("@hourly"))
	hook := &receiver{rig: r, heard: make(chan string, 1)}
	wrong, right := httptest.NewServer(nil), httptest.NewServer(hook)
	defer wrong.Close()
	defer right.Close()
	set, err := r.SetWebhook(t.Context(), "pay", webhook.Endpoint{URL: wrong.URL})
	must(t, err)
	hook.secret = set.WebhookSecret
	r.after(time.Hour)
	r.perform("Click Pay", ended(journal.Failed, "there is no Pay"))
	hook.wantAfter(time.Second, "", "")
	set, err = r.SetWebhook(t.Context(), "pay", webhook.Endpoint{URL: right.URL + "/private-path"})
	if must(t, err); set.WebhookSecret != "" || set.Undelivered != 1 {
		t.Errorf("it stands as %+v", set)
	}
	hook.wantAfter(time.Minute, Failed, "there is no Pay")
	r.wantNotStored("private-path", hook.secret)
}

func TestAScheduleFollowsItsSavedFlow(t *testing.T) {
	r := newRig(t, config.Cluster{})
	ctx, flows := t.Context(), library.New(t.Context(), r.client, r.queue)
	saved, err := flows.Add(ctx, library.FlowSource{Flow: "task: Click Pay\nurl: http://127.0.0.1:1"})
	must(t, err)
	r.add(Spec{Name: "pay", Cron: "@hourly", Request: queue.Request{SavedFlow: saved.ID}})
	edit := func(steps string) {
		_, err := flows.Edit(ctx, saved.ID, library.FlowEdit{Task: &steps})
		must(t, err)
	}
	if edit("Click {{button}}"); !strings.Contains(r.state().Obstacle, "{{button}}") {
		t.Errorf("with a variable that has no value, it stands as %+v", r.state())
	}
	r.after(time.Hour)
	r.wantRuns(0, "without the value")
	edit("Click Donate")
	r.after(time.Hour)
	if s := r.state(); s.Obstacle != "" || s.Problem != "" || s.Last.Task != "Click Donate" {
		t.Errorf("after an edit, it stands as %+v", s)
	}
	if err := flows.Remove(ctx, saved.ID); !errors.Is(err, queue.ErrConflict) || !strings.Contains(err.Error(), `"pay"`) {
		t.Errorf("deleting its flow gave %v", err)
	}
	must(t, r.Remove(ctx, "pay"))
	must(t, flows.Remove(ctx, saved.ID))
}
