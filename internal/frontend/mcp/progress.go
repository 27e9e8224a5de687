package mcp

import (
	"context"
	"fmt"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner/model"
)

// progress tells one request how its call is going.
type progress struct {
	mu    sync.Mutex
	count float64
	// notify is nil if the client does not want to hear, and once the request has ended.
	notify func(count float64, message string)
}

// listen has a request hear of a call's steps from now on.
func (s *session) listen(ctx context.Context, request *sdk.CallToolParamsRaw, c *call) *progress {
	p := &progress{}
	if token := request.GetProgressToken(); token != nil {
		p.notify = func(count float64, message string) {
			_ = s.peer.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: message}) // the result is what counts
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listener = p
	return p
}

func (p *progress) send(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.count++; p.notify != nil {
		p.notify(p.count, message)
	}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.notify = nil
}

// reporter returns what passes a run's events on, to whichever request is waiting then.
func (c *call) reporter() func(journal.Event) {
	items := map[int]int{}
	return func(e journal.Event) {
		var message string
		switch e.Kind {
		case journal.Started:
			message = "started"
		case journal.ActionStarted:
			message = fmt.Sprintf("step %d: %s", e.Step, e.Action)
		case journal.LoopStarted:
			message, items[e.Step] = fmt.Sprintf("step %d: %s", e.Step, e.Text), len(e.Loop.Items)
		case journal.ItemStarted:
			if message = fmt.Sprintf("step %d: item %d", e.Step, e.Iteration[len(e.Iteration)-1]); items[e.Step] > 0 {
				message += fmt.Sprint(" of ", items[e.Step])
			}
		case journal.ModelAsked:
			message = "asking the model"
		case journal.Noted, journal.Recovered, journal.Asked:
			message = e.Text
		default:
			return
		}
		c.mu.Lock()
		c.latest = "\nLatest: " + model.Fence(page.Shorten(message, 300))
		listener := c.listener
		c.mu.Unlock()
		listener.send(message)
	}
}
