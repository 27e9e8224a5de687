package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/errand/errand/internal/core/journal"
)

// wholeTask is a section of tasks.txt: the values of each of its fields.
type wholeTask map[string][]string

func (t wholeTask) get(field string) string { return strings.Join(t[field], "\n") }

func parseTask(section []byte) wholeTask {
	t := wholeTask{}
	for line := range strings.Lines(string(section)) {
		if field, value, found := strings.Cut(strings.TrimRight(line, "\n"), ": "); found {
			t[field] = append(t[field], value)
		}
	}
	return t
}

func scoreFile(name string) func(context.Context, app, options) (tally, error) {
	return func(ctx context.Context, a app, o options) (tally, error) {
		archive, err := a.tasks(name)
		if err != nil || len(archive.Files) == 0 {
			return nil, err
		}
		return scoreTasks(ctx, a, archive, o)
	}
}

// tasks reads a file of tasks. An app without that file has none.
func (a app) tasks(name string) (*txtar.Archive, error) {
	archive, err := txtar.ParseFile(filepath.Join(a.folder, name))
	if errors.Is(err, fs.ErrNotExist) && exists(a.folder) {
		return &txtar.Archive{}, nil
	}
	return archive, err
}

func scoreTasks(ctx context.Context, a app, archive *txtar.Archive, o options) (verdicts tally, err error) {
	s, err := a.startWith(ctx, string(archive.Comment))
	if err != nil {
		return nil, err
	}
	defer s.stop()
	home := filepath.Join(a.cache, "home")
	if err := os.RemoveAll(home); err != nil {
		return nil, err
	}
	if err := os.Mkdir(home, 0o700); err != nil {
		return nil, err
	}
	before, err := s.state(ctx)
	if err != nil {
		return nil, err
	}
	for _, section := range archive.Files {
		if o.only != "" && !slices.Contains(strings.Split(o.only+",sign-in", ","), section.Name) {
			continue
		}
		t := parseTask(section.Data)
		result, err := runTask(ctx, o.errand, home, s.url+t.get("start"), t.get("task"))
		if err != nil {
			return nil, err
		}
		after, err := s.state(ctx)
		if err != nil {
			return nil, err
		}
		v, why := t.judge(result, linesOnlyIn(after, before), linesOnlyIn(before, after))
		if v == right && t["rows"] != nil {
			if v, why, err = s.judgeRows(ctx, t.get("rows"), result.Data); err != nil {
				return nil, err
			}
		}
		if before = after; section.Name != "sign-in" {
			verdicts = append(verdicts, v)
		}
		if v != right && (o.verbose || section.Name == "sign-in") {
			fmt.Printf("%s %s/%s: %s\n    %s\n", v, a.name, section.Name, t.get("task"), why)
		}
	}
	return verdicts, nil
}

func runTask(ctx context.Context, errand, home, start, text string) (result journal.Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Minute)
	defer cancel()
	if errand, err = filepath.Abs(errand); err != nil {
		return result, err
	}
	cmd := exec.CommandContext(ctx, errand, "run", "--json", "--timeout", "3m", "--url", start, "--", text)
	// With a key, a model would do what the rules cannot.
	cmd.Dir, cmd.Env = home, append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.Contains(v, "_API_KEY=") }), "ERRAND_HOME="+home)
	out, failure := cmd.Output()
	if err := json.Unmarshal(out, &result); err != nil {
		return result, fmt.Errorf("running %q gave no result: %w", text, failure)
	}
	return result, nil
}

func linesOnlyIn(these, those string) []string {
	lines := strings.Split(these, "\n")
	for other := range strings.SplitSeq(those, "\n") {
		if at := slices.Index(lines, other); at >= 0 {
			lines = slices.Delete(lines, at, at+1)
		}
	}
	return lines
}

func (t wholeTask) judge(result journal.Result, added, removed []string) (verdict, string) {
	var lacking, stray []string
	for field, lines := range map[string][]string{"adds": added, "removes": removed} {
		for _, pattern := range t[field] {
			if at := slices.IndexFunc(lines, regexp.MustCompile(pattern).MatchString); at >= 0 {
				lines = slices.Delete(lines, at, at+1)
			} else {
				lacking = append(lacking, field+" "+pattern)
			}
		}
		for _, line := range lines {
			stray = append(stray, field+" "+line)
		}
	}
	var answer, failure string
	if result.Answer != nil {
		answer = *result.Answer
	}
	if result.Error != nil {
		failure = *result.Error
	}
	for field, text := range map[string]string{"answer": answer, "url": result.FinalURL} {
		if !regexp.MustCompile(t.get(field)).MatchString(text) {
			lacking = append(lacking, fmt.Sprintf("%s %s (it is %q)", field, t.get(field), text))
		}
	}
	succeeded, impossible := result.Status == journal.Succeeded, t.get("fails") == "true"
	switch {
	case stray != nil:
		return wrong, fmt.Sprintf("the run %s, and %q %s", result.Status, stray, failure)
	case succeeded && (impossible || lacking != nil):
		return wrong, fmt.Sprintf("the run succeeded, and lacks %q", lacking)
	case !succeeded && !impossible:
		return declined, failure
	}
	return right, ""
}
