//go:build unix

package e2e

import (
	"archive/zip"
	"bufio"
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// TestCluster shares one server and two workers between its parts, which go on from one another.
func TestCluster(t *testing.T) {
	t.Parallel()
	site := serveBoxOffice(t)
	f := newFleet(t, serveModel(t, script{turns: []string{
		`[{"do": "click", "element": <button Delete account>}]`, `[{"do": "task_complete", "text": "Thank you", "value": "Thank you"}]`,
	}}))
	for _, part := range []struct {
		name string
		test func(*fleet, *boxOffice)
	}{
		{"a frozen worker loses its runs", frozenWorkerLosesItsRuns}, {"files reach the server", filesReachTheServer},
		{"a busy site keeps no other waiting", busySiteKeepsNoOtherWaiting}, {"Temporal is down", temporalIsDown},
		{"live view and cancel", liveViewAndCancel}, {"approval", approvalReachesTheWorker}, {"a home's flow is spread and scheduled", flowIsSpreadAndScheduled},
	} {
		t.Log(part.name)
		part.test(f, site)
	}
}

func (r fleetRun) want(t *testing.T, status string, uncertain bool) {
	t.Helper()
	if r.Status != status || r.Uncertain != uncertain {
		t.Errorf("run %s is %s, uncertain %t, and should be %s: %s", r.ID, r.Status, r.Uncertain, status, r.Error)
	}
}

// One run is frozen before it has changed anything, and one when the site has its order.
func frozenWorkerLosesItsRuns(f *fleet, site *boxOffice) {
	t, first := f.t, f.worker("--concurrency", "2")
	loading, ordering := site.hold(http.MethodGet, "swordfish-1"), site.hold(http.MethodPost, "swordfish-2")
	late := f.submit(site.url, orderTask("swordfish-2"))
	<-ordering.reached
	early := f.submit(site.url+"/?ticket=swordfish-1", orderTask("swordfish-1"))
	<-loading.reached
	check(t, first.Process.Signal(syscall.SIGSTOP))
	close(loading.open)
	close(ordering.open)

	f.worker("--concurrency", "2", "--per-site", "1")
	f.await(early).want(t, "succeeded", false)
	abandoned := f.await(late)
	if abandoned.want(t, "failed", true); !strings.Contains(abandoned.Error, "1 of 3 steps") {
		t.Errorf("its error is %q", abandoned.Error)
	}
	journals := func() []byte {
		return slices.Concat(f.call("/runs/"+early+"/journal", nil), f.call("/runs/"+late+"/journal", nil))
	}
	before := journals()
	check(t, first.Process.Signal(syscall.SIGCONT))
	first.drain(t)
	if one, two := site.ordered("swordfish-1"), site.ordered("swordfish-2"); one != 1 || two != 1 || !bytes.Equal(before, journals()) {
		t.Errorf("after the thaw, the tickets are ordered %d and %d times, and the journals are %s", one, two, journals())
	}
	history, err := f.Temporal(t.Context(), "workflow", "show", "--workflow-id", early, "--output", "json").Output()
	if check(t, err); !bytes.Contains(history, []byte("Rescue")) || regexp.MustCompile("swordfish|Ticket|"+site.url).Match(history) {
		t.Errorf("the history is %s", history)
	}
}

func filesReachTheServer(f *fleet, site *boxOffice) {
	id := f.submit(site.url, "Click Prices")
	f.await(id).want(f.t, "succeeded", false)
	if prices := f.call("/runs/"+id+"/downloads/prices.csv", nil); string(prices) != "stalls,25" {
		f.t.Errorf("the download is %q", prices)
	}
	content := f.call("/runs/"+id+"/download", nil)
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	check(f.t, err)
	if !slices.ContainsFunc(archive.File, func(file *zip.File) bool { return strings.HasSuffix(file.Name, ".png") }) {
		f.t.Error("the ZIP has no screenshot")
	}
	if datasets := f.call("/datasets", nil); !bytes.Contains(datasets, []byte(id)) {
		f.t.Errorf("the datasets are %s", datasets)
	}
}

func busySiteKeepsNoOtherWaiting(f *fleet, site *boxOffice) {
	// A server that does runs keeps to the limit too.
	defer f.start("Taking runs", "serve", "--addr", "127.0.0.1:0", "--workers", "1", "--per-site", "1").drain(f.t)
	loading := site.hold(http.MethodGet, "slow")
	f.submit(site.url+"/?ticket=slow", "Hover over Order")
	<-loading.reached
	behind := f.submit(site.url, "Hover over Order")
	f.await(f.submit(serveBoxOffice(f.t).url, "Hover over Order")).want(f.t, "succeeded", false)
	f.run("/runs/"+behind, nil).want(f.t, "queued", false)
	close(loading.open)
	f.await(behind).want(f.t, "succeeded", false)
}

func temporalIsDown(f *fleet, site *boxOffice) {
	loading := site.hold(http.MethodGet, "during")
	begun := f.submit(site.url+"/?ticket=during", "Hover over Order")
	<-loading.reached
	f.temporal.Cut()
	accepted := f.submit(site.url, "Hover over Order")
	close(loading.open)
	f.await(begun).want(f.t, "succeeded", false)
	f.run("/runs/"+accepted, nil).want(f.t, "queued", false)
	f.temporal.Mend()
	f.await(accepted).want(f.t, "succeeded", false)
}

func liveViewAndCancel(f *fleet, site *boxOffice) {
	id := f.submit(site.url, "Wait 50 seconds")
	live, err := (&http.Client{Timeout: hangLimit}).Get(f.api + "/runs/" + id + "/live")
	check(f.t, err)
	defer live.Body.Close()
	const jpegInBase64 = "data: /9j/"
	for lines := bufio.NewReader(live.Body); ; {
		line, err := lines.ReadString('\n')
		if check(f.t, err); strings.HasPrefix(line, jpegInBase64) {
			break
		}
	}
	f.call("/runs/"+id+"/cancel", struct{}{})
	f.await(id).want(f.t, "cancelled", false)
}

func approvalReachesTheWorker(f *fleet, site *boxOffice) {
	id := f.submit(site.url, "Find out what the box office offers")
	if r := f.await(id); r.Question == nil || !r.Question.Approval || site.ordered("") > 0 {
		f.t.Fatalf("the run did not wait for an approval: %+v", r)
	}
	f.call("/runs/"+id+"/answer", map[string]bool{"approve": true})
	f.until("the approved click is sent", func() bool { return site.ordered("") == 1 })
	f.await(id).want(f.t, "succeeded", false)
}

// The flow comes from a home that is moved. Its machine then has no browser, so only a worker can have done the runs.
func flowIsSpreadAndScheduled(f *fleet, site *boxOffice) {
	t, alone := f.t, newUser(f.t)
	errand := func(u user, arguments ...string) string {
		t.Helper()
		output, err := u.command(t, arguments...).CombinedOutput()
		if err != nil {
			t.Fatalf("errand %s: %v\n%s", arguments, err, output)
		}
		return string(output)
	}
	secret := alone.command(t, "secrets", "set", "pin")
	secret.Stdin = strings.NewReader("open-sesame\n")
	check(t, execute(secret))
	errand(alone, "apps", "add", "Box office", site.url)
	alone.run(t, site.url, orderTask("{{ticket}}"), "--var", "ticket=example").wantSuccess(t)
	moved := alone
	moved.env, moved.browser = append(slices.Clip(alone.env), f.Environment()...), "/no/browser"
	errand(moved, "migrate")
	if again := errand(moved, "migrate"); !strings.Contains(again, "0 runs") || !strings.Contains(errand(alone, "secrets"), "pin") {
		t.Errorf("the second move says %s", again)
	}
	f.await(f.run("/runs", map[string]string{"app": "Box office", "task": orderTask("{{secret.pin}}")}).ID).want(t, "succeeded", false)

	errand(moved, "flow", "save", strings.Fields(f.sql(`SELECT id FROM runs WHERE search LIKE '%example%'`))[0], "order.yaml")
	check(t, os.WriteFile(filepath.Join(moved.folder, "rows.csv"), []byte("ticket\nrow-a\nrow-b\nrow-b\n"), 0o644))
	for range 2 {
		errand(moved, "flow", "run", "order.yaml", "--each", "rows.csv", "--evidence", "none")
	}
	if pin, a, b := site.ordered("open-sesame"), site.ordered("row-a"), site.ordered("row-b"); pin != 1 || a != 1 || b != 2 {
		t.Errorf("ordered the secret %d times, and the rows %d and %d times", pin, a, b)
	}

	errand(moved, "schedules", "add", "order.yaml", "--every", "2s", "--var", "ticket=regular", "--evidence", "none")
	f.until("the schedule has run twice", func() bool { return site.ordered("regular") >= 2 })
	listed := errand(f.user(), "schedules")
	errand(f.user(), "schedules", "rm", "order")
	if left := errand(f.user(), "schedules", "--json"); !strings.Contains(listed, "@every 2s") || !strings.Contains(left, "[]") {
		t.Errorf("listed %s and then %s", listed, left)
	}
}
