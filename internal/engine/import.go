package engine

import (
	"fmt"
	"os"

	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/lang/devtools"
	"github.com/errand/errand/internal/platform/textfile"
)

// ImportFlow writes a flow of what the Recorder of Chrome's DevTools exported. The notes say what it left out.
func ImportFlow(recording, path string) (made Flow, notes []string, err error) {
	text, err := textfile.Read(recording)
	if err != nil {
		return Flow{}, nil, usage(err)
	}
	imported, err := devtools.Import(text)
	if err != nil {
		return Flow{}, nil, usage(fmt.Errorf("could not import %s: %w", recording, err))
	}
	// No recording is a new version of a flow that a person wrote.
	if _, err := os.Stat(path); err == nil {
		if err := flow.Written.Check(path); err != nil {
			return Flow{}, nil, usage(err)
		}
	}
	made, err = writeFlow(flow.New(imported.Task, imported.URL, imported.Emulation), path)
	return made, imported.Notes, err
}
