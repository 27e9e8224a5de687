package flow

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/core/plan"
)

// WithPlans returns the text of a flow with other plans. All its other lines stay as their author wrote them.
func WithPlans(text string, plans []plan.Plan) (string, error) {
	before, err := Parse(text)
	if err != nil {
		return "", err
	}
	text, err = withField(text, "plans", plans)
	if err == nil && slices.ContainsFunc(plans, needsLatest) {
		text, err = withField(text, "version", Version)
	}
	if err != nil {
		return "", err
	}
	if after, err := Parse(text); err != nil || strings.TrimSpace(after.Task) != strings.TrimSpace(before.Task) || len(after.Plans) != len(plans) {
		return "", errors.New(`it is laid out in a way that leaves no place for them; start each field on a line of its own, as in "task: |"`)
	}
	return text, nil
}

// withField replaces the lines of one of the document's fields, or adds them at its end.
func withField[T any](text, name string, value T) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return "", errors.New("the field " + strconv.Quote(name) + " cannot be added: " + explain(err))
	}
	var field bytes.Buffer
	encoder := yaml.NewEncoder(&field)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(map[string]T{name: value}), encoder.Close()); err != nil {
		return "", err
	}
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(text, "\n") + "\n"))
	from, to, fields := len(lines), len(lines), document.Content[0].Content
	for i := 0; i < len(fields); i += 2 {
		if fields[i].Value == name {
			if from = fields[i].Line - 1; i+2 < len(fields) {
				to = max(fields[i+2].Line-1, from)
			}
		}
	}
	// A comment below the field belongs to what follows.
	for to > from+1 && (strings.HasPrefix(lines[to-1], "#") || strings.TrimSpace(lines[to-1]) == "") {
		to--
	}
	return strings.Join(slices.Replace(lines, from, to, field.String()), ""), nil
}
