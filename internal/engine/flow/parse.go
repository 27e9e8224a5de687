package flow

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/weburl"
)

// ErrNewer matches the error for a flow of a later version.
var ErrNewer = errors.New("from a newer errand")

// Parse reads a flow. Its error names the line of the first thing that is wrong.
func Parse(text string) (Flow, error) { return parse(text, false) }

// ParseStored is Parse for a text that errand has accepted and kept, which must open again as it did then.
func ParseStored(text string) (Flow, error) { return parse(text, true) }

func parse(text string, stored bool) (Flow, error) {
	root, err := rootOf(text)
	if err != nil {
		return Flow{}, err
	} else if root.Kind != yaml.MappingNode {
		return Flow{}, errors.New(`line 1: it is no flow; write "task:" before its steps, or make one with "errand flow save RUN FILE"`)
	}
	f := Flow{Version: firstVersion}
	// The version comes first, as a newer flow may have fields that this errand does not know.
	switch version := root.field("version"); {
	case version == root:
	case version.Decode(&f.Version) != nil || f.Version < 1:
		return f, version.errorf("its version is %q; write %d, without quotes", version.Value, firstVersion)
	case f.Version > Version:
		return f, version.errorf("it has version %d, %w, and this one knows up to %d; upgrade errand", f.Version, ErrNewer, Version)
	}
	if err := root.checkComments(); err != nil && !stored {
		return f, err
	}
	if steps := root.field("task"); steps.Kind == yaml.SequenceNode {
		return f, steps.errorf(`the task is a YAML list; write "task: |" above these lines, which makes them text`)
	}
	if err := decodeStrictly(text, &f, "docs/flows.md"); err != nil {
		return f, err
	}
	if strings.TrimSpace(f.Task) == "" {
		return f, root.field("task").errorf(`it has no task; add one, as in "task: Click Save"`)
	}
	if err := task.CheckSize(f.Task); err != nil {
		return f, root.field("task").errorf("%w", err)
	}
	if f.Vars, err = task.Bind(f.Task, f.Vars); err != nil {
		return f, root.field("vars").errorf("%w", err)
	}
	if _, err := weburl.Parse(f.URL); err != nil && f.URL != "" && !strings.HasPrefix(f.URL, "/") {
		return f, root.field("url").errorf("%w", err)
	}
	if err := f.Emulation.Validate(); err != nil {
		return f, root.errorf("%w", err)
	}
	if f.Guide != nil {
		if err := checkGuide(*f.Guide, root.field("guide")); err != nil {
			return f, err
		}
	}
	for i, p := range f.Plans {
		if err := checkPlan(p, root.field("plans").item(i)); err != nil {
			return f, err
		}
	}
	return f, nil
}

// Decode reads another file of errand's with the care that a flow gets. Its error starts with a line, and names the manual's page.
func Decode[T any](text string, into *T, manual string) error {
	root, err := rootOf(text)
	if err == nil {
		err = root.checkComments()
	}
	if err != nil {
		return err
	}
	return decodeStrictly(text, into, manual)
}

// rootOf checks the syntax and the size of a text, and returns its first document. That of an empty text has no Kind.
func rootOf(text string) (place, error) {
	if len(text) > mostBytes {
		return place{}, errors.New("line 1: it is larger than 1 MB; split its task into several flows")
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return place{}, fmt.Errorf("%s; %s", explain(err), remedy(text))
	} else if len(document.Content) == 0 {
		return place{&document}, nil
	}
	root := place{document.Content[0]}
	return root, root.measure(0, new(mostExpandedBytes))
}

func decodeStrictly[T any](text string, into *T, manual string) error {
	documents := yaml.NewDecoder(strings.NewReader(text))
	documents.KnownFields(true)
	mistake := documents.Decode(into)
	// What follows a line of three dashes would quietly not be run.
	var second yaml.Node
	if err := documents.Decode(&second); err == nil && len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		return place{&second}.errorf("a second document starts here; keep each flow in a file of its own")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s; %s", explain(err), remedy(text))
	}
	if mistake != nil && !errors.Is(mistake, io.EOF) {
		return fmt.Errorf("%s; see %s for the format, and put text that starts with {{ in quotes", explain(mistake), manual)
	}
	return nil
}

var (
	unknownField = regexp.MustCompile(`field (.*) not found in type \S+`)
	wrongType    = regexp.MustCompile(`cannot unmarshal (\S+).* into .*`)
)

// explain puts the first of the YAML library's complaints without its Go types.
func explain(err error) string {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if problems, ok := errors.AsType[*yaml.TypeError](err); ok {
		text = problems.Errors[0]
	}
	text = wrongType.ReplaceAllString(unknownField.ReplaceAllString(text, `there is no field "$1" here`), "this value is of the wrong kind")
	if !strings.HasPrefix(text, "line ") {
		text = "line 1: " + text
	}
	return text
}

// remedy names what pasting has done to a text that is no YAML, as the library's words do not.
func remedy(text string) string {
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		return "remove the Markdown fence around it"
	case strings.Contains(text, "\n\t"):
		return "indent with spaces, and not with tabs"
	case strings.Contains(text, ":\u00a0") || strings.Contains(text, "\n\u00a0"):
		return "replace its no-break spaces with ordinary ones"
	}
	return "check its indentation and quotes"
}

// place is a part of the file. One that is missing stands for the part that should hold it.
type place struct{ *yaml.Node }

func (p place) field(name string) place {
	for i := 0; p.Kind == yaml.MappingNode && i+1 < len(p.Content); i += 2 {
		if p.Content[i].Value == name {
			return place{p.Content[i+1]}
		}
	}
	return p
}

func (p place) item(i int) place {
	if p.Kind == yaml.SequenceNode && i < len(p.Content) {
		return place{p.Content[i]}
	}
	return p
}

func (p place) errorf(format string, arguments ...any) error {
	return fmt.Errorf("line %d: %w", p.Line, fmt.Errorf(format, arguments...))
}

func checkGuide(g Guide, at place) error {
	if _, err := guide.FormatOf(g.Path); err != nil && g.Path != "" {
		return at.field("path").errorf("%w", err)
	}
	for _, caption := range slices.Sorted(maps.Keys(g.Captions)) {
		if strings.TrimSpace(g.Captions[caption]) == "" {
			return at.field("captions").field(caption).errorf("the caption for %q is empty; give its words, or list the step under hide", caption)
		}
	}
	return nil
}

func checkPlan(p plan.Plan, at place) error {
	unknown := func(texts ...string) bool {
		return slices.ContainsFunc(template.Used(strings.Join(texts, " ")), func(i int) bool { return i < 0 || i >= len(p.Params) })
	}
	switch {
	case p.Step == "":
		return at.errorf("this plan has no step; give the text of the one that it does")
	case p.Source != journal.Rules && p.Source != journal.Model:
		return at.field("source").errorf("the source is %q; write rules or model", p.Source)
	case p.Choice != nil && (p.Source != journal.Rules || p.Choice.Clause == "" || p.Choice.Step == "" || p.First() == nil):
		return at.field("choice").errorf("a choice needs a clause, a step, the source rules and an action with a target; remove the plan, and write the step in the task")
	case p.Choice == nil && unknown(p.Step, p.ExpectText):
		return at.errorf("this plan uses more slots than the %d that it lists; add them to its slots", len(p.Params))
	case len(p.Actions) == 0 && p.ExpectText == "" && p.Answer == nil && p.Steps == "":
		return at.errorf("this plan has no actions; add them, or remove the plan")
	}
	verbs := step.Verbs(step.JournalOnly | step.Networking)
	for i, m := range p.Actions {
		switch at := at.field("actions").item(i); {
		case !slices.Contains(verbs, m.Verb):
			return at.errorf("there is no action %q; use one of %s", m.Verb, verbs)
		case p.Source == journal.Model && m.Target == nil && (step.SpecOf(m.Verb).Wants(step.Target) || m.At != nil), m.Target != nil && m.Target.Role == "":
			return at.errorf("%s needs a target with a role, as in {role: button, name: Save}", m.Verb)
		case unknown(m.Value, m.Phrase):
			return at.errorf("this action uses a slot that its plan does not list; add it to the plan's slots")
		case !slices.Contains([]plan.DependsOn{"", plan.OnGeneratedText, plan.OnParams, plan.OnPage}, m.DependsOn):
			return at.errorf("varies is %q; write %s, %s or %s", m.DependsOn, plan.OnGeneratedText, plan.OnParams, plan.OnPage)
		case slices.ContainsFunc(m.Effects, func(e plan.Effect) bool { return e != plan.Sends && e != plan.Leaves && e != plan.TogglesLabel }):
			return at.errorf("the effects are %s; use only %s, %s and %s", m.Effects, plan.Sends, plan.Leaves, plan.TogglesLabel)
		}
	}
	return nil
}
