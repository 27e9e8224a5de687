package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/hint"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

func acted(action journal.Action, passed bool) journal.Event {
	return journal.Event{Kind: journal.ActionFinished, Step: 1, Action: &action, Verdict: &journal.Verdict{Success: passed}}
}

func clicked(name string) journal.Event {
	return acted(journal.Action{Verb: step.Click, Element: 42, Target: fmt.Sprintf("button %q", name)}, true)
}

// exampleRun stores a run that succeeded, unless its events say otherwise, and offers it as an example.
func exampleRun(t *testing.T, c *Client, host, task string, events ...journal.Event) string {
	t.Helper()
	record, err := c.beginRecord(t.Context(), nil, new(journal.Redactor), func(journal.Event) {})
	if err != nil {
		t.Fatal(err)
	}
	defer record.writer.Close()
	start := []journal.Event{{Kind: journal.Started, Task: &journal.Task{Query: task, Steps: []string{task}}}, {Kind: journal.Finished, Status: journal.Succeeded}}
	for _, event := range slices.Concat(start, events) {
		if err := record.Add(event); err != nil {
			t.Fatal(err)
		}
	}
	if err := c.keepExample(t.Context(), record.writer.ID, host, record.events()); err != nil {
		t.Fatal(err)
	}
	return record.writer.ID
}

func expectHints(t *testing.T, c *Client, host, goal string, tasks ...string) {
	t.Helper()
	var got []string
	for _, outline := range c.hintsFor(t.Context(), host, goal) {
		title, _, _ := strings.Cut(outline, "\n")
		got = append(got, strings.TrimPrefix(title, "Task on "))
	}
	if !slices.Equal(got, tasks) {
		t.Errorf("%q got the hints %q, want %q", goal, got, tasks)
	}
}

func TestAHintHoldsOnlyWhatLasts(t *testing.T) {
	c := newClient(t, config.Settings{})
	exampleRun(t, c, "shop.test", "What does\nthe kettle cost?", clicked("Shop"),
		acted(journal.Action{Verb: step.Click, Target: `link "Wrong"`}, false),
		acted(journal.Action{Verb: step.Fill, Target: `searchbox "Search"`, Value: "steel kettle", At: &journal.Point{X: 1}}, true),
		acted(journal.Action{Verb: step.Press, Value: "Enter"}, true),
		acted(journal.Action{Verb: step.Read, Target: `text "$25"`, Value: "$25"}, true),
		journal.Event{Kind: journal.Answered, Text: "$25"})
	const want = "Task on shop.test: What does the kettle cost?\n- click button \"Shop\"\n- fill searchbox \"Search\"\n- press Enter"
	if got := c.hintsFor(t.Context(), "shop.test", "Find the cost of a toaster"); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestALongRunKeepsItsStartAndEnd(t *testing.T) {
	c := newClient(t, config.Settings{})
	var events []journal.Event
	for i := range 60 {
		events = append(events, clicked(fmt.Sprint("Étape ", i)))
	}
	exampleRun(t, c, "a.test", strings.Repeat("Finish the wizard. ", 50), events...)
	got := strings.Join(c.hintsFor(t.Context(), "a.test", "wizard"), "")
	if utf8.RuneCountInString(got) > 600 || !strings.Contains(got, `"Étape 0"`) || !strings.HasSuffix(got, `"Étape 59"`) {
		t.Errorf("got %s", got)
	}
}

func TestOnlyGoodRunsAreOffered(t *testing.T) {
	c := newClient(t, config.Settings{})
	judged := func(score int) journal.Event {
		return journal.Event{Kind: journal.Judged, Judgement: &journal.Judgement{Score: score, By: "openai:judge"}}
	}
	exampleRun(t, c, "a.test", "Close issue one", clicked("1"), journal.Event{Kind: journal.Finished, Status: journal.Failed})
	exampleRun(t, c, "a.test", "Close issue two", clicked("2"), journal.Event{Kind: journal.Rehearsed})
	exampleRun(t, c, "a.test", "Close issue three", clicked("3"), judged(7))
	id := exampleRun(t, c, "a.test", "Close issue four", clicked("4"), judged(8))
	expectHints(t, c, "a.test", "Close the issue", "a.test: Close issue four")

	if _, err := c.store.Remove(t.Context(), id); err != nil {
		t.Fatal(err)
	}
	exampleRun(t, c, "a.test", "Water the plants", clicked("Water"))
	if matches, err := c.store.SearchExamples(t.Context(), "a.test", "Close the issue"); matches != nil || err != nil {
		t.Errorf("a removed run left %v, %v", matches, err)
	}
}

func TestHintsByFullText(t *testing.T) {
	c := newClient(t, config.Settings{})
	exampleRun(t, c, "b.test", "Create an issue with a label", clicked("Add"))
	exampleRun(t, c, "b.test", "Print the address label of the parcel for Ann", clicked("Print"))
	exampleRun(t, c, "a.test", "Create an issue titled Crash", clicked("New issue"))
	exampleRun(t, c, "a.test", "Create an issue titled Typo", clicked("New issue"))
	exampleRun(t, c, "a.test", "Go to http://a.test/issues and create a project titled Atlas", clicked("New project"))
	exampleRun(t, c, "a.test", "Label the oldest issues", clicked("Old way"))
	exampleRun(t, c, "a.test", "Label the oldest issues", clicked("Labels"))
	const goal = "Create an issue titled Slow start with the label bug"
	expectHints(t, c, "a.test", goal, "a.test: Label the oldest issues", "a.test: Create an issue titled Typo", "b.test: Create an issue with a label")
	exampleRun(t, c, "a.test", "Close the issue about fonts", clicked("Close"))
	if got := c.hintsFor(t.Context(), "a.test", goal); len(got) != 3 || strings.Contains(fmt.Sprint(got), "b.test") || strings.Contains(fmt.Sprint(got), "Old way") {
		t.Errorf("got %q", got)
	}
	expectHints(t, c, "a.test", "Create a new user named Bo")
	expectHints(t, c, "a.test", `" * ( -- `)
	expectHints(t, c, "a.test", `NEAR("atlas*" OR ^c++:`, "a.test: Go to http://a.test/issues and create a project titled Atlas")
}

// topics embeds a text by the topic that it mentions. As with many models, even unrelated texts score high.
type topics struct {
	name     string
	padding  int
	hangs    bool
	requests [][]string
}

func (e *topics) Model() string { return e.name }

func (e *topics) Embed(ctx context.Context, texts []string) (vectors [][]float32, _ error) {
	e.requests = append(e.requests, texts)
	if _, bounded := ctx.Deadline(); e.hangs && bounded {
		return nil, context.DeadlineExceeded
	}
	for _, text := range texts {
		vector := append([]float32{2, 0, 0}, make([]float32, e.padding)...)
		if strings.Contains(text, "issue") || strings.Contains(text, "ticket") {
			vector[1] = 1
		} else {
			vector[2] = 1
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func (e *topics) lastExamples() int {
	return len(e.requests[len(e.requests)-1]) - 1 - len(hint.Baselines)
}

func TestHintsByMeaning(t *testing.T) {
	c, embedder := newClient(t, config.Settings{}), &topics{name: "one"}
	c.embedder = embedder
	expectHints(t, c, "a.test", "File a ticket")
	exampleRun(t, c, "a.test", "Report an issue", clicked("New issue"))
	exampleRun(t, c, "a.test", "Water the plants", clicked("Water"))
	if embedder.requests != nil {
		t.Errorf("with no examples, or to keep one, it asked for %q", embedder.requests)
	}
	for i, step := range []struct {
		change   func()
		embedded int
	}{{func() {}, 2}, {func() {}, 0}, {func() { embedder.name = "two" }, 2}} {
		step.change()
		expectHints(t, c, "a.test", "File a ticket", "a.test: Report an issue")
		if len(embedder.requests) != i+1 || embedder.lastExamples() != step.embedded {
			t.Errorf("it asked for %q", embedder.requests)
		}
	}

	embedder.padding = 1
	expectHints(t, c, "a.test", "File a ticket")
	expectHints(t, c, "a.test", "File a ticket", "a.test: Report an issue")

	exampleRun(t, c, "a.test", "Upload a file", clicked("Upload"))
	exampleRun(t, c, "a.test", "File an issue about the sticky printer", clicked("Report"))
	if got := c.hintsFor(t.Context(), "a.test", "File a ticket"); len(got) != 3 || !strings.Contains(got[0], "printer") {
		t.Errorf("what both searches find is not first in %q", got)
	}

	embedder.hangs = true
	expectHints(t, c, "a.test", "Upload a ticket", "a.test: Upload a file")
}

func TestABacklogIsEmbeddedOverSeveralGoals(t *testing.T) {
	c, embedder := newClient(t, config.Settings{}), &topics{}
	c.embedder = embedder
	for i := range llm.MostTexts {
		exampleRun(t, c, "a.test", fmt.Sprint("Close issue ", i), clicked("Close"))
	}
	for range 2 {
		expectHints(t, c, "a.test", "File a ticket", fmt.Sprint("a.test: Close issue ", llm.MostTexts-1))
	}
	if len(embedder.requests[0]) != llm.MostTexts || embedder.lastExamples() != 1+len(hint.Baselines) {
		t.Errorf("it asked for %q", embedder.requests)
	}
}
