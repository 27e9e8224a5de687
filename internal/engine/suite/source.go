package suite

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/export/report"
)

// source is a file that has been read, which tells the lines of its parts.
type source struct {
	path, text string
	// root is nil unless it is YAML.
	root *yaml.Node
}

func sourceOf(path, text string) source {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return source{path: path, text: text}
	}
	return source{path, text, document.Content[0]}
}

func (s source) line(n int) report.Place {
	return report.Place{File: filepath.ToSlash(s.path), Line: n}
}

// field returns the key and the value at a path of keys, or those of as much of the path as there is.
func (s source) field(path ...string) (key, value *yaml.Node) {
	key, value = s.root, s.root
	for _, name := range path {
		for mapping, i := value, 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			if mapping.Content[i].Value == name {
				key, value = mapping.Content[i], mapping.Content[i+1]
			}
		}
	}
	return key, value
}

func (s source) at(path ...string) report.Place {
	if key, _ := s.field(path...); key != nil {
		return s.line(key.Line)
	}
	return s.line(1)
}

// within returns the place of a step that starts on some line of a YAML text.
func (s source) within(text *yaml.Node, line int, step string) report.Place {
	if text.Style&yaml.LiteralStyle != 0 {
		return s.line(text.Line + line)
	}
	// YAML has joined the lines of any other text.
	words, lines := strings.Fields(step), strings.Split(s.text, "\n")
	rest := lines[min(text.Line-1, len(lines)):]
	for ; len(words) > 0; words = words[:len(words)-1] {
		if at := slices.IndexFunc(rest, func(line string) bool { return strings.Contains(line, strings.Join(words, " ")) }); at >= 0 {
			return s.line(text.Line + at)
		}
	}
	return s.line(text.Line)
}
