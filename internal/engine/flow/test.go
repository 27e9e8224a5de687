package flow

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Test is what a flow says of itself as a test. Only "errand test" heeds it.
type Test struct {
	Name string `yaml:"name,omitempty"`
	Tags List   `yaml:"tags,omitempty,flow"`
	// SignIn names one of the project's.
	SignIn  string   `yaml:"sign_in,omitempty"`
	Timeout Duration `yaml:"timeout,omitempty"`
}

// List is some texts, which can also be written as one, with commas between them.
type List []string

// UnmarshalYAML reads either form.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return node.Decode((*[]string)(l))
	}
	for item := range strings.SplitSeq(node.Value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			*l = append(*l, item)
		}
	}
	return nil
}

// Duration is written as in 90s or 2m. A bare number is seconds.
type Duration time.Duration

// UnmarshalText refuses a length that is not above zero.
func (d *Duration) UnmarshalText(text []byte) error {
	written := strings.ReplaceAll(string(text), " ", "")
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		written += "s"
	}
	length, err := time.ParseDuration(written)
	if *d = Duration(length); err != nil || length <= 0 {
		return errors.New("write a length of time, as in 90s or 2m")
	}
	return nil
}

// UnmarshalYAML gives UnmarshalText's error its line.
func (d *Duration) UnmarshalYAML(node *yaml.Node) error {
	if err := d.UnmarshalText([]byte(node.Value)); err != nil {
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: %s", node.Line, err)}}
	}
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }
