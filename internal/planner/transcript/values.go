package transcript

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/lang/task"
)

// Value is something that the person entered, under the name of its field.
type Value struct {
	Name, Text string
	// IsVariable says that the steps have the name in its place.
	IsVariable bool
}

// Secret is a password or the like, with the host that it was typed on.
type Secret struct {
	Name, Value, Host string
	// Expires says that it is a code which works only once.
	Expires bool
}

// telling is the length from which a text that is also a secret, or a value that was read, is not so by chance.
const telling = 6

// valueOf returns what a step enters, as a task writes it.
func (d *draft) valueOf(s *Step) string {
	text := spelled(s.Action)
	if text == "" {
		return ""
	}
	if s.Secret = d.secretOf(s.Action); s.Secret != "" {
		return braced(task.SecretPrefix + s.Secret)
	}
	for i, earlier := range slices.Backward(d.Steps) {
		if earlier.variable != "" && earlier.Reading == text && len(text) >= telling/2 {
			if !strings.HasSuffix(earlier.Text, " as "+earlier.variable) {
				d.Steps[i].variable = d.freeName(earlier.variable)
				d.Steps[i].Text += " as " + d.Steps[i].variable
			}
			return braced(d.Steps[i].variable)
		}
	}
	name := nameOf(s.Target, "text")
	at := slices.IndexFunc(d.Values, func(v Value) bool { return v.Text == text && (len(text) >= telling || v.Name == name) })
	if at < 0 {
		name = d.freeName(name)
		// A text that no quotation marks can hold needs a variable, and one of several lines reads better as one.
		needed := task.Quote(text) == "" || task.CheckBraces(describe.Literal(text)) != nil || strings.Contains(text, "\n")
		at, d.Values = len(d.Values), append(d.Values, Value{name, text, needed || slices.Contains(d.variables, name)})
	}
	if d.Values[at].IsVariable {
		return braced(d.Values[at].Name)
	}
	return describe.Literal(text)
}

func braced(name string) string { return "{{" + name + "}}" }

// withVariables has a step that names a record by a variable's value follow the variable.
func (d *draft) withVariables(text string, a demonstration.Action) string {
	for _, v := range d.Values {
		if quoted := describe.Quote(v.Text); v.IsVariable && quoted != "" && len(v.Text) >= telling/2 && !a.Verb.Is(step.Entering) && !isAppsOwn(a.Target, v.Text) {
			text = strings.ReplaceAll(text, quoted, `"`+braced(v.Name)+`"`)
		}
	}
	return text
}

func isAppsOwn(e *page.Element, name string) bool {
	return e != nil && e.Has("button", "tab", "menuitem") && e.Caption() == name
}

// nameOf names a variable after a field: "first_name".
func nameOf(field *page.Element, otherwise string) string {
	if field == nil || field.Type == "rich" && field.Name+field.Label == "" {
		return otherwise
	}
	return nameFrom(cmp.Or(field.Label, field.FieldName()), otherwise)
}

func nameFrom(label, otherwise string) string {
	const most = 4
	label, _, _ = strings.Cut(label, "(")
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !english.IsWordy(r) })
	if name := strings.Join(words[:min(len(words), most)], "_"); task.IsVariableName(name) && !task.IsSecretName(name) {
		return name
	}
	return otherwise
}

func (d *draft) freeName(base string) string {
	return numbered(base, func(name string) bool {
		isName := func(other string) bool { return task.FoldName(other) == task.FoldName(name) }
		return task.IsBuiltIn(name) || slices.ContainsFunc(d.Values, func(v Value) bool { return isName(v.Name) }) ||
			slices.ContainsFunc(d.Steps, func(s Step) bool { return isName(s.variable) && strings.HasSuffix(s.Text, " as "+s.variable) })
	})
}

func numbered(base string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// secretOf returns the name of the secret that an action types, or "". No name is taken from another of the user's secrets.
func (d *draft) secretOf(a demonstration.Action) string {
	base := SecretKind(a.Input)
	isOne := func(value string) bool { return value == a.Value && (base != "" || len(value) >= telling) }
	if at := slices.IndexFunc(d.Secrets, func(s Secret) bool { return isOne(s.Value) }); at >= 0 {
		return d.Secrets[at].Name
	}
	secret := Secret{Value: a.Value, Host: a.Host, Expires: base == code}
	for _, name := range slices.Sorted(maps.Keys(d.Known)) {
		if isOne(d.Known[name]) {
			secret.Name = cmp.Or(secret.Name, name)
		}
	}
	if secret.Name == "" && base == "" {
		return ""
	}
	secret.Name = cmp.Or(secret.Name, numbered(base, func(name string) bool {
		_, known := d.Known[name]
		return known || slices.ContainsFunc(d.Secrets, func(s Secret) bool { return s.Name == name })
	}))
	d.Secrets = append(d.Secrets, secret)
	return secret.Name
}

const code = "code"

// SecretKind returns "password", "code" or "key" if what an input types is a secret, and otherwise "".
func SecretKind(input demonstration.Input) string {
	field := input.Target
	switch {
	case input.Verb == step.Accept && task.NamesSecret(input.Question):
		return "password"
	case field == nil || !field.Is(page.Editable) || field.Is(page.Multiline) && field.Type == "rich":
		return ""
	case field.Type == "password":
		return "password"
	case lexicon.IsCodeField(field.Words()+" "+field.Label) && !lexicon.IsOtherCodeField(field.Caption()) &&
		slices.ContainsFunc(input.Before.Elements, func(e *page.Element) bool { return !e.Leads() && lexicon.AsksForSecondFactor(e.Caption()) }):
		return code
	case task.NamesSecret(field.Caption()) && !field.IsSearch():
		return "key"
	}
	return ""
}
