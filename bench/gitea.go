//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/errand/errand/internal/harness/giteaserver"
)

const (
	giteaSignIn = "Type '" + giteaserver.User + "' into Username or Email Address, type '" + giteaserver.Password + "' into Password, then click the Sign In button."
	giteaRepo   = "/ada/storefront"
	issueTitle  = "Crash on save"
	giteaTask   = "Step1: Click New Issue. Step2: Type '" + issueTitle + "' into the title. Step3: Choose bug from Labels. Step4: Click Create Issue."
)

// repeating files an issue that errand has filed before: from its memory, or by the test that it exported.
type repeating struct {
	// gitea is the server's address.
	gitea string
	// script has the exported test and the sign-in.
	script workplace
}

func (r *repeating) prepare(ctx context.Context, b *bench) (err error) {
	builds := slices.DeleteFunc(slices.Clone(b.tools), func(t tool) bool { return !t.isErrand() })
	if len(builds) == 0 {
		return errors.New("errand exports the script; add it to -tools")
	}
	w, err := b.workplace(tool{name: "gitea"})
	if err != nil {
		return err
	}
	// It ends with the context.
	if r.gitea, _, err = giteaserver.Start(ctx, w.folder); err != nil {
		return err
	}
	for _, build := range builds {
		if _, err := b.runErrand(ctx, build, nil, runArguments(r.gitea+"/user/login", giteaSignIn)...); err != nil {
			return err
		}
		if _, err := r.byErrand(ctx, b, build); err != nil {
			return err
		}
	}
	return r.export(ctx, b, builds[0])
}

func (r *repeating) export(ctx context.Context, b *bench, build tool) (err error) {
	if r.script, err = b.workplace(tool{name: playwrightName}); err != nil {
		return err
	}
	spec, state := r.script.path("issue.spec.ts"), r.script.path("state.json")
	r.script.env = append(r.script.env, "STORAGE_STATE="+state)
	for _, args := range [][]string{{"export", "last", "--out", spec}, {"logins", "export", r.gitea, state}} {
		if _, err := b.runErrand(ctx, build, nil, args...); err != nil {
			return err
		}
	}
	source, err := os.ReadFile(spec)
	return errors.Join(err, writePlainScript(r.script, "issue.cjs", source))
}

// writePlainScript writes an exported test so that Node runs it with no test runner.
func writePlainScript(w workplace, name string, test []byte) error {
	return errors.Join(
		writeJavaScript(w.path("plain.cjs"), string(peerFile("plain.ts"))),
		writeJavaScript(w.path(name), strings.Replace(string(test), "@playwright/test", "./plain.cjs", 1)))
}

func (r *repeating) byErrand(ctx context.Context, b *bench, build tool) (string, error) {
	return b.runErrand(ctx, build, nil, runArguments(r.gitea+giteaRepo+"/issues", giteaTask)...)
}

func (r *repeating) play(ctx context.Context, t *turn) error {
	before, err := r.newestIssue(ctx)
	if err != nil {
		return err
	}
	_, err = t.measure(ctx, "gitea", func() (string, error) {
		if t.isErrand() {
			return r.byErrand(ctx, t.bench, t.tool)
		}
		return output(ctx, r.script.command(ctx, t.node, "issue.cjs", t.browser, viewport))
	}, func(result string) error {
		now, err := r.newestIssue(ctx)
		switch {
		case err != nil:
			return err
		case now.Number != before.Number+1 || now.Title != issueTitle || fmt.Sprint(now.Labels) != "[{bug}]":
			return fmt.Errorf("%w: the newest issue was %v, and is %v", errMissed, before, now)
		case t.isErrand():
			return isFromMemory(result)
		}
		return nil
	})
	return err
}

type issue struct {
	Number int
	Title  string
	Labels []struct{ Name string }
}

func (r *repeating) newestIssue(ctx context.Context) (newest issue, err error) {
	issues, err := giteaserver.API[[]issue](ctx, r.gitea, http.MethodGet, "/repos"+giteaRepo+"/issues?limit=10", nil)
	for _, i := range issues {
		if i.Number > newest.Number {
			newest = i
		}
	}
	return newest, err
}

func isFromMemory(output string) error {
	var result struct {
		Steps []struct{ Text, Source string }
	}
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		return err
	}
	for _, s := range result.Steps {
		if s.Source != "memory" {
			return fmt.Errorf("%w: %q came from %s, and not from memory", errMissed, s.Text, s.Source)
		}
	}
	return nil
}
