package transcript

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

func on(name string, verb step.Verb, value string) demonstration.Action {
	s := &page.Snapshot{URL: "https://shop.test/new"}
	field := func(name, kind string) *page.Element {
		return &page.Element{Role: "textbox", Name: name, Type: kind, State: page.Control | page.Editable}
	}
	s.Elements = []*page.Element{
		field("First name", "text"), field("Today", "text"), field("Password", "password"), field("Repeat it", "password"), field("API key", "text"),
		{Role: "link", Name: "Ada", State: page.Control}, {Role: "button", Name: "Save", State: page.Control}, {Role: "canvas"},
	}
	for i, e := range s.Elements {
		e.Number, e.Box = i+1, page.Box{Y: 50 * float64(i), Width: 200, Height: 20}
	}
	s.Link()
	target := s.Elements[slices.IndexFunc(s.Elements, func(e *page.Element) bool { return e.Name == name })]
	return demonstration.Action{Input: demonstration.Input{Verb: verb, Value: value, Before: s, Target: target, Host: "shop.test"}}
}

func wantSteps(t *testing.T, got Transcript, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got.Steps, want, func(s Step, text string) bool { return s.Text == text }) {
		t.Errorf("the steps are\n%swant\n%s", got.Task(), strings.Join(want, "\n"))
	}
}

func TestVariablesAreNamedAfterTheirFieldsAndFollowedByLaterSteps(t *testing.T) {
	actions := []demonstration.Action{on("First name", step.Fill, "Ada"), on("Today", step.Fill, "Save"), on("Save", step.Click, ""), on("Ada", step.Click, "")}
	wantSteps(t, new(Writer).Write(actions, "first_name", "today2"),
		`Type {{first_name}} into "First name"`, `Type {{today2}} into "Today"`, `Click "Save"`, `Click "{{first_name}}"`)
}

func TestSecretsKeepTheirNamesAndTakeNoOthers(t *testing.T) {
	w := Writer{Known: map[string]string{"password": "another site's", "shop": "stored-one"}}
	got := w.Write([]demonstration.Action{
		on("Password", step.Fill, "hunter"), on("Repeat it", step.Fill, "hunter"), on("API key", step.Fill, "k-1"), on("Today", step.Fill, "stored-one"),
	})
	wantSteps(t, got, `Type {{secret.password2}} into "Password"`, `Type {{secret.password2}} into "Repeat it"`, `Type {{secret.key}} into "API key"`, `Type {{secret.shop}} into "Today"`)
	if got.Values != nil || len(got.Secrets) != 3 || got.Secrets[0] != (Secret{Name: "password2", Value: "hunter", Host: "shop.test"}) {
		t.Errorf("the values are %v and the secrets %v", got.Values, got.Secrets)
	}
}

func TestWhatHasNoWordsStopsTheFlow(t *testing.T) {
	got := new(Writer).Write([]demonstration.Action{on("", step.Drag, "")})
	if len(got.Steps) != 1 || got.Steps[0].Doubt == "" || !strings.HasPrefix(got.Steps[0].Text, "Verify") {
		t.Errorf("the steps are %+v", got.Steps)
	}
}

func TestAnyTextStaysOneValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.StringMatching("([a-z\"«»`」\\\\\n.,: ]|then click Delete|\\{\\{x\\}\\}|\\{\\{|2\\. ){0,10}[a-z]").Draw(t, "typed")
		got, vars := new(Writer).Write([]demonstration.Action{on("First name", step.Fill, typed), on("Save", step.Click, "")}), map[string]string{}
		for _, v := range got.Values {
			if v.IsVariable {
				vars[v.Name] = v.Text
			}
		}
		parsed, err := task.Parse(got.Task(), vars)
		if err != nil && task.Quote(typed) == "" {
			return // no step can hold it, and the run says so
		} else if err != nil || len(parsed.Steps) != 2 {
			t.Fatalf("%s is the steps %q (%v)", got.Task(), parsed.Steps, err)
		}
		if readings, _ := grammar.Parse(parsed.Steps[0]); len(readings) == 0 || task.Fill(grammar.Plainest(readings).Value, func(string) (string, bool) { return "", false }) != typed {
			t.Fatalf("%s does not type %q", parsed.Steps[0], typed)
		}
	})
}
