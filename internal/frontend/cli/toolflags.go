package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/frontend/mcp/inprocess"
	"github.com/errand/errand/internal/lang/shorthand"
	"github.com/errand/errand/internal/platform/textfile"
)

// parameter is one of a tool's, with the words that the command line has for it.
type parameter struct {
	name   string
	schema inprocess.Schema
	words  []string
}

// These go by name, because some clients refuse a schema that gives a string a format.
var (
	takesPath  = []string{"flow", "path"}
	takesLines = []string{"checks"}
)

// parameters turn a command line into a tool's arguments, by its schema.
type parameters struct {
	// positional are the required ones, or the address of a tool that requires nothing.
	positional, flags []*parameter
	required          int
}

func parametersOf(schema inprocess.Schema) (p parameters) {
	positional := schema.Required
	if _, has := schema.Properties["url"]; has && len(positional) == 0 {
		positional = []string{"url"}
	}
	for _, name := range positional {
		p.positional = append(p.positional, &parameter{name: name, schema: schema.Properties[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		if !slices.Contains(positional, name) {
			p.flags = append(p.flags, &parameter{name: name, schema: schema.Properties[name]})
		}
	}
	p.required = len(schema.Required)
	return p
}

// register adds the arguments and flags to a command whose Use is its name.
func (p parameters) register(cmd *cobra.Command) {
	most := len(p.positional)
	for i, a := range p.positional {
		shown := cmp.Or(strings.Join(a.schema.Enum, "|"), strings.ToUpper(a.name))
		if a.schema.Type == "array" {
			shown, most = shown+"...", math.MaxInt
		}
		if i >= p.required {
			shown = "[" + shown + "]"
		}
		if cmd.Use += " " + shown; a.schema.Description != "" {
			cmd.Long += "\n" + shown + ": " + a.schema.Description
		}
		cmd.ValidArgs = append(cmd.ValidArgs, a.schema.Enum...)
	}
	cmd.Args = takes(p.required, most)
	for _, a := range p.flags {
		if flag := cmd.Flags().VarPF(a, a.flagName(), "", a.schema.Description); a.schema.Type == "boolean" {
			flag.NoOptDefVal = "true"
		}
	}
}

// flagName is in the singular for pairs, as each --var gives one.
func (a *parameter) flagName() string {
	if a.schema.Others != nil {
		return strings.TrimSuffix(a.name, "s")
	}
	return dashed(a.name)
}

func dashed(name string) string { return strings.ReplaceAll(name, "_", "-") }

func (a *parameter) String() string { return "" }

func (a *parameter) Set(word string) error {
	a.words = append(a.words, word)
	return nil
}

// Type is what the help shows after the flag.
func (a *parameter) Type() string {
	switch {
	case a.schema.Others != nil:
		return "NAME=VALUE"
	case a.schema.Type == "object":
		return "file"
	case a.schema.Type == "boolean":
		return "bool"
	}
	return a.schema.Type
}

var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

// arguments returns those of the call. Stdin is read for an argument that is "-".
func (p parameters) arguments(ctx context.Context, args []string, stdin io.Reader) (json.RawMessage, error) {
	for i, arg := range args {
		a, words := p.positional[min(i, len(p.positional)-1)], []string{arg}
		if arg == "-" {
			text, err := interruptibly(ctx, func() (string, error) { return textfile.ReadFrom(stdin, "standard input") })
			if err != nil {
				return nil, err
			}
			if words[0] = strings.TrimSpace(text); a.schema.Type == "array" && !json.Valid([]byte(text)) {
				words = lineBreaks.Split(words[0], -1)
			}
		}
		a.words = append(a.words, words...)
	}
	arguments := map[string]json.RawMessage{}
	for i, a := range slices.Concat(p.positional, p.flags) {
		label := "--" + a.flagName()
		if i < len(p.positional) {
			label = strings.ToUpper(a.name)
		}
		if len(a.words) == 0 {
			continue
		}
		value, err := a.value()
		if err != nil {
			return nil, fmt.Errorf("%s %w", label, err)
		}
		arguments[a.name] = value
	}
	return json.Marshal(arguments)
}

// value is the parameter in JSON. Its error goes on from the parameter's name.
func (a *parameter) value() (json.RawMessage, error) {
	word := a.words[0]
	switch schema := a.schema; {
	// An unset shell variable must not pass for leaving the argument out.
	case slices.ContainsFunc(a.words, func(word string) bool { return strings.TrimSpace(word) == "" }):
		return nil, errors.New("is empty; give it a value")
	case schema.Others != nil:
		pairs, err := readPairs(a.words)
		if err != nil {
			return nil, err
		}
		return json.Marshal(pairs)
	case schema.Type == "array" && schema.Items.Type == "string":
		return json.Marshal(a.words)
	case schema.Type == "array":
		return readActions(a.words)
	case len(a.words) > 1 && slices.Contains(takesLines, a.name):
		return json.Marshal(strings.Join(a.words, "\n"))
	case len(a.words) > 1:
		return nil, errors.New("is given twice; give it once")
	case schema.Type == "boolean":
		on, err := strconv.ParseBool(word)
		if err != nil {
			return nil, fmt.Errorf("is %q; use true or false", word)
		}
		return json.Marshal(on)
	case schema.Type == "integer" || schema.Type == "number":
		// Replies write an element as [12] and a request as #3.
		n, err := strconv.ParseFloat(strings.Trim(word, "[]#"), 64)
		if err != nil || schema.Type == "integer" && n != math.Trunc(n) {
			return nil, fmt.Errorf("is %q; use a whole number", word)
		}
		return json.Marshal(n)
	case schema.Type == "object":
		text, err := textfile.Read(word)
		if err == nil && !json.Valid([]byte(text)) {
			err = fmt.Errorf("%s is not JSON", word)
		}
		if err != nil {
			return nil, fmt.Errorf("needs a JSON file: %w", err)
		}
		return json.RawMessage(text), nil
	case schema.Enum != nil && !slices.Contains(schema.Enum, word):
		return nil, fmt.Errorf("is %q; use one of %s", word, strings.Join(schema.Enum, ", "))
	// A flow can also be named by a run's id, which has none of these characters.
	case slices.Contains(takesPath, a.name) && strings.ContainsAny(word, `./\`):
		return json.Marshal(fromCurrentFolder(word))
	}
	return json.Marshal(word)
}

// readActions takes words that each are a sentence, an action in JSON or a list of those.
func readActions(words []string) (json.RawMessage, error) {
	var actions []json.RawMessage
	for _, word := range words {
		var more []json.RawMessage
		var err error
		switch word = strings.TrimSpace(word); {
		case strings.HasPrefix(word, "{"):
			err = json.Unmarshal([]byte("["+word+"]"), &more)
		case strings.HasPrefix(word, "["):
			err = json.Unmarshal([]byte(word), &more)
		default:
			var action shorthand.Action
			action, err = shorthand.Read(word)
			text, _ := json.Marshal(action) // it holds only text and numbers
			more = append(more, text)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot be read at number %d, so none was done: %w", len(actions)+1, err)
		}
		actions = append(actions, more...)
	}
	return json.Marshal(actions)
}

// currentFolder has no links in it, as a session's folder has none.
func currentFolder() string {
	folder, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return resolved
	}
	return folder
}

func fromCurrentFolder(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(currentFolder(), path)
}
