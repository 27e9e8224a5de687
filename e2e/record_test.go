package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/harness/demonstrator"
)

const demonstrations = "testdata/demonstrations/"

// TestDemonstrations has a person do each case's script at both paces. The flow must be the case's task, and must do the same again.
func TestDemonstrations(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(demonstrations + "*.txtar")
	if len(files) == 0 {
		t.Fatalf("found no pages in %s: %v", demonstrations, err)
	}
	for _, file := range files {
		p, err := readPageFile(file)
		check(t, err)
		for _, c := range p.cases {
			for name, pace := range map[string]demonstrator.Pace{"calm": demonstrator.Calm, "hurried": demonstrator.Hurried} {
				t.Run(path.Join(strings.TrimSuffix(filepath.Base(file), ".txtar"), name, c.name), func(t *testing.T) {
					t.Parallel()
					c.demonstrate(t, p, pace)
				})
			}
		}
	}
}

func (c pageCase) demonstrate(t *testing.T, p pageFile, pace demonstrator.Pace) {
	u, s := newUser(t), serveSite(t, p)
	for name, content := range p.local {
		check(t, os.WriteFile(filepath.Join(u.folder, name), content, 0o644))
	}
	r := u.startRecording(t, s.server.URL+c.start, pace, c.flags...)
	r.do(c.person...)
	if c.download != "" {
		r.await("downloaded")
	}
	check(t, r.Leave(t.Context()))
	c.wantDone(t, r.wait(), s)
	if got := u.stepsOfFlow(t); got != c.task {
		t.Fatalf("the flow's steps are\n%s\nwant\n%s", got, c.task)
	}
	for step := range strings.Lines(c.task) {
		if c.flags == nil && !strings.Contains(r.said.String(), strings.TrimSpace(step)) {
			t.Errorf("the terminal never showed the step %s", step)
		}
	}
	// The two paces give one flow, so one repeat proves both.
	if pace == demonstrator.Hurried {
		s.reset(nil)
		c.wantDone(t, u.runFlow(t, "--evidence", "none"), s)
	}
	if u.wantNowhere(t, "canary"); strings.Contains(r.said.String(), "canary") {
		t.Error("the terminal showed the password")
	}
}

func (c pageCase) wantDone(t *testing.T, o outcome, s *site) {
	t.Helper()
	o.wantSuccess(t)
	s.mu.Lock()
	defer s.mu.Unlock()
	wantChanges(t, "saved", s.saved, c.saved)
	if !strings.Contains(o.Answer, c.answer) || c.data != "" && !sameJSON(string(o.Data), c.data) {
		t.Errorf("the answer is %q and the data %s; want %q and %s", o.Answer, o.Data, c.answer, c.data)
	}
	wantDownloads(t, o, strings.Fields(c.download), s.files)
}

func TestCtrlCKeepsADemonstrationAsARun(t *testing.T) {
	t.Parallel()
	p, err := readPageFile(demonstrations + "form.txtar")
	check(t, err)
	u := newUser(t)
	r := u.startRecording(t, serveSite(t, p).server.URL, demonstrator.Calm)
	r.do("click label|Public")
	r.await(`Tick "Public"`)
	r.do("bar ⇄", "bar ⇄", "bar ⇄", "bar ⇄")
	seen, err := r.Screenshot(t.Context())
	if check(t, err); !showsBar(t, seen) {
		t.Error("the person does not see the bar")
	}
	r.do("click #name", "type Apollo")
	check(t, r.interrupt())
	o := r.wait()
	o.wantSuccess(t)
	if got, want := u.stepsOfFlow(t), "Tick \"Public\"\nType \"Apollo\" into \"Name\""; got != want {
		t.Errorf("the flow's steps are\n%s\nwant\n%s", got, want)
	}

	check(t, execute(u.command(t, "export", "last", "--out", "guide/guide.md")))
	guide, err := os.ReadFile(filepath.Join(u.folder, "guide", "guide.md"))
	if check(t, err); !bytes.Contains(guide, []byte("**Apollo**")) || bytes.Count(guide, []byte("![")) < 2 {
		t.Errorf("the guide lacks a step or a picture:\n%s", guide)
	}
	pictures, _ := filepath.Glob(filepath.Join(u.folder, "home", "runs", "*", "*.png"))
	if len(pictures) == 0 || o.Dataset == "" {
		t.Errorf("the run has %d screenshots, and the dataset %q", len(pictures), o.Dataset)
	}
	for _, name := range pictures {
		if picture, _ := os.ReadFile(name); showsBar(t, picture) {
			t.Errorf("%s shows the bar", name)
		}
	}
}

// showsBar looks for a long run of the bar's colour.
func showsBar(t *testing.T, screenshot []byte) bool {
	picture, err := png.Decode(bytes.NewReader(screenshot))
	check(t, err)
	for y := range picture.Bounds().Dy() {
		for x, run := 0, 0; x < picture.Bounds().Dx(); x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 != 0x1c || g>>8 != 0x1d || b>>8 != 0x22 {
				run = 0
			} else if run++; run > 200 {
				return true
			}
		}
	}
	return false
}

func TestARecordingReplacesNothingInVain(t *testing.T) {
	t.Parallel()
	p, err := readPageFile(demonstrations + "form.txtar")
	check(t, err)
	u, address := newUser(t), serveSite(t, p).server.URL
	file := filepath.Join(u.folder, "flow.yaml")
	wantKept := func(content string) {
		if kept, _ := os.ReadFile(file); string(kept) != content {
			t.Errorf("the file now holds %q; want %q", kept, content)
		}
	}

	check(t, os.WriteFile(file, []byte("my notes"), 0o644))
	if said, _ := u.command(t, "record", address, "--out", "flow.yaml").CombinedOutput(); !bytes.Contains(said, []byte("is no flow")) {
		t.Errorf("errand said %q of a file that is no flow", said)
	}
	wantKept("my notes")

	const earlier = "version: 1\ntask: Click Create\n"
	check(t, os.WriteFile(file, []byte(earlier), 0o644))
	r := u.startRecording(t, address, demonstrator.Hurried)
	r.do("click h1")
	check(t, r.Leave(t.Context()))
	r.wait().wantFailure(t, "no step was recorded")
	wantKept(earlier)
}

// recording is "errand record" under way, with the person who works in its tab.
type recording struct {
	*demonstrator.Person
	t         *testing.T
	folder    string
	lines     *bufio.Scanner
	said      strings.Builder
	interrupt func() error
	wait      func() outcome
}

func (u user) startRecording(t *testing.T, address string, pace demonstrator.Pace, flags ...string) *recording {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), hangLimit)
	t.Cleanup(cancel)
	profile, err := os.MkdirTemp(scratch, "profile")
	check(t, err)
	browser, err := demonstrator.Start(ctx, u.browser, profile)
	check(t, err)
	t.Cleanup(browser.Close)

	var stdout bytes.Buffer
	cmd := u.command(t, append([]string{"record", address, "--out", "flow.yaml", "--json"}, flags...)...)
	cmd.Env, cmd.Stdout = append(cmd.Env, "ERRAND_CDP_URL="+browser.URL), &stdout
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	r := &recording{t: t, interrupt: func() error { return cmd.Process.Signal(os.Interrupt) }}
	t.Cleanup(func() { t.Log(&r.said) })
	r.lines = bufio.NewScanner(io.TeeReader(stderr, &r.said))
	r.wait = func() (o outcome) {
		_, _ = io.Copy(&r.said, stderr)
		ended := cmd.Wait()
		if err := json.Unmarshal(stdout.Bytes(), &o); err != nil {
			t.Fatalf("errand ended (%v) without one JSON object on stdout (%v): %q", ended, err, &stdout)
		}
		o.exitStatus = cmd.ProcessState.ExitCode()
		return o
	}
	r.await("Do the task")
	r.Person, err = demonstrator.Sit(ctx, browser, pace)
	check(t, err)
	r.folder = u.folder
	return r
}

func (r *recording) await(text string) {
	r.t.Helper()
	for !strings.Contains(r.said.String(), text) {
		if !r.lines.Scan() {
			r.t.Fatalf("errand never said %q", text)
		}
	}
}

func (r *recording) do(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		if name, uploads := strings.CutPrefix(line, "upload "); uploads {
			line = "upload " + filepath.Join(r.folder, name)
		}
		check(r.t, r.Do(r.t.Context(), line))
	}
}

// stepsOfFlow returns them without their numbers.
func (u user) stepsOfFlow(t *testing.T) string {
	text, err := os.ReadFile(filepath.Join(u.folder, "flow.yaml"))
	check(t, err)
	f, err := flow.Parse(string(text))
	check(t, err)
	steps := strings.Split(strings.TrimSpace(f.Task), "\n")
	for i := range steps {
		steps[i] = strings.TrimPrefix(steps[i], fmt.Sprintf("%d. ", i+1))
	}
	return strings.Join(steps, "\n")
}

func (u user) runFlow(t *testing.T, flags ...string) (o outcome) {
	var stderr bytes.Buffer
	cmd := u.command(t, slices.Concat([]string{"flow", "run", "flow.yaml", "--json"}, flags)...)
	cmd.Stderr = &stderr
	stdout, _ := cmd.Output()
	t.Log(&stderr)
	check(t, json.Unmarshal(stdout, &o))
	o.exitStatus = cmd.ProcessState.ExitCode()
	return o
}
