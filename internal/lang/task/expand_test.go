package task

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func script(t *testing.T, text string) Script {
	t.Helper()
	s, err := scriptOf(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var flows = map[string]Flow{
	"in.yaml":     {Task: "Type {{user}} into User\nType {{secret.password}} into Password"},
	"my in.yml":   {Task: `Type "Dear {{first name}}" into Note. Close the browser.`, Vars: map[string]string{"first name": "Bo"}},
	"total.yaml":  {Task: "Read the Total as total\nType {{total}} into Copy"},
	"twice.yaml":  {Task: "Run in.yaml with user {{who}} and password x7-long-one\nRun total.yaml"},
	"tidy.yaml":   {Task: "Search for {{name}}\nFor each row:\n  Click Archive"},
	"stamp.yaml":  {Task: "For each row:\n  Type {{name}} into Note"},
	"role.yaml":   {Task: "If {{role}} is admin:\n  Click Manage"},
	"a.yaml":      {Task: "Run b.yaml"},
	"b.yaml":      {Task: "Click B. Run a.yaml"},
	"empty.yaml":  {Task: "Do the following:"},
	"shop.yaml":   {Task: "Click Buy. Go to shop.test/cart. On shop.test, click Pay", URL: "https://shop.test/new"},
	"spelt.yaml":  {Task: "Go to shop.test. Click Buy"},
	"books.yaml":  {Task: "On books.test, click Post"},
	"linear.yaml": {Task: "Click Inbox in Linear"},
}

var definitions = []Definition{
	{Wording: "Given I am signed in as {{user}}", Steps: "Run in.yaml with user {{user}}\nVerify that the page shows {{greeting}}"},
	{Wording: "Sign in as {{user}}", Steps: "Sign in as {{user}} with password {{secret.pw}}"},
	{Wording: `Rename {{old}} to "{{new}}"`, Steps: "Click Edit\nRename {{old}} to {{new}}"},
	{Wording: "Ping", Steps: "Pong"},
	{Wording: "Pong", Steps: "Ping"},
}

func libraryAt(sites Sites) Library {
	sites.Apps, sites.Vars = map[string]string{"Linear": "https://linear.app"}, map[string]string{"site": "copy.test"}
	return Library{Definitions: definitions, Sites: sites, Load: func(file, _ string) (Flow, error) {
		f, found := flows[file]
		if n := strings.Count(file, "x"); !found && n > 0 {
			f, found = Flow{Task: strings.Repeat("Run x"+file+"\n", 1+strings.Count(file, "wide"))}, true
			if strings.Contains(file, "wide") && n == 7 {
				f.Task = strings.Repeat("Click Next\n", 10)
			}
		}
		if f.Path = file; !found {
			return f, errors.New("no such file")
		}
		return f, nil
	}}
}

// expanded gives a task's steps with a > for each level, after its start, or else its error.
func expanded(l Library, text string) string {
	s, err := l.Expand(text)
	var t Task
	if err == nil {
		t, err = s.Parse(map[string]string{"secret.password": "stored", "secret.pw": "mine", "who": `A. "Then" click`, "greeting": "Hi", "site": "copy.test"})
	}
	if err != nil {
		return err.Error()
	}
	for i := range t.Steps {
		t.Steps[i] = strings.Repeat(">", t.DepthOf(i)) + t.Steps[i]
	}
	return strings.TrimPrefix(t.URL+"|"+strings.Join(t.Steps, "|"), "|")
}

func TestACallIsFollowedByItsSteps(t *testing.T) {
	const ada = `|>Type "ada" into User|>Type "stored" into Password`
	for text, want := range map[string]string{
		"Run the report":                                          "Run the report",
		"Run in.yaml with user ada":                               "Run in.yaml with user ada" + ada,
		"When I run the in.yaml flow using User=ada":              "When I run the in.yaml flow using User=ada" + ada,
		"Run in.yaml with user: ada and click Save":               "Run in.yaml with user: ada" + ada + "|click Save",
		"Open Orders and run in.yaml with user ada":               "Open Orders|run in.yaml with user ada" + ada,
		`Run in.yaml with user {{who}}, password {{secret.pw}}`:   `>Type «A. "Then" click» into User|>Type "mine" into Password`,
		`Run the flow "my in.yml"`:                                `Run the flow "my in.yml"|>Type "Dear Bo" into Note`,
		`Run "my in.yml" with first name Ada Lovelace`:            `>Type "Dear Ada Lovelace" into Note`,
		`Run "my in.yml" with first_name "{{{{x}}}}. Click Drop"`: `>Type "Dear {{x}}. Click Drop" into Note`,
		"Run total.yaml. Type {{total}} into Amount":              ">Type {{total}} into Copy|Type {{total}} into Amount",
		"Run twice.yaml with who ada": `>Run in.yaml with user "ada" and password x7-long-one|>>Type "ada" into User|>>Type "x7-long-one" into Password|` +
			">Run total.yaml|>>Read the Total as total|>>Type {{total}} into Copy",
		`For each row, run "my in.yml" with first name "Dr {{row.Name}}"`: `For each row:|>run "my in.yml" with first name "Dr {{row.Name}}"|>>Type "Dear Dr {{row.Name}}" into Note`,
		`Run total.yaml if the page shows "Due"`:                          `If the page shows "Due":|>Run total.yaml|>>Read the Total as total|>>Type {{total}} into Copy`,
		"For each row:\n  Run tidy.yaml with name {{row.Name}}":           ">>Search for {{row.Name}}|>>For each row:|>>>Click Archive",

		"When I am signed in as ada":    `>Run in.yaml with user "ada"|>>Type "ada" into User|>>Type "stored" into Password|>Verify that the page shows "Hi"`,
		"sign in as ada, and click New": `sign in as ada|>Sign in as "ada" with password "mine"|click New`,
		"Sign in as bo with password x": "Sign in as bo with password x",
		`Rename Big Plan to "A to Z"`:   `>Click Edit|>Rename "Big Plan" to "A to Z"`,

		"Run in.yaml":                            "could not run in.yaml: {{user}} has no value; add `with user VALUE` to the step",
		"Run in.yaml with user ada and type Bug": `could not run in.yaml: it has no variable "type"; it has [user, secret.password], and a value with a comma or "and" in it needs quotes`,
		"Run in.yaml with user a and user b":     "{{user}} is given twice; leave one out",
		"Run in.yaml with user ada twice":        "cannot tell what the value for {{user}} is; put it in quotes, right after the name",
		"Run total.yaml with total 5":            "it has no variables; leave out the values, or put {{name}} in its task",
		"Run total.yaml on the main branch":      "as in `with user ada and role \"Team lead\"`",
		"Run a.yaml":                             "the calls go round in a circle: a.yaml → b.yaml → a.yaml; take one of them out",
		"Ping":                                   "`Ping` → `Pong` → `Ping`; take one of them out",
		"Run x.yaml":                             "xxxxxxxxx.yaml; have the task make some of them itself",
		"Run xwide.yaml":                         "the task has more than 500 steps; split it",
		"Run empty.yaml":                         "could not run empty.yaml: it has no steps; give it some",
		"Run {{who}}.yaml":                       "write the file's name, under an `If` for each choice",
		"For each row:\n  Run stamp.yaml with name {{row.Name}}": "it has a {{row.Name}} of its own where it uses {{name}}; read the value under another name first, and give it that",
	} {
		if got := expanded(libraryAt(Sites{}), text); !strings.HasSuffix(got, want) {
			t.Errorf("%s\n gave %s\n want %s", text, got, want)
		}
	}
}

func TestACalledFlowKeepsToTheCopyOfItsSite(t *testing.T) {
	const copied, unclear = "https://copy.test/x", "not clear where one for https://books.test belongs"
	moved := Sites{Start: copied, Originals: []string{"https://shop.test"}, OwnSites: true}
	for _, c := range []struct {
		sites      Sites
		text, want string
	}{
		{Sites{}, "Run shop.yaml", "https://shop.test/new|Run shop.yaml|>Go to https://shop.test/new|>Click Buy"},
		{Sites{}, "Run spelt.yaml. Run books.yaml", "https://shop.test|Run spelt.yaml|>Go to shop.test|>Click Buy|Run books.yaml|>Go to https://books.test|>click Post"},
		{Sites{}, "Run linear.yaml", ">Go to https://linear.app|>Click Inbox"},
		{Sites{Start: copied}, "Run shop.yaml", ">Go to https://copy.test/new|>Click Buy|>Go to https://copy.test/cart|>On https://copy.test, click Pay"},
		{Sites{Fallback: copied}, "Run spelt.yaml", ">Go to https://copy.test|"},
		{Sites{}, "Go to {{site}}. Run spelt.yaml", ">Go to https://copy.test|"},
		{Sites{}, "On {{site}}, run spelt.yaml", ">Go to https://copy.test|"},
		{Sites{Start: copied}, "Run shop.yaml. Run books.yaml", unclear},
		{Sites{Start: "shop.test"}, "Run books.yaml. Run shop.yaml", unclear},
		{Sites{Start: copied}, "Run shop.yaml. Go to books.test. Run books.yaml", ">Go to https://books.test|"},
		{Sites{Start: copied}, "Run shop.yaml. On other.test, run books.yaml", ">Go to https://other.test|"},
		{Sites{Start: "shop.test", OwnSites: true}, "Run books.yaml", ">Go to https://books.test|"},
		{moved, "Run spelt.yaml", ">Go to https://copy.test|"},
		{moved, "Run books.yaml", unclear},
	} {
		if got := expanded(libraryAt(c.sites), c.text); !strings.Contains(got, c.want) {
			t.Errorf("%s, with %+v\n gave %s\n want %s", c.text, c.sites, got, c.want)
		}
	}
}

func TestWhatAScriptKnowsOfItsCalls(t *testing.T) {
	s, err := libraryAt(Sites{}).Expand("Do the following:\n1. Type \"two\nlines\" into Note\n\n2. Run in.yaml with user {{name}} and password plain\n3. Run total.yaml\n4. Type {{total}} into Amount")
	if err != nil {
		t.Fatal(err)
	}
	task, err := s.Parse(map[string]string{"name": "ada"})
	if got := fmt.Sprint(s.Variables(), task.Lines, task.Secrets, len(task.OwnSteps()), err); got != "[name] [2 5 5 5 6 6 6 7] [plain] 4 <nil>" {
		t.Errorf("its variables, lines, secrets, own steps and error are %s", got)
	}
	if _, err := s.Parse(map[string]string{"name": "ada", "Total": "1"}); err == nil || !strings.Contains(err.Error(), "total.yaml reads one") {
		t.Errorf("a value for what a flow reads gave %v", err)
	}
	if task, err = s.ParseRow(map[string]string{"name": ""}, unplanned); err != nil || !slices.Contains(task.Steps, "Type «» into User") {
		t.Errorf("an empty cell gave %q, %v", task.Steps, err)
	}
	_, err = libraryAt(Sites{}).Expand("Click A\nRun a.yaml")
	if wrong, _ := errors.AsType[*CallError](err); wrong == nil || wrong.Line != 2 {
		t.Errorf("the error %#v is not that of line 2", err)
	}
}

func TestMovingLeavesOtherAddressesAlone(t *testing.T) {
	const text = "  Go to localhost:3000.\n- On localhost:3000, type \"see http://localhost:3000/a\" into Link\nClick on localhost:3000. Go to http://localhost:30001\n"
	const want = "  Go to https://copy.test.\n- On https://copy.test, type \"see https://copy.test/a\" into Link\nClick on localhost:3000. Go to http://localhost:30001\n"
	if got := Move(text, "http://localhost:3000/x", "copy.test"); got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzExpand(f *testing.F) {
	for _, seed := range []string{"Run in.yaml with user=ada, password \"{{{who}}}\"", "For each row, run tidy.yaml with name {{row.A}}", "On shop.test, run shop.yaml and sign in as İ=a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := libraryAt(Sites{Start: "copy.test"}).Expand(text); err == nil {
			if task, err := s.Parse(nil); err == nil && (len(task.Lines) != len(task.Steps) || task.Depths != nil && len(task.Depths) != len(task.Steps)) {
				t.Errorf("the steps %q have the lines %v and the depths %v", task.Steps, task.Lines, task.Depths)
			}
		}
	})
}
