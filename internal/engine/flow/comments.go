package flow

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ErrCut matches the error for words that YAML would cut short.
var ErrCut = errors.New("YAML takes it for the start of a comment, and would leave it out")

// wordFields are those of a flow or a project that hold steps or variables.
var wordFields = []string{"task", "vars", "steps", "sign_ins", "before_all", "before_each", "after_each", "after_all"}

// checkComments refuses "task: Open issue #42". Without its end, such a step would do or check something else, and pass.
func (p place) checkComments() error {
	for i := 0; p.Kind == yaml.MappingNode && i+1 < len(p.Content); i += 2 {
		switch key, value := p.Content[i], p.Content[i+1]; {
		case slices.Contains(wordFields, key.Value):
			if err := checkUncut(key, value); err != nil {
				return err
			}
		case key.Value == "environments":
			for _, environment := range value.Content {
				if err := (place{environment}).checkComments(); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func checkUncut(key, value *yaml.Node) error {
	for i := 0; value.Kind == yaml.MappingNode && i+1 < len(value.Content); i += 2 {
		if err := checkUncut(value.Content[i], value.Content[i+1]); err != nil {
			return err
		}
	}
	comment := value.LineComment
	if value.Value == "" {
		comment += key.LineComment // as in "color: #fff"
	}
	rest := strings.TrimLeft(comment, "#")
	if value.Kind != yaml.ScalarNode || value.Style&^yaml.TaggedStyle != 0 || comment == "" || strings.IndexAny(rest, " \t") == 0 {
		return nil
	}
	// The comment is not quoted, as it may be a part of a password.
	return place{value}.errorf(`the # in the text of %q has no space after it, so it may belong to that text, but %w; `+
		`put the whole text in quotes if it does, or a space after the # if it does not`, key.Value, ErrCut)
}
