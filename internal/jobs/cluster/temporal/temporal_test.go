package temporal

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/platform/config"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func dial(t *testing.T, address, deployment string) *Client {
	t.Helper()
	c, err := Dial(t.Context(), config.Temporal{Address: address}, deployment, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

type overseer struct {
	recoverJob func(id string) (bool, error)
	fire       func(schedule, firing string) (string, error)
}

func (o overseer) Recover(_ context.Context, id string) (bool, error) { return o.recoverJob(id) }
func (o overseer) Fire(_ context.Context, schedule, firing string) (string, error) {
	return o.fire(schedule, firing)
}

func oversee(t *testing.T, c *Client, o overseer) {
	stop, err := c.Oversee(o)
	must(t, err)
	t.Cleanup(stop)
}

func work(t *testing.T, c *Client, do func(id string) error) {
	stop, err := c.Work(1, do)
	must(t, err)
	t.Cleanup(stop)
}

// The last failure before a timeout stays in the history, and so does the last before a success.
func TestSilentWorkerLosesItsRunAndNoErrorIsQuoted(t *testing.T) {
	t.Parallel()
	d, id := servicestest.New(t), rand.Text()
	healthy := dial(t, d.Settings["TEMPORAL_ADDRESS"], id)
	link := d.Through(t, "TEMPORAL_ADDRESS")
	var tries, recoveries, repeats atomic.Int32
	cutOff := make(chan struct{})
	work(t, dial(t, link.Address, id), func(string) error {
		switch tries.Add(1) {
		case 1:
			return errors.New("could not type swordfish")
		case 2:
			link.Cut()
			close(cutOff)
			<-t.Context().Done()
		}
		return nil
	})
	oversee(t, healthy, overseer{recoverJob: func(string) (bool, error) {
		if recoveries.Add(1) == 1 {
			panic("swordfish")
		}
		return false, nil
	}})
	must(t, errors.Join(healthy.Dispatch(t.Context(), id), healthy.Dispatch(t.Context(), id)))
	<-cutOff
	t.Cleanup(link.Mend)
	work(t, healthy, func(string) error {
		if repeats.Add(1) == 1 {
			return fmt.Errorf("swordfish.test is busy: %w", Later(time.Millisecond))
		}
		return nil
	})
	must(t, healthy.sdk.GetWorkflow(t.Context(), id, "").Get(t.Context(), nil))
	if recoveries.Load() < 2 || repeats.Load() < 2 {
		t.Errorf("rescued in %d tries, and done in %d", recoveries.Load(), repeats.Load())
	}

	var history []byte
	for events := healthy.sdk.GetWorkflowHistory(t.Context(), id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		must(t, err)
		history = append(history, event.String()...)
	}
	if bytes.Contains(history, []byte("swordfish")) || !bytes.Contains(history, []byte("says why")) || !bytes.Contains(history, []byte("waits its turn")) {
		t.Errorf("the history is %s", history)
	}
}

// storeSchedule makes one as the first release did.
func storeSchedule(t *testing.T, c *Client, id, cron, zone string) error {
	_, err := c.sdk.ScheduleClient().Create(t.Context(), client.ScheduleOptions{
		ID: c.scheduleID(id), Spec: client.ScheduleSpec{CronExpressions: []string{cron}, TimeZoneName: zone},
		Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: time.Hour,
		Action: &client.ScheduleWorkflowAction{
			ID: c.scheduleID(id), Workflow: "ScheduledRun", Args: []any{id}, TaskQueue: c.controlQueue(), WorkflowTaskTimeout: decisionTimeout,
		},
	})
	return err
}

func TestAStoredScheduleFiresUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	c := dial(t, servicestest.New(t).Settings["TEMPORAL_ADDRESS"], rand.Text())
	done := make(chan string, 1000)
	oversee(t, c, overseer{
		fire:       func(schedule, firing string) (string, error) { return schedule + " for " + firing, nil },
		recoverJob: func(string) (bool, error) { return false, nil },
	})
	work(t, c, func(id string) error { done <- id; return nil })
	must(t, errors.Join(storeSchedule(t, c, "often", "@every 1s", "UTC"), storeSchedule(t, c, "daily", "30 9 * * *", "Asia/Tokyo")))
	if first, second := <-done, <-done; first == second || !strings.HasPrefix(first, "often for ") {
		t.Errorf("did %q and %q", first, second)
	}
	if next, err := c.Next(t.Context(), "daily"); err != nil || next.UTC().Format("15:04") != "00:30" {
		t.Errorf("the next time is %v, %v", next, err)
	}
	for _, id := range []string{"often", "daily", "never made"} {
		must(t, c.Unschedule(t.Context(), id))
	}
}

func TestDialSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	d := servicestest.New(t)
	address := d.Settings["TEMPORAL_ADDRESS"]
	link := d.Through(t, "TEMPORAL_ADDRESS")
	link.Cut()
	for s, want := range map[config.Temporal]string{
		{Address: link.Address}:                                   "Temporal at " + link.Address + " does not answer",
		{Address: address, Namespace: "absent"}:                   `no namespace "absent"`,
		{Address: address, CertFile: "absent", KeyFile: "absent"}: "TEMPORAL_TLS_CLIENT_CERT_PATH",
	} {
		if _, err := Dial(t.Context(), s, "any", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
