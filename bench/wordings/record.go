package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/errand/errand/internal/browser/chromium"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/harness/demonstrator"
)

// effect is what a demonstration or its repeat came to.
type effect struct {
	result journal.Result
	// changes are the lines that the app's state gained and lost.
	changes []string
	path    string
}

// scoreDemonstrations records an app's demonstrations, and then repeats their flows on a fresh copy of its data.
func scoreDemonstrations(ctx context.Context, a app, o options) (verdicts tally, err error) {
	archive, err := a.tasks("demonstrations.txt")
	if err != nil || len(archive.Files) == 0 {
		return nil, err
	}
	sections := slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
		return o.only != "" && !slices.Contains(strings.Split(o.only+",sign-in", ","), f.Name)
	})
	r := recorder{home: filepath.Join(a.cache, "recorded")}
	if r.errand, err = filepath.Abs(o.errand); err != nil {
		return nil, err
	}
	if err := cmp.Or(os.RemoveAll(r.home), os.MkdirAll(r.home, 0o700)); err != nil {
		return nil, err
	}
	shown, err := r.demonstrate(ctx, a, sections)
	if err != nil {
		return nil, err
	}
	repeated, err := effectsOf(ctx, a, sections, func(s *server, section txtar.File) (journal.Result, error) {
		return resultOf(r.command(ctx, "flow", "run", section.Name+".yaml", "--url", s.url, "--timeout", "3m", "--evidence", "none").Output())
	})
	for i, again := range repeated {
		if shown[i].result.Status == journal.Skipped {
			continue
		}
		v := shown[i].judge(again)
		if sections[i].Name != "sign-in" {
			verdicts = append(verdicts, v)
		}
		if o.verbose || v != right {
			fmt.Printf("%s %s/%s\n", v, a.name, sections[i].Name)
			for _, step := range shown[i].result.Steps {
				fmt.Println("   ", step.Text)
			}
		}
		if v != right {
			fmt.Printf("  shown:    %s\n  repeated: %s\n", shown[i], again)
		}
	}
	return verdicts, err
}

func (e effect) String() string {
	return fmt.Sprintf("%s at %s with %q %s", e.result.Status, e.path, e.changes, *cmp.Or(e.result.Error, new("")))
}

func (e effect) judge(again effect) verdict {
	succeeded := again.result.Status == journal.Succeeded
	// What changes nothing is judged by where it ends.
	same := slices.Equal(again.changes, e.changes) && (e.changes != nil || again.path == e.path) &&
		*cmp.Or(again.result.Answer, new("")) == *cmp.Or(e.result.Answer, new("")) && bytes.Equal(again.result.Data, e.result.Data)
	switch {
	case succeeded && same && e.result.Status == journal.Succeeded:
		return right
	case succeeded && !same, slices.ContainsFunc(again.changes, func(line string) bool { return !slices.Contains(e.changes, line) }):
		return wrong
	}
	return declined
}

// effectsOf does something for each section, on one fresh copy of the app's data.
func effectsOf(ctx context.Context, a app, sections []txtar.File, do func(*server, txtar.File) (journal.Result, error)) (effects []effect, err error) {
	s, err := a.start(ctx)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	before, err := s.state(ctx)
	for i := 0; i < len(sections) && err == nil; i++ {
		var e effect
		var after string
		if e.result, err = do(s, sections[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", sections[i].Name, err)
		}
		after, err = s.state(ctx)
		for sign, lines := range map[string][]string{"+": linesOnlyIn(after, before), "-": linesOnlyIn(before, after)} {
			for _, line := range lines {
				e.changes = append(e.changes, sign+line)
			}
		}
		slices.Sort(e.changes)
		e.path = strings.TrimPrefix(e.result.FinalURL, s.url)
		before, effects = after, append(effects, e)
	}
	return effects, err
}

// recorder runs errand in a home of its own.
type recorder struct{ errand, home string }

func (r recorder) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.errand, append(args, "--json")...)
	cmd.Dir, cmd.Env = r.home, append(os.Environ(), "ERRAND_HOME="+r.home, "ERRAND_MODEL=none")
	return cmd
}

func resultOf(out []byte, failure error) (result journal.Result, err error) {
	if err := json.Unmarshal(out, &result); err != nil {
		return result, fmt.Errorf("errand gave no result: %w", errors.Join(failure, err))
	}
	return result, nil
}

// demonstrate has a person do each section while errand records.
func (r recorder) demonstrate(ctx context.Context, a app, sections []txtar.File) ([]effect, error) {
	path, err := exec.LookPath(os.Getenv("ERRAND_BROWSER"))
	if err != nil {
		if path, err = chromium.Find(false); err != nil {
			return nil, err
		}
	}
	browser, err := demonstrator.Start(ctx, path, filepath.Join(r.home, "profile"))
	if err != nil {
		return nil, err
	}
	defer browser.Close()
	return effectsOf(ctx, a, sections, func(s *server, section txtar.File) (journal.Result, error) {
		t, pace := parseTask(section.Data), demonstrator.Calm
		if t.get("pace") == "hurried" {
			pace = demonstrator.Hurried
		}
		var out bytes.Buffer
		cmd := r.command(ctx, "record", s.url+t.get("start"), "--out", section.Name+".yaml")
		cmd.Env, cmd.Stdout = append(cmd.Env, "ERRAND_CDP_URL="+browser.URL), &out
		said, err := cmd.StderrPipe()
		if err = cmp.Or(err, cmd.Start()); err != nil {
			return journal.Result{}, err
		}
		_, _ = bufio.NewReader(said).ReadString('\n') // its first line says that the page is open
		go func() { _, _ = io.Copy(io.Discard, said) }()
		played := play(ctx, browser, pace, t["person"], filepath.Join(r.home, section.Name+".png"))
		_ = cmd.Process.Signal(os.Interrupt) // it may have ended by itself
		ended := cmd.Wait()
		result, err := resultOf(out.Bytes(), ended)
		if played != nil {
			fmt.Printf("not counted: %s/%s: %v\n", a.name, section.Name, played)
			result.Status = journal.Skipped
		}
		return result, err
	})
}

// play keeps a picture of the page on which a script could not go on.
func play(ctx context.Context, browser *demonstrator.Browser, pace demonstrator.Pace, script []string, picture string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	person, err := demonstrator.Sit(ctx, browser, pace)
	for i := 0; i < len(script) && err == nil; i++ {
		if err = person.Do(ctx, script[i]); err != nil {
			seen, _ := person.Screenshot(ctx)
			err = errors.Join(fmt.Errorf("%w; see %s", err, picture), os.WriteFile(picture, seen, 0o600))
		}
	}
	return err
}
