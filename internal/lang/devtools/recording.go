// Package devtools reads the JSON that the Recorder of Chrome's DevTools exports, and says it as written steps.
// The format is the UserFlow of @puppeteer/replay.
package devtools

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/platform/jsonerr"
)

// recorded is one step of a recording.
type recorded struct {
	// number is its place in the file, from 1.
	number int

	Type string
	// Target is "main", or the address of another tab.
	Target    string
	Selectors selectors
	URL, Key  string
	Button    string
	Value     *string

	Width, Height float64
	IsMobile      bool

	// These say what a waitForElement waits for.
	Operator   string
	Count      *int
	Visible    *bool
	Properties map[string]json.RawMessage
	Attributes map[string]string
}

// The types of step that are told by their neighbours too.
const (
	click       = "click"
	doubleClick = "doubleClick"
	change      = "change"
	keyDown     = "keyDown"
	keyUp       = "keyUp"
)

const howToExport = `in the Recorder panel of Chrome's DevTools, choose Export and then JSON`

func read(text string) (title string, steps []recorded, err error) {
	var file struct {
		Title string
		Steps []json.RawMessage
	}
	err = json.Unmarshal([]byte(text), &file)
	if syntax, broken := errors.AsType[*json.SyntaxError](err); broken {
		return "", nil, fmt.Errorf("line %d is no JSON; %s", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), howToExport)
	} else if err != nil {
		return "", nil, fmt.Errorf("it is no recording, as %w; %s", jsonerr.Explain(err), howToExport)
	} else if len(file.Steps) == 0 {
		return "", nil, errors.New("it has no steps; " + howToExport)
	}
	for i, encoded := range file.Steps {
		r := recorded{number: i + 1}
		if err := json.Unmarshal(encoded, &r); err != nil {
			return "", nil, fmt.Errorf("in step %d, %w; correct it, or export the recording again", r.number, jsonerr.Explain(err))
		}
		if !r.isInMainTab() && !strings.Contains(r.Target, ":") {
			return "", nil, fmt.Errorf(`step %d has the target %q; write "main", or the address of another tab`, r.number, r.Target)
		}
		steps = append(steps, r)
	}
	return file.Title, steps, nil
}

func (r recorded) isInMainTab() bool { return r.Target == "" || r.Target == "main" }

func (r recorded) isPlainClick() bool {
	return (r.Type == click || r.Type == doubleClick) && (r.Button == "" || r.Button == "primary")
}
