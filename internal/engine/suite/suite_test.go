package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/platform/config"
)

// inFolder makes the files of an archive the working folder.
func inFolder(t *testing.T, archive string) {
	t.Chdir(t.TempDir())
	if err := txtar.Write(txtar.Parse([]byte("-- .git --\n"+archive)), "."); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, options Options) *Suite {
	t.Helper()
	s, err := Load(options)
	if err != nil || s.problems != nil {
		t.Fatal(err, s)
	}
	return s
}

func check(t *testing.T, s *Suite) Problems {
	t.Helper()
	client, err := engine.New(t.Context(), config.Settings{Home: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	problems, _ := errors.AsType[Problems](s.Check(t.Context(), client))
	return problems
}

func TestEveryMistakeIsFoundOnItsLine(t *testing.T) {
	inFolder(t, `-- errand.yaml --
url: localhost:3000
before_all: gone.yaml
before_each: |
  Click Accept
  Wibble wobble
steps:
  I pay {{sum}}: Type {{sum}} into {{field}}
-- a.yaml --
# A comment
task: |
  Click New. Click Save.

  # Frobnicate it
  Frobnicate it
  Type "two
  lines" into Note
  Type {{nope}} into Name
  Upload gone.txt to File
  Run gone.yaml
  If the page shows "x":
    Frobnicate it
  Sign in as ada with password {{secret.pw}}
  I pay 5
-- b.yaml --
name: B
taks: Click Save
-- c.feature --
Feature: F
  Scenario: S
    When I juggle cats
    And I fill in the following:
      | A | 1        |
      | B | {{nope}} |
  @skip
  Scenario: Later
    When I juggle dogs
  @sign_in=bob
  Scenario: T
    Then I should see "x"
  @signin=none
  Scenario: U
    Given I am signed in as a ghost
    When I press "Save"
    And I am signed out
-- d.yaml --
task: >
  Click New.
  Frobnicate it.
-- e.yaml --
task: |
  If the page shows "x":
      Click A
    Click B
-- f.yaml --
steps: [Click Save]
-- pipeline.yaml --
steps:
  - script: make
`)
	s, err := Load(Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"a.yaml:6: cannot read", "a.yaml:9: {{nope}} has no value", "a.yaml:10: there is no file gone.txt", "a.yaml:11: there is no flow",
		"a.yaml:13: cannot read", "a.yaml:14: {{secret.pw}} has no value", "a.yaml:15: {{field}} has no value", `b.yaml:2: there is no field "taks"`,
		"c.feature:3: cannot read", "c.feature:6: {{nope}} has no value", `c.feature:11: there is no sign-in "bob"`,
		"c.feature:14: could not read the tag @signin=none; write @sign_in=none", `c.feature:15: there is no sign-in "ghost"`, "c.feature:17: a test keeps", "d.yaml:3: cannot read",
		"e.yaml:4: this line is indented", "errand.yaml:2: there is no file gone.yaml", "errand.yaml:5: cannot read",
		`f.yaml:1: there is no field "steps"`,
	}
	got := check(t, s)
	if len(got) != len(want) {
		t.Fatal(got)
	}
	for i := range want {
		if !strings.HasPrefix(got[i].Error(), want[i]) {
			t.Errorf("got %s, want %s", got[i], want[i])
		}
	}
}

const shop = `-- errand.yaml --
url: http://localhost:3000
vars: {who: project, what: project, how: project}
locale: de
environments:
  staging: {url: "https://staging.test", vars: {who: staging}}
sign_ins: {admin: sign-in.yaml}
-- sign-in.yaml --
task: Click Enter
-- compose.yaml --
services: {}
-- _parts/open.yaml --
task: Click Open
-- node_modules/x/a.feature --
Nonsense
-- pay.yaml --
task: Type {{sum}} into Sum
-- cart.yaml --
name: Cart (empty)
tags: "@Smoke, slow"
url: /cart
vars: {who: test, what: test}
task: |
  Type "{{who}} {{what}} {{how}}" into Note
  Run pay.yaml with sum 5
  Go to http://localhost:3000/done
-- mail.yaml --
task: Go to http://localhost:8025/inbox
-- shop.feature --
@smoke
Feature: Shop
  @device=iPhone_15
  Scenario: Admin
    Given I am on "/"
    And I am signed in as an admin
    Then I should see "Users"
  Scenario Outline: Buy <n>
    When I type "<n>" into Count
    Examples:
      | n |
      | 1 |
      | 2 |
`

func TestWhichTestsAreRun(t *testing.T) {
	inFolder(t, shop)
	for _, c := range []struct {
		options Options
		want    string
	}{
		{Options{}, "Cart (empty), mail, Admin, Buy 1, Buy 2"},
		{Options{Paths: []string{"mail.yaml", ".", "_parts"}}, "mail, Cart (empty), Admin, Buy 1, Buy 2, open"},
		{Options{Paths: []string{"shop.feature:13", "shop.feature:7"}}, "Buy 2, Admin"},
		{Options{Paths: []string{"shop.feature:8"}}, "Buy 1, Buy 2"},
		{Options{Selection: Selection{Tags: []string{"smoke", "not slow"}}}, "Admin, Buy 1, Buy 2"},
		{Options{Selection: Selection{Tags: []string{"slow", "device=iphone_15"}}}, "Cart (empty), Admin"},
		{Options{Selection: Selection{Grep: "(EMPTY)"}}, "Cart (empty)"},
		{Options{Selection: Selection{Grep: "mail|buy 2"}}, "mail, Buy 2"},
		{Options{Selection: Selection{Shard: Shard{2, 2}}}, "mail, Buy 1"},
	} {
		var names []string
		for _, test := range load(t, c.options).List() {
			names = append(names, test.Name)
		}
		if got := strings.Join(names, ", "); got != c.want {
			t.Errorf("%+v runs %s, want %s", c.options, got, c.want)
		}
	}
	for want, options := range map[string]Options{
		"their tags are [":             {Selection: Selection{Tags: []string{"smok"}}},
		"a tag is missing":             {Selection: Selection{Tags: []string{""}}},
		`no environment "prod"; erran`: {Environment: "prod"},
	} {
		if _, err := Load(options); !errors.Is(err, engine.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhereAndHowATestRuns(t *testing.T) {
	inFolder(t, shop)
	for want, options := range map[string]Options{
		"http://localhost:3000/cart test test project de localhost:3000/done http://localhost:8025/inbox": {},
		"https://staging.test/cart staging test project de staging.test/done http://localhost:8025/inbox": {Environment: "staging"},
		"http://localhost:9/cart flag test project fr localhost:9/done http://localhost:9/inbox": {
			Environment: "staging", URL: "localhost:9/app", Vars: map[string]string{"Who": "flag"}, Emulation: emulation.Settings{Locale: "fr"},
		},
	} {
		s := load(t, options)
		cart, _ := s.jobOf(s.tests[0], nil)
		mail, _ := s.jobOf(s.tests[1], nil)
		r := cart.Request
		got := fmt.Sprintln(r.URL, r.Vars["who"], r.Vars["what"], r.Vars["how"], r.Emulation.Locale, strings.TrimSpace(r.Task[strings.LastIndex(r.Task, "//")+2:]), mail.Request.URL)
		if got != want+"\n" || check(t, s) != nil {
			t.Errorf("got %swant %s (%v)", got, want, check(t, s))
		}
		if admin := s.tests[2]; admin.SignIn != "admin" || admin.Emulation.Device != "iPhone 15" || len(admin.steps) != 2 {
			t.Errorf("the scenario is %+v", admin)
		}
	}
}

func TestASignInIsChosenByGivenAndNeverByThen(t *testing.T) {
	inFolder(t, `-- errand.yaml --
sign_ins: {admin: Click Enter}
-- a.feature --
Feature: F
  Background:
    Given I am signed in as admin
  Scenario: Visitor
    Given I am signed out
    Then I should see "Sign in"
  Scenario: Leaving
    When I go to "/logout"
    Then I am signed out
`)
	tests := load(t, Options{}).tests
	if visitor, leaving := tests[0], tests[1]; visitor.SignIn != signedOut || leaving.SignIn != "admin" || len(leaving.steps) != 2 {
		t.Errorf("they start as %s and %s, the second with %q", visitor.SignIn, leaving.SignIn, leaving.steps)
	}
}

func TestTheAppIsStartedOnlyForItsOwnAddress(t *testing.T) {
	inFolder(t, "-- errand.yaml --\nurl: localhost:3000\nstart: serve\nenvironments: {far: {url: far.test}, near: {locale: de}}\n-- a.yaml --\ntask: Click Save\n")
	for _, c := range []struct {
		options Options
		want    string
	}{{Options{}, "serve"}, {Options{Environment: "near"}, "serve"}, {Options{Environment: "far"}, ""}, {Options{URL: "localhost:3001"}, ""}} {
		if got := load(t, c.options).App().Start; got != c.want {
			t.Errorf("%+v starts %q", c.options, got)
		}
	}
}

func TestATestNeedsAnAddressFromSomewhere(t *testing.T) {
	inFolder(t, "-- a.yaml --\ntask: Click Save\n-- b.yaml --\nurl: /b\ntask: Click Save\n-- c.yaml --\nvars: {at: 'http://localhost:3000'}\ntask: Go to {{at}}\n")
	if got := check(t, load(t, Options{})); len(got) != 2 || got[0].Message != errNoAddress.Error() || got[1].File != "b.yaml" {
		t.Errorf("got %v", got)
	}
}

func TestMistakesInTheProjectFile(t *testing.T) {
	for text, want := range map[string]string{
		"url: localhost:3000\nbefore: Click OK":         `errand.yaml:2: there is no field "before"`,
		"start: serve":                                  "errand.yaml:1: there is a start command, but no url",
		"vars:\n  name: Ada {{unique}}":                 "errand.yaml:2: a variable's value is plain text",
		"environments:\n  far:\n    url: x y":           `errand.yaml:3: "x y" is not a web address`,
		"timeout: soon":                                 "errand.yaml:1: write a length of time",
		"url: localhost:3000\nsign_in: bob":             `errand.yaml:2: there is no sign-in "bob"`,
		"url: localhost:3000\nafter_all:\n  - Click OK": "errand.yaml:3: after_all must be some steps",
	} {
		inFolder(t, "-- a.yaml --\ntask: Click Save\n-- errand.yaml --\n"+text)
		s, err := Load(Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := check(t, s); len(got) != 1 || !strings.HasPrefix(got[0].Error(), want) {
			t.Errorf("%q gives %v, want %s", text, got, want)
		}
	}
}

func TestShardsHaveEachTestOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tests, count := make([]*test, rapid.IntRange(0, 40).Draw(t, "tests")), rapid.IntRange(1, 9).Draw(t, "shards")
		for i := range tests {
			tests[i] = &test{heading: i}
		}
		var all []*test
		for index := range count {
			all = append(all, Shard{index + 1, count}.of(tests)...)
		}
		if slices.SortFunc(all, func(a, b *test) int { return a.heading - b.heading }); !slices.Equal(all, tests) {
			t.Errorf("the shards have %d of %d tests", len(all), len(tests))
		}
	})
}

func TestInitWritesASuiteWhoseCommentsAreRight(t *testing.T) {
	inFolder(t, "")
	const start = `npm run "dev: all" # now`
	if _, err := Init("e2e", "localhost:5173", start); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join("e2e", ProjectFile)
	written, _ := os.ReadFile(path)
	if _, err := Init("e2e", "", ""); err == nil {
		t.Error("a second Init replaces the file")
	}
	var uncommented []string
	for line := range strings.Lines(string(written)) {
		if rest, is := strings.CutPrefix(line, "# "); is && (rest[0] == ' ' || strings.HasSuffix(strings.Fields(rest)[0], ":")) {
			line = rest
		}
		uncommented = append(uncommented, line)
	}
	for _, text := range []string{string(written), strings.Join(uncommented, "")} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if s := load(t, Options{Paths: []string{"e2e"}}); len(s.tests) != 1 || s.App().Start != start || check(t, s) != nil {
			t.Errorf("%s gives %d tests, the command %q and %v", text, len(s.tests), s.App().Start, check(t, s))
		}
	}
}

// Editors and operating systems save the same text in many ways.
func TestAFileIsReadHoweverItWasSaved(t *testing.T) {
	inFolder(t, "")
	for name, text := range map[string]string{"a.yaml": "name: Café\ntask: |\n  Click A\n\n  Click B\n", "a.feature": "Feature: F\nScenario: Café\n\tWhen Click A\n\n\tAnd Click B\n"} {
		for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "  \n"), strings.Replace(text, "é", "\xe9", 1)} {
			if err := os.WriteFile(name, []byte(saved), 0o600); err != nil {
				t.Fatal(err)
			}
			if got := load(t, Options{Paths: []string{name}}).tests[0]; got.Name != "Café" || got.steps.String() != "- Click A\n- Click B\n" || got.steps[1].place.Line != 5 {
				t.Errorf("%q is read as %+v", saved, got)
			}
		}
	}
}
