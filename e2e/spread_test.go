//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestABatchOnWorkersIsStopped(t *testing.T) {
	t.Parallel()
	site, f := serveBoxOffice(t), newFleet(t, nil)
	u, worker := f.user(), f.worker("--concurrency", "1")
	flow := fmt.Sprintf("version: 1\nurl: %s\ntask: '%s'\n", site.url, orderTask("{{ticket}}"))
	check(t, os.WriteFile(filepath.Join(u.folder, "order.yaml"), []byte(flow), 0o644))
	begin := func(rows string) *machine {
		check(t, os.WriteFile(filepath.Join(u.folder, "rows.csv"), []byte("ticket\n"+rows), 0o644))
		return f.startAs(u, "Spreading", "flow", "run", "order.yaml", "--each", "rows.csv", "--out", "out.csv", "--evidence", "none", "--parallel", "2")
	}
	out := func() string {
		content, _ := os.ReadFile(filepath.Join(u.folder, "out.csv"))
		return string(content)
	}
	jobs := func(want string) {
		f.until("there are "+want+" jobs", func() bool { return f.sql(`SELECT count(*) FROM jobs`) == want })
	}

	// The worker is at b, and c is queued behind it. Either may have been handed out first.
	b, c := site.hold(http.MethodPost, "b"), site.hold(http.MethodPost, "c")
	batch, begun, queued := begin("a\nb\nc\nd\n"), "b", "c"
	select {
	case <-b.reached:
	case <-c.reached:
		begun, queued = queued, begun
	}
	jobs("2")
	wantIn(t, out(), "a,succeeded", "b,pending")
	check(t, batch.Process.Signal(syscall.SIGINT))
	jobs("1")
	check(t, batch.Process.Signal(syscall.SIGINT))
	<-batch.ended
	jobs("0")
	wantIn(t, out(), queued+",cancelled", "d,not run")
	// A slow worker may answer after the batch has ended, so the run itself is asked.
	id := regexp.MustCompile(`(?m)^` + begun + `,(?:uncertain|running),.*,([\w-]+)\r?$`).FindStringSubmatch(out())
	if id == nil {
		t.Fatalf("the table is %s", out())
	}
	f.await(id[1]).want(t, "cancelled", true)
	if status := batch.ProcessState.ExitCode(); status != 130 || site.ordered(queued) > 0 {
		t.Errorf("the exit status is %d, and the queued row was ordered %d times", status, site.ordered(queued))
	}

	e := site.hold(http.MethodPost, "e")
	batch = begin("e\nf\n")
	<-e.reached
	check(t, worker.Process.Signal(syscall.SIGTERM))
	f.until("the batch misses its worker", func() bool { return strings.Contains(batch.said(), "no worker is taking runs") })
	check(t, batch.Process.Signal(syscall.SIGINT))
	close(e.open)
	<-batch.ended
	wantIn(t, out(), "e,succeeded")
}

func TestATableOnWorkers(t *testing.T) {
	t.Parallel()
	p, f := servePayroll(t), newFleet(t, nil)
	p.user, p.busy = f.user(), 1
	f.worker()
	p.flow(t, "Type {{name}} into Name", "Set Due to {{due}}", "Type {{note}} into Note")
	p.write(t, "a.csv", "name,due,note\nAda,03/04/2031,\nBob,25/04/2031,late\n")
	p.want(t, p.batch(t, "a.csv"), 0, "over 1 worker, 4 at a time.\nThe server has had too many requests", "Ada||2031-04-03|usual|Red", "Bob||2031-04-25|late|Red")
}

func TestASuiteOnWorkers(t *testing.T) {
	t.Parallel()
	site, f := newClub(t), newFleet(t, nil)
	u, worker := f.user(), f.worker("--concurrency", "2")
	u.writeFiles(t, `-- errand.yaml --
url: `+site.URL+`
vars: {word: hi}
sign_ins:
  ada: Go to /login, then sign in as ada with password "`+clubPassword+`"
steps:
  I leave a note: Type {{word}} into Note, then click Save
-- a.feature --
Feature: Club
  Scenario: Ada
    Given I am signed in as ada
    When I leave a note
  Scenario: Guest
    When I reload the page
    Then I should see "Hello, ada"
`)
	result := u.test(t, "--report", "report")
	result.want(t, 1, "Ada passed 2", "Guest failed 7")
	wantIn(t, worker.said(), result.Tests[0].Run, result.Tests[1].Run)
	wantIn(t, strings.Join(site.received(), "\n"), "hi by ada")
	wantIn(t, u.readFile(t, result.Tests[1].Screenshot), "PNG")
	if stored := f.sql(`SELECT count(*) FROM sign_ins`); stored != "0" {
		t.Errorf("%s sign-ins are stored", stored)
	}
}
