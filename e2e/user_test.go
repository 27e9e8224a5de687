package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

// hangLimit ends a run that would never end. It is no measure of speed.
const hangLimit = 3 * time.Minute

// errandSetting matches the variables by which a developer's own settings could change a test.
var errandSetting = regexp.MustCompile(
	`^(ERRAND_|TEMPORAL_|AWS_|OPENAI_|AZURE_|GEMINI_|ANTHROPIC_|OTEL_|(GPT_MODEL|BROWSER_MODE|HEADLESS|SLOW_MO|SCREENSHOT_DIR|FULL_PAGE_SCREENSHOT|SAVE_SESSION|FORCE_EXECUTE)=)`)

// user is someone with a working folder and an ERRAND_HOME of their own.
type user struct {
	binary, browser, folder string
	env                     []string
}

func newUser(t *testing.T) user {
	t.Helper()
	u := user{browser: chromiumtest.Path(t), folder: t.TempDir()}
	var err error
	u.binary, err = errandBinary()
	check(t, err)
	if *keepFolder != "" {
		check(t, os.MkdirAll(*keepFolder, 0o755))
		u.folder, err = os.MkdirTemp(*keepFolder, strings.ReplaceAll(t.Name(), "/", ".")+".")
		check(t, err)
		u.folder, err = filepath.Abs(u.folder)
		check(t, err)
	}
	u.env = append(slices.DeleteFunc(os.Environ(), errandSetting.MatchString),
		"ERRAND_HOME="+filepath.Join(u.folder, "home"), "ERRAND_MODEL=none")
	return u
}

// withBrowserFlag gives the user a browser that starts with one more flag.
func (u user) withBrowserFlag(t *testing.T, flag string) user {
	wrapper := filepath.Join(t.TempDir(), filepath.Base(u.browser))
	check(t, os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' %s \"$@\"\n", u.browser, flag), 0o755))
	u.browser = wrapper
	return u
}

// outcome is what errand says of a run.
type outcome struct {
	Status    string
	Error     string
	Uncertain bool
	Answer    string
	FinalURL  string `json:"final_url"`
	Downloads []string
	Steps     []struct {
		Text, Status, Source string
		Repairs, Suggestions []string
		Choices              []struct{ Remembered bool }
	}

	Data          json.RawMessage
	Dataset       string
	StoppedBefore string `json:"stopped_before"`
	ModelCalls    int    `json:"model_calls"`
	Tokens        struct{ Input, Output int }
	TimeMS        map[string]int `json:"time_ms"`
	Judgement     struct {
		Summary, Reasoning, By string
		Score                  int
	}

	exitStatus int
	progress   string
}

// run does a task. errand's progress is shown if the test fails.
func (u user) run(t *testing.T, url, task string, flags ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	if url != "" {
		flags = append([]string{"--url", url}, flags...)
	}
	cmd := exec.CommandContext(ctx, u.binary, slices.Concat([]string{"run", "--json"}, flags, []string{"--", task})...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = u.folder, &stdout, &stderr
	cmd.Env = append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser)
	cmd.WaitDelay = 10 * time.Second
	runErr := cmd.Run()
	t.Logf("task: %s\n%s", task, &stderr)

	var o outcome
	if err := json.Unmarshal(stdout.Bytes(), &o); err != nil {
		t.Fatalf("errand ended (%v) without one JSON object on stdout (%v): %q", runErr, err, &stdout)
	}
	o.exitStatus, o.progress = cmd.ProcessState.ExitCode(), stderr.String()
	return o
}

func (o outcome) wantSuccess(t *testing.T) {
	t.Helper()
	if o.Status != "succeeded" || o.exitStatus != 0 || o.Uncertain {
		t.Errorf("want success; got status %q, exit status %d, uncertain %t: %s", o.Status, o.exitStatus, o.Uncertain, o.Error)
	}
}

// wantFailure needs the error to match cause, in any case of letters.
func (o outcome) wantFailure(t *testing.T, cause string) {
	t.Helper()
	if o.Status != "failed" || o.exitStatus != 1 {
		t.Errorf("want a failure; got status %q, exit status %d: %s", o.Status, o.exitStatus, o.Error)
		return
	}
	// Quoting the step does not name a cause.
	explanation := o.Error
	for _, step := range o.Steps {
		explanation = strings.Replace(explanation, step.Text, "", 1)
	}
	if !regexp.MustCompile("(?is)" + cause).MatchString(explanation) {
		t.Errorf("the run failed, as it should, but its error does not match /%s/: %s", cause, o.Error)
	}
}
