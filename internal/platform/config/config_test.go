package config

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func everyVariable() [][]variable {
	all := slices.Concat(variables, proxyVariables, modelChoice, embeddingVariables, traceSwitch, traceVariables)
	for _, provider := range providers {
		all = append(all, provider.variables()...)
	}
	return all
}

func load(t *testing.T, flags map[string]Flag, environment map[string]string, dotenv string) (Settings, error) {
	t.Helper()
	for _, alternatives := range everyVariable() {
		for _, v := range alternatives {
			t.Setenv(v.name, environment[v.name])
		}
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile(".env", []byte(dotenv), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(flags, ".env")
}

func TestFlagsWinOverEnvironmentOverFile(t *testing.T) {
	got, err := load(t,
		map[string]Flag{"ERRAND_MODEL": {"--model", "none"}},
		map[string]string{"ERRAND_MODEL": "openai:x", "HEADLESS": "true", "SLOW_MO": "20"},
		"BROWSER_MODE=headed\nSLOW_MO=bad\nSAVE_SESSION=No\nERRAND_CDP_URL=localhost:9222\nFULL_PAGE_SCREENSHOT=1")
	want := Settings{SlowMo: 20 * time.Millisecond, ForgetSignIns: true, CDPURL: "http://localhost:9222", FullPage: true}
	if got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWaysToWriteALine(t *testing.T) {
	home, _ := os.UserHomeDir()
	for text, want := range map[string]string{
		"SCREENSHOT_DIR=my shots":                                     "my shots",
		"\ufeffexport SCREENSHOT_DIR = my shots  # why\r\n":           "my shots",
		"SCREENSHOT_DIR=“my shots”":                                   "my shots",
		"SCREENSHOT_DIR=”my shots” # it's \"mine\"":                   "my shots",
		"\tset SCREENSHOT_DIR=‘my shots’":                             "my shots",
		"$env:SCREENSHOT_DIR\u00a0=\u00a0'my shots';":                 "my shots",
		"SCREENSHOT_DIR: my shots\u200b":                              "my shots",
		"SCREENSHOT_DIR=old\n#SCREENSHOT_DIR=no\nSCREENSHOT_DIR=a#1":  "a#1",
		`SCREENSHOT_DIR="C:\new\table\"`:                              `C:\new\table\`,
		"SCREENSHOT_DIR=~/shots":                                      home + "/shots",
		"SCREENSHOT_DIR= # none":                                      "",
		"KEY=\"-----BEGIN\nSLOW_MO\nabc==\n-----\"\nSCREENSHOT_DIR=a": "a",
		"OTHER=\"never closed\nnot a line\nSCREENSHOT_DIR=\"a\"":      "a",
	} {
		if got, err := load(t, nil, nil, text); got.Dataset != want || err != nil {
			t.Errorf("%q gave %q, %v", text, got.Dataset, err)
		}
	}
}

func TestBadValuesSayWhereAndWhatInstead(t *testing.T) {
	for line, want := range map[string]string{
		"HEADLESS=maybe":         `HEADLESS (from .env, line 2) is "maybe"; use true or false`,
		"BROWSER_MODE=visible":   "use headed or headless",
		"SLOW_MO=-5":             "milliseconds, 0 to 60000",
		"SLOW_MO 100":            `has no "="`,
		`ERRAND_HOME="/data`:     "never closed",
		"ERRAND_HOME=$DATA/x":    "in full",
		"ERRAND_CDP_URL=9222":    "http://127.0.0.1:9222",
		"ERRAND_START_URL=a b c": "ERRAND_START_URL (from .env, line 2) cannot be used",
		"ERRAND_PAGE_TOKENS=499": "at least 500",
		"ERRAND_MAX_TOKENS=lots": "a whole number of tokens",
		"FORCE_EXECUTE=maybe":    "use true or false",
	} {
		if _, err := load(t, nil, nil, "# settings\n"+line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", line, err)
		}
	}
}

func TestExampleFileNamesEverySettingAndIsValid(t *testing.T) {
	example, err := os.ReadFile(filepath.Join("..", "..", "..", ".env.example"))
	if err != nil {
		t.Fatal(err)
	}
	uncommented := regexp.MustCompile(`(?m)^# ?([A-Z_]+=)`).ReplaceAllString(string(example), "$1")
	if _, err := load(t, nil, nil, uncommented); err != nil {
		t.Error(err)
	}
	for _, alternatives := range everyVariable() {
		for _, v := range alternatives {
			if !strings.Contains(string(example), v.name) {
				t.Errorf("it lacks %s", v.name)
			}
		}
	}
}

func TestComplete(t *testing.T) {
	got, err := Settings{}.Complete()
	if err != nil || filepath.Base(got.Home) != "errand" || got.Dataset != "dataset" || got.MaxRetries != 10 || got.Width != 1280 ||
		got.MaxSteps != 15 || got.PageTokens != 4000 || got.MaxTokens != 0 || got.Model.Enabled() {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range []Settings{{MaxRetries: 51}, {MaxRetries: -1}, {Width: 5}, {Height: 100_000}, {MaxSteps: -1}, {PageTokens: 499}, {MaxTokens: -1}} {
		if _, err := bad.Complete(); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestParseViewport(t *testing.T) {
	for text, valid := range map[string]bool{"390x844": true, "390 × 844": true, "390X844": true, "390": false, "0x0": false, "390x844x2": false} {
		if width, height, err := ParseViewport(text); (err == nil) != valid || valid && (width != 390 || height != 844) {
			t.Errorf("%q gave %d, %d, %v", text, width, height, err)
		}
	}
}
