package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// desk has two pages, each with a form. The second is missing while it is closed.
type desk struct {
	mu     sync.Mutex
	closed bool
	saved  []map[string]string
}

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	w.Header().Set("Content-Type", "text/html")
	switch {
	case r.Method == http.MethodPost:
		var fields map[string]string
		body, _ := io.ReadAll(r.Body)
		_ = json.Unmarshal(body, &fields)
		d.saved = append(d.saved, fields)
	case d.closed && r.URL.Path == "/second":
		http.Error(w, "Closed", http.StatusServiceUnavailable)
	default:
		fmt.Fprint(w, `<link rel="icon" href="data:,"><form onsubmit="fetch('/', {method: 'POST', body: JSON.stringify(Object.fromEntries(new FormData(this)))}).then(() => this.after('Saved')); return false">
<label>Title <input name="title"></label> <label>Due <input name="due" type="date"></label> <label>Signed <input name="signed" placeholder="DD.MM.YYYY"></label> <button>Save</button></form>`)
	}
}

// take returns what has been saved since it was last called.
func (d *desk) take(t *testing.T, want int) []map[string]string {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	saved := d.saved
	if d.saved = nil; len(saved) != want {
		t.Fatalf("the server saved %v; want %d forms", saved, want)
	}
	return saved
}

func (d *desk) close(closed bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = closed
}

func (u user) write(t *testing.T, name, content string) {
	t.Helper()
	path := filepath.Join(u.folder, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

func TestBuiltInValues(t *testing.T) {
	t.Parallel()
	t.Run("dates", func(t *testing.T) {
		t.Parallel()
		u, d := newUser(t), new(desk)
		address, before := serveHandler(t, d), time.Now()
		u.run(t, address, `Type "Due {{today}}" into Title. Set Due to {{Today}}. Set Signed to {{tomorrow}}. Click Save.`, "--evidence", "none").wantSuccess(t)
		got := d.take(t, 1)[0]
		day, err := time.Parse(time.DateOnly, got["due"])
		check(t, err)
		if got["due"] != before.Format(time.DateOnly) && got["due"] != time.Now().Format(time.DateOnly) ||
			got["title"] != "Due "+got["due"] || got["signed"] != day.AddDate(0, 0, 1).Format("02.01.2006") {
			t.Errorf("the server saved %v", got)
		}
		u.run(t, address, `Type {{today}} into Title. Click Save.`, "--var", "Today=mine", "--evidence", "none").wantSuccess(t)
		if got := d.take(t, 1)[0]; got["title"] != "mine" {
			t.Errorf("a variable did not win: %v", got)
		}
	})
	t.Run("once", func(t *testing.T) {
		t.Parallel()
		u, d := newUser(t), &desk{closed: true}
		address := serveHandler(t, d)
		run := func(flag string) outcome {
			return u.run(t, address, `Type {{unique}} into Title. Click Save. Go to /second. Type {{unique}} into Title. Click Save.`, flag, "--evidence", "none")
		}
		run("--once").wantFailure(t, "503")
		first := d.take(t, 1)[0]["title"]
		d.close(false)
		run("--once").wantSuccess(t)
		if second := d.take(t, 1)[0]["title"]; second != first || !regexp.MustCompile(`^[a-z][a-z0-9]{7}$`).MatchString(first) {
			t.Errorf("a run had %q, and the one that went on from it %q", first, second)
		}
		run("--once").wantSuccess(t)
		d.take(t, 0)
		run("--force").wantSuccess(t)
		if again := d.take(t, 2); again[0]["title"] == first || again[0]["title"] != again[1]["title"] {
			t.Errorf("after a run with %q, the next saved %v", first, again)
		}
	})
	t.Run("batch", func(t *testing.T) {
		t.Parallel()
		u, d := newUser(t), new(desk)
		u.run(t, serveHandler(t, d), `Type "{{name}} {{unique}}" into Title. Set Due to {{today}}. Click Save.`, "--var", "name=Cyd", "--evidence", "none").wantSuccess(t)
		d.take(t, 1)
		if said := string(u.say(t, "", "flow", "save", "last", "add.yaml")); !strings.HasSuffix(strings.TrimSpace(said), "add.yaml --var name=…") {
			t.Errorf("saving the flow said %q", said)
		}
		u.write(t, "rows.csv", "name,today\nAda,2031-10-15\nBob,2031-10-15\n")
		for range 2 {
			u.say(t, "", "flow", "run", "add.yaml", "--each", "rows.csv", "--evidence", "none")
		}
		if rows := d.take(t, 2); rows[0]["title"][4:] == rows[1]["title"][4:] || rows[0]["due"] != "2031-10-15" {
			t.Errorf("the rows saved %v", rows)
		}
	})
}
