package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var loopRows = flag.Int("loop-rows", 14, "how many rows TestAKilledLoopGoesOn works through")

// worklist is a list of five rows a page, with no ids on show. Its rows can be deleted, and reminded, which leaves no trace in the list.
type worklist struct {
	mu   sync.Mutex
	rows []int
	done map[int]int
	// The request that would be the nth is held until errand is gone. It has taken effect only if lands is set.
	nth     int
	lands   bool
	reached chan struct{}
}

func (l *worklist) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	if r.Method == http.MethodPost {
		row, _ := strconv.Atoi(r.FormValue("row"))
		l.nth--
		held := l.nth == 0
		if !held || l.lands {
			if l.done[row]++; r.FormValue("do") == "delete" {
				l.rows = slices.DeleteFunc(l.rows, func(n int) bool { return n == row })
			}
		}
		if l.mu.Unlock(); held {
			close(l.reached)
			<-r.Context().Done()
		}
		http.Redirect(w, r, "/", http.StatusSeeOther)
		return
	}
	defer l.mu.Unlock()
	page, _ := strconv.Atoi(r.FormValue("page"))
	fmt.Fprintf(w, "<title>Worklist</title><p>Changes so far: %d</p><table><tr><th>Name<th>Kind<th>", len(l.done))
	for _, n := range l.rows[min(page*5, len(l.rows)):min(page*5+5, len(l.rows))] {
		kind := "Old"
		if n%7 == 0 {
			kind = "Keep"
		}
		fmt.Fprintf(w, `<tr><td>Entry %d<td>%s<td><form method="post"><input type="hidden" name="row" value="%[1]d">`+
			`<button name="do" value="delete">Delete</button> <button name="do" value="remind">Remind</button></form>`, n, kind)
	}
	if fmt.Fprint(w, "</table>"); page > 0 {
		fmt.Fprintf(w, `<a href="?page=%d">Previous</a> `, page-1)
	}
	if page*5+5 < len(l.rows) {
		fmt.Fprintf(w, `<a href="?page=%d">Next</a>`, page+1)
	}
}

// TestAKilledLoopGoesOn kills a loop while the server has a change and errand has no answer, and gives the task again.
func TestAKilledLoopGoesOn(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		button string
		lands  bool
		status string
	}{
		"the row is gone":        {"Delete", true, "succeeded"},
		"the row is still there": {"Delete", false, "succeeded"},
		"the list cannot say":    {"Remind", true, "needs_input"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, l := newUser(t), &worklist{done: map[int]int{}, nth: *loopRows / 2, lands: c.lands, reached: make(chan struct{})}
			for n := range *loopRows {
				l.rows = append(l.rows, n+1)
			}
			site := httptest.NewServer(l)
			t.Cleanup(site.Close)
			task := "For each row where Kind is Old, on every page:\n  Click " + c.button
			first, ended := u.command(t, "run", task, "--url", site.URL, "--once", "--evidence", "none"), make(chan error, 1)
			check(t, first.Start())
			go func() { ended <- first.Wait() }()
			select {
			case <-l.reached:
				check(t, first.Process.Kill())
				<-ended
			case err := <-ended:
				t.Fatalf("the loop ended before it was halfway: %v", err)
			}
			// A third run finds nothing left that it may do.
			for range 2 {
				o := u.run(t, site.URL, task, "--once", "--evidence", "none")
				if o.Status != c.status || c.status == "needs_input" && !strings.Contains(o.Error, `"Entry `) {
					t.Errorf("the run is %s, and should be %s: %s", o.Status, c.status, o.Error)
				}
			}
			l.mu.Lock()
			defer l.mu.Unlock()
			for n := 1; n <= *loopRows; n++ {
				if want := min(n%7, 1); l.done[n] != want {
					t.Errorf("row %d was done %d times; want %d", n, l.done[n], want)
				}
			}
		})
	}
}

func TestARehearsedLoopListsItsItems(t *testing.T) {
	t.Parallel()
	u, l := newUser(t), &worklist{rows: []int{1, 2, 3, 4, 5, 7, 8}, done: map[int]int{}}
	site := httptest.NewServer(l)
	t.Cleanup(site.Close)
	output, err := u.command(t, "run", "Delete every row where Kind is Old", "--url", site.URL, "--rehearse", "--json").Output()
	check(t, err)
	var result struct {
		Steps []struct {
			Items []struct{ Name, Status string }
		}
	}
	check(t, json.Unmarshal(output, &result))
	l.mu.Lock()
	defer l.mu.Unlock()
	const want = "[{Entry 1 skipped} {Entry 2 skipped} {Entry 3 skipped} {Entry 4 skipped} {Entry 5 skipped} {Entry 8 skipped}]"
	if got := fmt.Sprint(result.Steps[0].Items); got != want || len(l.done) > 0 {
		t.Errorf("the items are %s, and the server has done %v; want %s and nothing", got, l.done, want)
	}
}
