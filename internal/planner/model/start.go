package model

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/llm"
)

const startInstructions = `A browser agent has been given a task, and no address. Name the public website at which the task should start.
If the task is about an app or a page of the user's own that it does not name, leave url empty: do not guess. Reply with one JSON object.`

// Start asks where a task should start that does not say. The address is empty if the model cannot tell.
func (p *Planner) Start(ctx context.Context, record func(journal.Event)) (app, address string, err error) {
	var place struct{ App, URL loose }
	schema := encode(object(2, field("app", "string", "The site's name."), field("url", "string", "Its https address, or empty.")))
	_, _, err = p.ask(ctx, record, func(int) llm.Request {
		return llm.Request{
			Name: "start", System: startInstructions, Schema: schema, Parts: []llm.Part{{Text: "Task: " + p.options.Task}},
			Check: func(answer json.RawMessage) error { return json.Unmarshal(answer, &place) },
		}
	})
	return strings.TrimSpace(string(place.App)), strings.TrimSpace(string(place.URL)), err
}
