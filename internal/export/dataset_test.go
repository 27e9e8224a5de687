package export

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// observed has a screenshot that can be told from others by its width.
func observed(width int) journal.Event {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, 60)))
	return journal.Event{Kind: journal.Observed, Screenshot: encoded.Bytes(), Width: float64(width),
		Marks: []page.Mark{{Number: 42, Box: page.Box{X: 20, Y: 20, Width: 30, Height: 20}}}}
}

// sampleJournal has one step for each action. The page is 100 wide at first, and 10 wider after each action.
func sampleJournal(status journal.Status, actions ...journal.Action) []journal.Event {
	task := &journal.Task{Query: "Create a project in Linear", Steps: []string{"Create a project."}, App: "Linear", Type: "create project"}
	events := []journal.Event{{Kind: journal.Started, Task: task}, observed(100)}
	for i, action := range actions {
		events = append(events,
			journal.Event{Kind: journal.StepStarted, Step: i + 1, Snapshot: &page.Snapshot{Title: "Projects"}},
			journal.Event{Kind: journal.ActionStarted, Step: i + 1, Action: &action},
			journal.Event{Kind: journal.ActionFinished, Step: i + 1, Action: &action, Verdict: &journal.Verdict{Success: true}},
			observed(110+10*i))
	}
	return append(events, observed(300), journal.Event{Kind: journal.Finished, Status: status})
}

var (
	click = journal.Action{Verb: step.Click, Element: 42, Reason: "Open the form"}
	press = journal.Action{Verb: step.Press, Value: "Enter"}
)

func export(t *testing.T, root string, events []journal.Event) string {
	t.Helper()
	folder, err := Dataset(root, "run-1", events)
	must(t, err)
	return folder
}

func names(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func readMetadata(t *testing.T, folder string) (m metadata) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, metadataFile))
	must(t, err)
	must(t, json.Unmarshal(content, &m))
	return m
}

func TestDatasetHasTheContractsFiles(t *testing.T) {
	root := t.TempDir()
	folder := export(t, root, sampleJournal(journal.Succeeded, click, press))
	if folder != filepath.Join(root, "linear", "create_project") {
		t.Errorf("written to %s", folder)
	}
	widths := map[string]int{
		"step_01_initial_initial_page_state.png":              100,
		"step_01_labeled.png":                                 100,
		"step_02_click_after_click_on_element_#42.png":        110,
		"step_02_labeled.png":                                 110,
		"step_03_press_after_press.png":                       120,
		"step_01_final_final_state_after_task_completion.png": 300,
	}
	want := []string{"accessibility_step1.json", "accessibility_step2.json", "guide.html", "metadata.json"}
	for name, width := range widths {
		want = append(want, name)
		content, _ := os.ReadFile(filepath.Join(folder, name))
		if config, err := png.DecodeConfig(bytes.NewReader(content)); config.Width != width {
			t.Errorf("%s is %d wide, want %d: %v", name, config.Width, width, err)
		}
	}
	if slices.Sort(want); !slices.Equal(names(folder), want) {
		t.Errorf("wrote %q", names(folder))
	}
	content, _ := os.ReadFile(filepath.Join(folder, metadataFile))
	for _, field := range []string{
		`"app": "Linear"`, `"task_type": "create project"`, `"description": "Create a project"`, `"query": "Create a project in Linear"`,
		`"success": true`, `"error": null`, `"start_time"`, `"end_time"`, `"total_steps": 2`, `"step_number": 2`, `"action": "click"`,
		`"element_id": 42`, `"element_id": null`, `"description": "Open the form"`, `"screenshot_path": "step_03_press_after_press.png"`,
		`"timestamp"`, `"guide": "guide.html"`, `"screenshots": [`, `"metadata_version": "1.0"`, `"generated_at"`,
	} {
		if !bytes.Contains(content, []byte(field)) {
			t.Errorf("metadata.json lacks %s", field)
		}
	}
}

func TestKilledRunGoesBesideTheSuccessfulOne(t *testing.T) {
	root := t.TempDir()
	good := export(t, root, sampleJournal(journal.Succeeded, click))
	events := sampleJournal(journal.Succeeded, click)[:4]
	bad := export(t, root, append(events, journal.CutOff(events, "killed")))
	m := readMetadata(t, bad)
	if bad != good+"_failed" || m.Execution.Success || m.Execution.Error == nil || m.Steps[0].Success || m.Steps[0].Screenshot != nil {
		t.Errorf("%s has %+v", bad, m)
	}
	if !readMetadata(t, good).Execution.Success {
		t.Error("the successful run was replaced")
	}
}

func TestSwapKeepsOnlyOtherPeoplesFiles(t *testing.T) {
	for _, killedMidway := range []bool{false, true} {
		root := t.TempDir()
		folder := export(t, root, sampleJournal(journal.Succeeded, click, press))
		must(t, os.Mkdir(filepath.Join(folder, "edits"), 0o755))
		theirs := []string{"notes.txt", "step_09_labeled.png", "edits/a.png"}
		for _, name := range theirs {
			must(t, os.WriteFile(filepath.Join(folder, name), []byte("mine"), 0o644))
		}
		if killedMidway {
			must(t, os.Rename(folder, filepath.Join(root, "linear", ".create_project.errand-old")))
			must(t, os.Mkdir(filepath.Join(root, "linear", ".create_project.errand-new"), 0o755))
		}
		export(t, root, sampleJournal(journal.Succeeded, click))
		for _, name := range theirs {
			if content, _ := os.ReadFile(filepath.Join(folder, name)); string(content) != "mine" {
				t.Errorf("%s is lost", name)
			}
		}
		if slices.Contains(names(folder), "step_03_press_after_press.png") || len(names(filepath.Dir(folder))) != 1 {
			t.Errorf("left %q beside %q", names(folder), names(filepath.Dir(folder)))
		}
	}
}

func TestSwapNeverOverwritesOtherPeoplesFiles(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "linear", "create_project", metadataFile)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(`{"screenshots": []}`), 0o644))
	_, err := Dataset(root, "run-1", sampleJournal(journal.Succeeded, click))
	if content, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "not written by errand") || string(content) != `{"screenshots": []}` {
		t.Errorf("got %v, and the file holds %q", err, content)
	}
}

func TestExportsAtOnceLeaveOneWholeRun(t *testing.T) {
	root := t.TempDir()
	var group sync.WaitGroup
	for count := range 6 {
		group.Go(func() {
			if _, err := Dataset(root, "run", sampleJournal(journal.Succeeded, slices.Repeat([]journal.Action{click}, count)...)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	folder := filepath.Join(root, "linear", "create_project")
	if m := readMetadata(t, folder); len(names(folder)) != len(m.Screenshots)+len(m.Snapshots)+2 {
		t.Errorf("the folder holds %q", names(folder))
	}
}

func FuzzFolderName(f *testing.F) {
	for _, words := range []string{"", "..", "../../etc", `C:\x`, "CON", "créer un projet", strings.Repeat("𠀀", 300)} {
		f.Add(words)
	}
	f.Fuzz(func(t *testing.T, words string) {
		name := folderName(words, "task")
		if !filepath.IsLocal(name) || strings.ContainsAny(name, `./\: `) || len(name) > 220 || name == "con" {
			t.Errorf("%q became %q", words, name)
		}
	})
}
