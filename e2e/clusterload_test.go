//go:build unix && long

package e2e

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var clusterRuns = flag.Int("cluster-runs", 120, "how many runs TestClusterUnderLoad makes")

func (f *fleet) count(query string) int {
	n, err := strconv.Atoi(f.sql(query))
	check(f.t, err)
	return n
}

// TestClusterUnderLoad has three workers. One is killed, one is frozen for a minute, and PostgreSQL is down for fifteen seconds.
func TestClusterUnderLoad(t *testing.T) {
	site, f := serveBoxOffice(t), newFleet(t, nil)
	began := time.Now()
	killed, frozen, spared := f.worker("--concurrency", "2"), f.worker("--concurrency", "2"), f.worker("--concurrency", "2")
	awaitQueue := func(most int) {
		for left := f.count(`SELECT count(*) FROM jobs`); left > most; {
			before := left
			f.until("another run ends", func() bool {
				time.Sleep(time.Second)
				left = f.count(`SELECT count(*) FROM jobs`)
				return left < before
			})
		}
	}
	// Each fault has its own third of the runs, so it meets busy workers however fast the machine is.
	var ids []string
	queueThird := func(third int, fault string) {
		for len(ids) < *clusterRuns*third/3 {
			ids = append(ids, f.submit(site.url, orderTask(fmt.Sprint("ticket-", len(ids)))))
		}
		awaitQueue(*clusterRuns / 4)
		left := f.count(`SELECT count(*) FROM jobs`)
		if left == 0 {
			t.Errorf("the runs were done before %s; make more", fault)
		}
		t.Logf("%3.0f s: %s, with %d runs left", time.Since(began).Seconds(), fault, left)
	}
	silence := func(m *machine, signal syscall.Signal) {
		check(t, m.Process.Signal(signal))
		since, taken := time.Now(), f.sql(`SELECT coalesce(string_agg(quote_literal(run_id || attempt), ','), 'NULL') FROM jobs WHERE waiting = 0`)
		f.until("its runs are rescued", func() bool { return f.count(`SELECT count(*) FROM jobs WHERE run_id || attempt IN (`+taken+`)`) == 0 })
		t.Logf("       no run is in its hands after %.1f s", time.Since(since).Seconds())
	}

	queueThird(1, "SIGKILL")
	silence(killed, syscall.SIGKILL)
	queueThird(2, "SIGSTOP")
	thaw := time.After(time.Minute)
	silence(frozen, syscall.SIGSTOP)
	<-thaw
	check(t, frozen.Process.Signal(syscall.SIGCONT))
	queueThird(3, "the stop of PostgreSQL")
	check(t, f.StopPostgres())
	time.Sleep(15 * time.Second)
	check(t, f.StartPostgres(t.Context()))
	awaitQueue(0)
	t.Logf("%3.0f s: all have ended", time.Since(began).Seconds())
	frozen.drain(t)
	spared.drain(t)

	outcomes, lost := map[string]int{}, 0
	for i, id := range ids {
		r, orders := f.await(id), site.ordered(fmt.Sprint("ticket-", i))
		outcomes[fmt.Sprintf("%s, uncertain %t, ordered %d times", r.Status, r.Uncertain, orders)]++
		if r.Status != "succeeded" {
			lost++
			t.Logf("%s: %s", id, r.Error)
		}
		if orders > 1 || r.Status == "succeeded" && orders != 1 || r.Status != "succeeded" && !r.Uncertain {
			t.Errorf("run %s is %s, and its ticket was ordered %d times", id, r.Status, orders)
		}
	}
	for outcome, n := range outcomes {
		t.Logf("%4d %s", n, outcome)
	}
	t.Logf("%4d were started again", f.count(`SELECT count(*) FROM events WHERE body LIKE '%started again%'`))
	if lost > 4 {
		t.Errorf("%d runs failed, and the two workers had only 4 in hand", lost)
	}
	if gaps := f.sql(`SELECT run_id FROM events GROUP BY run_id HAVING max(seq) - min(seq) + 1 <> count(*) OR count(*) FILTER (WHERE body LIKE '%"run_finished"%') <> 1`); gaps != "" {
		t.Errorf("these journals have a gap, or not one end: %s", strings.Fields(gaps))
	}
}
