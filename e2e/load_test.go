//go:build linux && long

package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var loadRuns = flag.Int("load", 40, "queue so many runs, and kill the server midway")

func TestLoad(t *testing.T) {
	u, site, began := newUser(t), serveGuestbook(t), time.Now()
	s := u.startServing(t, "--workers", "4")
	ids := make([]string, *loadRuns)
	for i := range ids {
		ids[i] = s.submit(t, site.url, signing(fmt.Sprint("guest-", i)), "")
	}
	ends, tenth := map[string]int{}, max(len(ids)/10, 1)
	var server, browser []int
	for i, id := range ids {
		if i == len(ids)/2 {
			s.kill()
			s = u.startServing(t, "--workers", "4")
			t.Log("killed with SIGKILL, and started again")
		}
		r, sent := s.await(t, id), site.count(fmt.Sprint("guest-", i))
		switch {
		case r.Status == "succeeded" && sent == 1:
			ends[r.Status]++
		case r.Status == "failed" && r.Uncertain && sent <= 1 && strings.Contains(r.Error, "errand was killed"):
			ends[fmt.Sprintf("failed and uncertain, with %d sent", sent)]++
		default:
			t.Errorf("the site got guest-%d %d times, and its run is %+v", i, sent, r)
		}
		if strings.Contains(s.want(t, 200, "GET /api/runs/"+id+"/journal", ""), "started again") {
			ends["of them started again"]++
		}
		pid := fmt.Sprint(s.cmd.Process.Pid)
		server, browser = append(server, megabytes(pid)), append(browser, megabytesBelow(pid))
		if (i+1)%tenth == 0 {
			t.Logf("%3d runs, %3.0f s: server %d MB, browser %d MB", i+1, time.Since(began).Seconds(), median(server[i+1-tenth:]), median(browser[i+1-tenth:]))
		}
	}
	for i := range ids {
		if sent := site.count(fmt.Sprint("guest-", i)); sent > 1 {
			t.Errorf("the site got guest-%d %d times", i, sent)
		}
	}
	t.Log(ends)
	// The second tenth of each process's runs is held against its last.
	for name, sizes := range map[string][]int{"server": server, "browser": browser} {
		for half := range slices.Chunk(sizes[:10*tenth], 5*tenth) {
			if early, late := median(half[tenth:2*tenth]), median(half[4*tenth:]); late > early*3/2 {
				t.Errorf("the %s grew from %d MB to %d MB", name, early, late)
			}
		}
	}
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }

// megabytes is the resident memory of a process that no file backs.
func megabytes(pid string) int {
	var size, resident, shared int
	counts, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(counts), &size, &resident, &shared)
	return (resident - shared) * os.Getpagesize() >> 20
}

func megabytesBelow(pid string) (sum int) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			sum += megabytes(child) + megabytesBelow(child)
		}
	}
	return sum
}
