package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// serveNotes serves a page that saves a note, and then pins it.
func serveNotes(t *testing.T) *site {
	return serveSite(t, pageFile{
		routes: map[string]route{"/save": {kind: "save", status: http.StatusOK}},
		files: map[string][]byte{"/index.html": []byte(`<h1>Notes</h1><label>Note <input id="note"></label>
			<button onclick="post('/save', { note: $('#note').value }).then(() => say('Note kept'))">Save</button>
			<button onclick="post('/save', { pinned: true }).then(() => say('Note pinned'))">Pin</button>`)},
	})
}

const (
	noteGoal = "How do I keep a pinned note?"
	noteTurn = `{"reason": "The form is here.", "app": "Jotter", "task_type": "Pin note",
		"goals": [{"text": "Save a note", "shows": "Note kept", "changes": true}, {"text": "Pin the note", "shows": "", "changes": true}],
		"actions": [
			{"do": "set", "goal": 1, "element": <textbox Note>, "value": "Buy milk"},
			{"do": "click", "goal": 1, "element": <button Save>, "why": "Save it"},
			{"do": "click", "goal": 2, "element": <button Pin>, "why": "Pin it"},
			{"do": "task_complete", "goal": 2, "text": "Note pinned"}]}`
)

func wantPinnedNote(t *testing.T, s *site, o outcome) {
	t.Helper()
	s.close()
	wantChanges(t, "saved", s.saved, []string{`{"note": "Buy milk"}`, `{"pinned": true}`})
	o.wantSuccess(t)
}

func TestSubGoalsBecomeStepsAndNameTheDataset(t *testing.T) {
	t.Parallel()
	s, u := serveNotes(t), newUser(t).withModel(serveModel(t, script{turns: []string{noteTurn}}))
	o := u.run(t, s.server.URL, noteGoal)
	wantPinnedNote(t, s, o)
	if got := fmt.Sprint(o.Steps); got != "[{Save a note succeeded model [] [] []} {Pin the note succeeded model [] [] []}]" {
		t.Errorf("the steps are %s", got)
	}
	if o.Dataset != "dataset/jotter/pin_note" {
		t.Fatalf("the dataset is %q", o.Dataset)
	}
	var metadata struct {
		Task  map[string]string
		Steps []struct{ Description string }
	}
	text, err := os.ReadFile(filepath.Join(u.folder, o.Dataset, "metadata.json"))
	check(t, err)
	check(t, json.Unmarshal(text, &metadata))
	if task := metadata.Task; task["app"] != "Jotter" || task["task_type"] != "pin note" || task["query"] != noteGoal ||
		!strings.Contains(fmt.Sprint(metadata.Steps), "{Save it} {Pin it}") {
		t.Errorf("the metadata is %+v", metadata)
	}
}

func TestAGoalStartsInTheAppThatItNames(t *testing.T) {
	t.Parallel()
	s, u := serveNotes(t), newUser(t).withModel(serveModel(t, script{turns: []string{noteTurn}}))
	add := exec.Command(u.binary, "apps", "add", "Notion", s.server.URL)
	add.Dir, add.Env = u.folder, u.env
	check(t, execute(add))
	o := u.run(t, "", "How do I keep a pinned note in Notion?")
	wantPinnedNote(t, s, o)
	if o.Dataset != "dataset/notion/pin_note" || o.ModelCalls != 2 {
		t.Errorf("the dataset is %q after %d calls; want the listed name, and no call for the start", o.Dataset, o.ModelCalls)
	}
	if guide, err := os.ReadFile(filepath.Join(u.folder, o.Dataset, "guide.html")); !strings.Contains(string(guide), "<title>How to keep a pinned note in Notion<") {
		t.Errorf("the question has no guide of its name (%v)", err)
	}
}

func TestTheModelProposesAStart(t *testing.T) {
	t.Parallel()
	s := serveNotes(t)
	m := serveModel(t, script{start: fmt.Sprintf(`{"app": "Jotter", "url": %q}`, s.server.URL), turns: []string{noteTurn}})
	o := newUser(t).withModel(m).run(t, "", noteGoal)
	wantPinnedNote(t, s, o)
	if o.Dataset != "dataset/jotter/pin_note" || o.ModelCalls != 3 {
		t.Errorf("the dataset is %q after %d calls; want the app's name, and 3", o.Dataset, o.ModelCalls)
	}
}

func TestAStartThatIsNoWebAddressIsWrongUsage(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"", "file://" + filepath.ToSlash(t.TempDir()), "I cannot tell"} {
		m := serveModel(t, script{start: fmt.Sprintf(`{"app": "", "url": %q}`, address)})
		o := newUser(t).withModel(m).run(t, "", noteGoal)
		if o.exitStatus != 2 || !strings.Contains(o.Error, "does not say where to start") || o.FinalURL != "" {
			t.Errorf("%q gave exit status %d at %q: %s", address, o.exitStatus, o.FinalURL, o.Error)
		}
	}
}

func TestARunReportsItsCost(t *testing.T) {
	t.Parallel()
	for evidence, pictures := range map[string]bool{"full": true, "none": false} {
		s, m := serveNotes(t), serveModel(t, script{turns: []string{noteTurn}})
		o := newUser(t).withModel(m).run(t, s.server.URL, noteGoal, "--evidence", evidence)
		wantPinnedNote(t, s, o)
		if o.ModelCalls != 2 || o.Tokens.Input != 2000 || o.Tokens.Output != 100 {
			t.Errorf("it reports %d calls and %+v; want a turn and the judge, of 1000 and 50 tokens each", o.ModelCalls, o.Tokens)
		}
		// A phase can take under a millisecond, but not one that waits for a browser.
		phases := slices.Sorted(maps.Keys(o.TimeMS))
		if fmt.Sprint(phases) != "[acting finding model seeing]" || o.TimeMS["acting"] == 0 || o.TimeMS["seeing"] == 0 {
			t.Errorf("time_ms is %v", o.TimeMS)
		}
		if j := o.Judgement; j.Score != 10 || j.Summary != "All done." || j.By != "openai:scripted" {
			t.Errorf("the judgement is %+v", j)
		}
		for _, request := range m.requests {
			if (request.pictures > 0) != pictures {
				t.Errorf("with --evidence %s, the %s has %d pictures", evidence, request.name, request.pictures)
			}
		}
	}
}

type span struct{ Name, TraceID, SpanID, ParentSpanID string }

// collector takes OTLP as JSON.
type collector struct {
	mu    sync.Mutex
	spans []span
	raw   []byte
}

func (c *collector) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	var export struct {
		ResourceSpans []struct{ ScopeSpans []struct{ Spans []span } }
	}
	body, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(body, &export)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.raw = append(c.raw, body...)
	for _, resource := range export.ResourceSpans {
		for _, scope := range resource.ScopeSpans {
			c.spans = append(c.spans, scope.Spans...)
		}
	}
}

// ancestry names a span with those that it is within, outermost first.
func (c *collector) ancestry(s span) string {
	parent := slices.IndexFunc(c.spans, func(other span) bool { return other.SpanID == s.ParentSpanID && other.TraceID == s.TraceID })
	if parent < 0 {
		return s.Name
	}
	return c.ancestry(c.spans[parent]) + " > " + s.Name
}

func TestARunIsOneTraceWithoutContent(t *testing.T) {
	t.Parallel()
	var c collector
	server := httptest.NewServer(&c)
	defer server.Close()
	s, u := serveNotes(t), newUser(t).withModel(serveModel(t, script{turns: []string{noteTurn}}))
	u.env = append(u.env, "OTEL_EXPORTER_OTLP_ENDPOINT="+server.URL, "OTEL_EXPORTER_OTLP_PROTOCOL=http/json")
	wantPinnedNote(t, s, u.run(t, s.server.URL, noteGoal))
	server.Close()

	var got []string
	for _, s := range c.spans {
		got = append(got, c.ancestry(s))
	}
	slices.Sort(got)
	want := []string{
		"invoke_agent errand",
		"invoke_agent errand > execute_tool assert",
		"invoke_agent errand > execute_tool click",
		"invoke_agent errand > execute_tool click",
		"invoke_agent errand > execute_tool fill",
		"invoke_agent errand > judge",
		"invoke_agent errand > judge > chat scripted",
		"invoke_agent errand > turn",
		"invoke_agent errand > turn > chat scripted",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the spans are:\n%s", strings.Join(got, "\n"))
	}
	for words, present := range map[string]bool{"gen_ai.usage.input_tokens": true, "errand.time_ms.model": true, "Buy milk": false, "pinned": false} {
		if strings.Contains(string(c.raw), words) != present {
			t.Errorf("want %q in the spans: %t", words, present)
		}
	}
}
