package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/platform/config"
)

// profileFlag refuses an empty name, so that an unset shell variable cannot make a command act as someone else.
type profileFlag string

func (f *profileFlag) Type() string   { return "string" }
func (f *profileFlag) String() string { return string(*f) }

func (f *profileFlag) Set(name string) error {
	if *f = profileFlag(name); name == "" {
		return errors.New("give it a name, or leave it out")
	}
	return nil
}

func (f *profileFlag) register(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Var(f, "profile", "the `name` of a set of sign-ins, for another account than the usual")
	return cmd
}

type modelFlag string

func (f *modelFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "model", "", "the model for goals and questions, as `PROVIDER:NAME`, or none")
	offer(cmd, "model", "openai", "azure", "gemini", "anthropic", "none")
}

func (f *modelFlag) overrides() map[string]config.Flag {
	return map[string]config.Flag{"ERRAND_MODEL": {Name: "--model", Value: string(*f)}}
}

type viewportFlag string

func (f *viewportFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "viewport", fmt.Sprintf("%dx%d", config.DefaultWidth, config.DefaultHeight), "the page's size, as `WxH`")
}

// apply sets no size unless the flag was given, so that an attached browser keeps its own.
func (f *viewportFlag) apply(cmd *cobra.Command, s *config.Settings) (err error) {
	if !cmd.Flags().Changed("viewport") {
		return nil
	}
	if s.Width, s.Height, err = config.ParseViewport(string(*f)); err != nil {
		return usageError{fmt.Errorf("--viewport: %w", err)}
	}
	return nil
}

// timeout is a flag for a length of time. A bare number is seconds.
type timeout time.Duration

func (t *timeout) Type() string { return "duration" }

func (t *timeout) String() string {
	if *t == 0 {
		return "0"
	}
	return time.Duration(*t).String()
}

func (t *timeout) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	length, err := time.ParseDuration(text)
	if err != nil || length < 0 {
		return errors.New("write a length of time, as in 90s or 2m")
	}
	*t = timeout(length)
	return nil
}
