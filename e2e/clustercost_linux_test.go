//go:build long

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store/blob/s3"
)

// footprint is that of a process and all under it: the CPU seconds so far, and the megabytes now, with shared pages split between their users.
func footprint(pid int) (cpu, memory float64) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, 0
	}
	// After the name: user and system time in hundredths of a second, its own and that of the children that have ended.
	for _, field := range strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')'):]))[12:16] {
		ticks, _ := strconv.ParseFloat(field, 64)
		cpu += ticks / 100
	}
	pages, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	if found := regexp.MustCompile(`Pss:\s+(\d+)`).FindSubmatch(pages); found != nil {
		kilobytes, _ := strconv.ParseFloat(string(found[1]), 64)
		memory = kilobytes / 1024
	}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			childCPU, childMemory := footprint(id)
			cpu, memory = cpu+childCPU, memory+childMemory
		}
	}
	return cpu, memory
}

var costRuns = flag.Int("cost-runs", 3, "how many runs TestClusterCost makes")

// TestClusterCost prints what one run costs: a new issue in Gitea, with a sign-in that another machine has made.
func TestClusterCost(t *testing.T) {
	g := string(startGitea(t))
	for _, evidence := range []string{"full", "none"} {
		t.Run(evidence, func(t *testing.T) {
			f := newFleet(t, nil)
			f.user().run(t, g+"/user/login", giteaSignIn, "--evidence", "none").wantSuccess(t)
			measureRuns(f, map[string]string{
				"url": g + "/ada/storefront/issues/new", "task": `Type "Checkout is slow" into the title, and click Create Issue`, "evidence": evidence,
			})
		})
	}
}

func measureRuns(f *fleet, request map[string]string) {
	const size = `SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace`
	const log = `SELECT pg_current_wal_lsn() - '0/0'`
	t, runs, worker := f.t, float64(*costRuns), f.worker("--concurrency", "2")
	f.await(f.run("/runs", request).ID).want(t, "succeeded", false)
	f.sql(`DELETE FROM runs`)
	processes := f.Processes()
	processes["worker and browser"], processes["server"] = worker.Process.Pid, f.server.Process.Pid
	before, peak := map[string]float64{}, map[string]float64{}
	for name, pid := range processes {
		before[name], peak[name] = footprint(pid)
	}
	t.Logf("an idle worker and its browser: %.0f MB", peak["worker and browser"])
	sizeBefore, logBefore, filesBefore := f.count(size), f.count(log), storedFiles(f)
	var last string
	for range *costRuns {
		last = f.run("/runs", request).ID
	}
	for ; f.count(`SELECT count(*) FROM jobs`) > 0; time.Sleep(2 * time.Second) {
		for name, pid := range processes {
			_, memory := footprint(pid)
			peak[name] = max(peak[name], memory)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(processes)) {
		cpu, _ := footprint(processes[name])
		t.Logf("%-18s %5.0f ms of CPU a run, at most %.0f MB", name, 1000*(cpu-before[name])/runs, peak[name])
	}
	if succeeded := f.count(`SELECT count(*) FROM runs WHERE status = 'succeeded'`); succeeded != *costRuns {
		t.Errorf("only %d succeeded", succeeded)
	}
	rows := f.count(`SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM events) + (SELECT count(*) FROM submissions) + (SELECT count(*) FROM examples)`)
	t.Logf("a run takes %s ms; %.1f rows, %.1f kB of tables and indexes, %.1f kB of write-ahead log", f.sql(`SELECT round(avg(duration_ms)) FROM runs`),
		float64(rows)/runs, float64(f.count(size)-sizeBefore)/runs/1000, float64(f.count(log)-logBefore)/runs/1000)
	files := storedFiles(f)
	t.Logf("%.1f files, %.0f kB", (files[0]-filesBefore[0])/runs, (files[1]-filesBefore[1])/runs/1000)

	described, err := f.Temporal(t.Context(), "workflow", "describe", "--workflow-id", last, "--output", "json").Output()
	check(t, err)
	var workflow struct {
		WorkflowExecutionInfo struct{ HistoryLength, HistorySizeBytes string }
	}
	check(t, json.Unmarshal(described, &workflow))
	t.Logf("in Temporal: %+v", workflow.WorkflowExecutionInfo)
}

// storedFiles returns their number and their bytes.
func storedFiles(f *fleet) (total [2]float64) {
	name, prefix, _ := strings.Cut(strings.TrimPrefix(f.Settings["ERRAND_BLOB_URL"], "s3://"), "/")
	bucket, err := s3.Open(name, prefix, config.AWS{
		Endpoint: f.Settings["AWS_ENDPOINT_URL"], AccessKeyID: f.Settings["AWS_ACCESS_KEY_ID"], SecretAccessKey: f.Settings["AWS_SECRET_ACCESS_KEY"],
	})
	check(f.t, err)
	files, err := bucket.List(f.t.Context(), "runs")
	check(f.t, err)
	for _, file := range files {
		total = [2]float64{total[0] + 1, total[1] + float64(file.Size)}
	}
	return total
}
