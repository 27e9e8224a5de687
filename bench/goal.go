//go:build linux

package main

import (
	"context"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	goal       = "Get my details saved as those of Ada Lovelace from Bergen, who wants the newsletter"
	goalChange = "Ada|Lovelace||||Bergen||Austria|on"
)

func goalActions() []action {
	return slices.DeleteFunc(formActions(), func(a action) bool {
		return !slices.Contains([]string{"First name", "Last name", "City", "Newsletter", "Save"}, a.name)
	})
}

func installBrowserUse(ctx context.Context, b *bench) error {
	if !slices.ContainsFunc(b.tools, func(t tool) bool { return strings.HasPrefix(t.name, browserUseName) }) {
		return nil
	}
	pins := peerFile("requirements.txt")
	folder, err := cached("python", pins, func(folder string) error {
		list := filepath.Join(folder, "requirements.txt")
		err := os.WriteFile(list, pins, 0o644)
		for _, args := range [][]string{
			{"python3", "-m", "venv", folder},
			{filepath.Join(folder, "bin", "python"), "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "-r", list},
		} {
			if err == nil {
				_, err = output(ctx, exec.CommandContext(ctx, args[0], args[1:]...))
			}
		}
		return err
	})
	b.python = filepath.Join(folder, "bin", "python")
	return errors.Join(err, os.WriteFile(filepath.Join(b.folder, "goal.py"), peerFile("goal.py"), 0o600))
}

// pursuing runs an agent's whole process on the goal, with a model that gives so many actions in a reply.
func pursuing(id string, actionsInReply int) func(context.Context, *turn) error {
	return func(ctx context.Context, t *turn) error {
		v, m := t.site.visit("form", false), &model{turns: slices.Collect(slices.Chunk(goalActions(), actionsInReply))}
		server := httptest.NewServer(m)
		defer server.Close()
		pursue, err := t.agent(ctx, server.URL+"/v1", v.url)
		if err != nil {
			return err
		}
		pause(ctx, breather)
		began := time.Now()
		_, err = pursue()
		took := time.Since(began)
		server.Close()
		prompts := strings.Join(m.prompts, "\n")
		if err = errors.Join(err, os.WriteFile(filepath.Join(t.folder, t.name, id+".txt"), []byte(prompts), 0o600)); err != nil {
			return err
		}
		if err := errors.Join(v.received(ctx, goalChange, delivery), shows(prompts, formSaved)); err != nil {
			return err
		}
		tokens, err := t.tokens(ctx, prompts)
		if err != nil {
			return err
		}
		t.record(id, milliseconds(took-m.spent))
		t.record(id+"-working", milliseconds(m.working))
		t.record(id+"-calls", float64(len(m.prompts)))
		t.record(id+"-tokens", tokens)
		t.record(id+"-pictures", float64(m.pictures))
		return nil
	}
}

// agent prepares the process that pursues the goal.
func (t *turn) agent(ctx context.Context, modelURL, pageURL string) (func() (string, error), error) {
	if t.isErrand() {
		// In a new home it remembers nothing. Its database is made off the clock.
		home, err := os.MkdirTemp(t.folder, "home")
		env := []string{"ERRAND_HOME=" + home, "ERRAND_MODEL=openai:scripted", "OPENAI_BASE_URL=" + modelURL}
		if err == nil {
			_, err = t.runErrand(ctx, t.tool, env, "runs")
		}
		return func() (string, error) { return t.runErrand(ctx, t.tool, env, runArguments(pageURL, goal)...) }, err
	}
	w, err := t.workplace(t.tool, "ANONYMIZED_TELEMETRY=false", "BROWSER_USE_CLOUD_SYNC=false", "BROWSER_USE_VERSION_CHECK=false")
	manner := "default"
	if t.name == browserUseTunedName {
		manner = "tuned"
	}
	return func() (string, error) {
		return output(ctx, w.command(ctx, t.python, filepath.Join(t.folder, "goal.py"), t.browser, viewport, modelURL, pageURL, goal, manner))
	}, err
}
