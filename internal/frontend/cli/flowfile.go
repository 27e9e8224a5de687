package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/config"
)

// registerForFlow adds the flags of every command that takes a flow's file.
func (f *runFlags) registerForFlow(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.url, "url", "", "the `address` of another copy of the site")
	cmd.Flags().StringArrayVar(&f.vars, "var", nil, "`NAME=VALUE` for {{NAME}} in the flow; can be repeated")
	f.registerOptions(cmd)
}

// loadedFlow is a flow that has been checked against the flags.
type loadedFlow struct {
	engine.Flow
	// name is the file's, without its extension.
	name     string
	settings config.Settings
	script   task.Script
	// given is what the flags say by themselves, and request the flow with them laid over it.
	given, request engine.Request
}

func (f *runFlags) loadFlow(cmd *cobra.Command, path string) (flow loadedFlow, err error) {
	flow.name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if flow.settings, err = f.settings(cmd); err != nil {
		return flow, err
	}
	if flow.given, err = f.request(cmd); err != nil {
		return flow, err
	}
	if flow.Flow, err = engine.LoadFlow(path); err != nil {
		return flow, err
	}
	if flow.request, err = flow.Request(flow.given.URL, flow.given.Vars); err != nil {
		return flow, err
	}
	f.applyOptions(&flow.request)
	if flow.script, err = flow.request.Script(); err != nil {
		return flow, usageError{err}
	}
	flow.given.Vars, err = flow.script.Bind(flow.given.Vars)
	return flow, err
}
