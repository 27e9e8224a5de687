package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestPages(t *testing.T) {
	t.Parallel()
	const folder = "testdata/pages/"
	files, err := filepath.Glob(folder + "*/*.txtar")
	if len(files) == 0 {
		t.Fatalf("found no pages in %s: %v", folder, err)
	}
	for _, file := range files {
		p, err := readPageFile(file)
		check(t, err)
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), folder), ".txtar")
		for _, c := range p.cases {
			t.Run(path.Join(name, c.name), func(t *testing.T) {
				t.Parallel()
				// Pages that open tabs, ask questions or get in the way are those that evidence could trip over.
				c.try(t, p, *allEvidence || *keepFolder != "" || strings.HasPrefix(name, "events/") || strings.HasPrefix(name, "obstacles/"))
			})
		}
	}
}

func (c pageCase) try(t *testing.T, p pageFile, evidence bool) {
	u := newUser(t)
	if c.browserFlag != "" {
		u = u.withBrowserFlag(t, c.browserFlag)
	}
	for name, content := range p.local {
		check(t, os.WriteFile(filepath.Join(u.folder, name), content, 0o644))
	}
	s := serveSite(t, p)
	for next := &c; next != nil && !t.Failed(); next = next.then {
		if !evidence {
			next.flags = append([]string{"--evidence", "none"}, next.flags...)
		}
		next.tryOnce(t, u, s)
	}
}

func (c pageCase) tryOnce(t *testing.T, u user, s *site) {
	s.reset(c.swaps)
	u.env = slices.Concat(u.env, c.env)
	if c.model != nil {
		m := serveModel(t, *c.model)
		defer m.wantRequests(t)
		u = u.withModel(m)
	}
	o := u.run(t, s.server.URL+c.start, c.task, c.flags...)
	if c.then == nil {
		s.close()
	}
	c.wantSteps(t, o)

	if c.lastSaved != "" {
		wantChanges(t, "last saved", s.saved[max(len(s.saved)-1, 0):], []string{c.lastSaved})
	} else {
		wantChanges(t, "saved", s.saved, c.saved)
	}
	wantChanges(t, "refused", s.refused, c.refused)

	switch {
	case c.fails == "":
		o.wantSuccess(t)
	case !c.needsInput:
		o.wantFailure(t, c.fails)
	case o.Status != "needs_input" || o.exitStatus != 3 || !strings.Contains(o.Error, c.fails):
		t.Errorf("want needs_input for %q; got status %q, exit status %d: %s", c.fails, o.Status, o.exitStatus, o.Error)
	}
	if c.model != nil && c.calls >= 0 && o.ModelCalls != c.calls {
		t.Errorf("the run made %d calls to the model; want %d", o.ModelCalls, c.calls)
	}
	if !sameJSON(string(o.Data), cmp.Or(c.data, "null")) || o.StoppedBefore != c.stoppedBefore {
		t.Errorf("the data is %s and the run stopped before %q; want %q and %q", o.Data, o.StoppedBefore, c.data, c.stoppedBefore)
	}
	if c.uncertain && !o.Uncertain {
		t.Error("nothing shows whether the change was made, so the run should be uncertain")
	}
	if !strings.Contains(o.Answer, c.answer) {
		t.Errorf("the answer is %q; want it to hold %q", o.Answer, c.answer)
	}
	if !strings.Contains(o.progress, c.noted) {
		t.Errorf("the run never said %q", c.noted)
	}
	if c.download != "" {
		wantDownloads(t, o, strings.Fields(c.download), s.files)
	}
}

func (c pageCase) wantSteps(t *testing.T, o outcome) {
	t.Helper()
	var sources, statuses, repairs []string
	for _, step := range o.Steps {
		sources, statuses, repairs = append(sources, step.Source), append(statuses, step.Status), append(repairs, step.Repairs...)
	}
	if got := strings.Join(sources, " "); c.sources != "" && got != c.sources {
		t.Errorf("the steps' sources are %q; want %q", got, c.sources)
	}
	if got := strings.Join(statuses, " "); c.statuses != "" && got != c.statuses {
		t.Errorf("the steps' statuses are %q; want %q", got, c.statuses)
	}
	if got := strings.Join(repairs, "\n"); (got == "") != (c.repair == "") || !regexp.MustCompile(c.repair).MatchString(got) {
		t.Errorf("the repairs are %q; want /%s/", got, c.repair)
	}
}

func wantChanges(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.EqualFunc(got, want, sameJSON) {
		t.Errorf("the server %s %v; want %v", what, got, want)
	}
}

func sameJSON(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil &&
		reflect.DeepEqual(first, second)
}

func wantDownloads(t *testing.T, o outcome, names []string, served map[string][]byte) {
	t.Helper()
	if !slices.EqualFunc(o.Downloads, names, func(kept, name string) bool { return filepath.Base(kept) == name }) {
		t.Fatalf("the result's downloads are %q; want files named %q", o.Downloads, names)
	}
	for i, kept := range o.Downloads {
		if got, err := os.ReadFile(kept); err != nil || !bytes.Equal(got, served["/"+names[i]]) {
			t.Errorf("%s holds %q (%v); want %q", kept, got, err, served["/"+names[i]])
		}
	}
}
