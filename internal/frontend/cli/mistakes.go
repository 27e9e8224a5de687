package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func misused(cmd *cobra.Command, err error) error {
	return usageError{fmt.Errorf(`%w; see "%s --help"`, err, cmd.CommandPath())}
}

// misspelt returns an error if the word is close to the name of a subcommand.
func misspelt(cmd *cobra.Command, word string) error {
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(word); word != "" && len(near) > 0 {
		return usageError{fmt.Errorf(`%q is not a command; did you mean "%s %s"?`, word, cmd.CommandPath(), near[0])}
	}
	return nil
}

// takes accepts from least to most arguments.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return misused(cmd, fmt.Errorf("an argument is missing from %q", strings.TrimSuffix(cmd.UseLine(), " [flags]")))
		case len(args) > most:
			if err := misspelt(cmd, args[most]); err != nil {
				return err
			}
			return misused(cmd, fmt.Errorf("%q was not expected", args[most]))
		}
		return nil
	}
}

// badFlag puts the parser's complaint in a user's words.
func badFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		// With one dash, the whole word is taken for short flags.
		if near := nearestFlag(cmd, cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())); near != "" {
			return usageError{fmt.Errorf("%w; did you mean --%s?", err, near)}
		}
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && (errors.Is(err, strconv.ErrSyntax) || errors.Is(err, strconv.ErrRange)) {
		if wanted, known := map[string]string{"bool": "true or false", "int": "a whole number", "uint16": "a whole number from 0 to 65535"}[bad.GetFlag().Value.Type()]; known {
			err = fmt.Errorf("--%s is %q; use %s", bad.GetFlag().Name, bad.GetValue(), wanted)
		}
	}
	return misused(cmd, err)
}

// nearestFlag borrows cobra's suggestions, which it has only for commands.
func nearestFlag(cmd *cobra.Command, name string) string {
	const shortest = 3
	if cmd.Flags().Lookup(name) != nil {
		return name
	}
	names := &cobra.Command{SuggestionsMinimumDistance: min(len(name)/shortest, 2)}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		names.AddCommand(&cobra.Command{Use: flag.Name, Hidden: flag.Hidden, Run: func(*cobra.Command, []string) {}})
	})
	if near := names.SuggestionsFor(name); len(name) >= shortest && len(near) > 0 {
		return near[0]
	}
	return ""
}

// fileForTask returns an error if the arguments are only the name of a flow or a task's file, which a model would otherwise be given as its goal.
func fileForTask(args []string) error {
	if len(args) != 1 {
		return nil
	}
	if info, err := os.Stat(args[0]); err != nil || info.IsDir() {
		return nil
	}
	switch strings.ToLower(filepath.Ext(args[0])) {
	case ".yaml", ".yml":
		return usageError{fmt.Errorf(`%s is a file; for a flow, use "errand flow run %[1]s"`, args[0])}
	case ".feature":
		return usageError{fmt.Errorf(`%s is a file; for its scenarios, use "errand test %[1]s"`, args[0])}
	case ".txt", ".md":
		return usageError{fmt.Errorf(`%s is a file; for the task in it, use "errand run --file %[1]s"`, args[0])}
	}
	return nil
}
