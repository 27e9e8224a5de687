package mcp

import (
	"context"
	"errors"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/core/journal"
)

// These reach past the agent, to its user.

// answerTimeout is how long a question waits for its answer.
const answerTimeout = 10 * time.Minute

// asker is nil if the client cannot show a form.
func (s *session) asker() journal.Asker {
	params := s.peer.InitializeParams()
	if params == nil || params.Capabilities == nil || params.Capabilities.Elicitation == nil {
		return nil
	}
	return func(ctx context.Context, q journal.Question) (string, error) {
		if q.Secret {
			return "", errors.New("the protocol forbids asking for a secret in a form")
		}
		ctx, cancel := context.WithTimeout(ctx, answerTimeout)
		defer cancel()
		// To accept the form is the approval, so it has no field.
		form := map[string]any{"type": "object", "properties": fields{}}
		if !q.Approval {
			form["properties"], form["required"] = fields{"answer": of("string", "")}, []string{"answer"}
		}
		reply, err := s.peer.Elicit(ctx, &sdk.ElicitParams{Message: q.Text, RequestedSchema: form})
		switch {
		case err != nil:
			return "", err
		case q.Approval && reply.Action == "accept":
			return "yes", nil
		case q.Approval && reply.Action == "decline":
			return "no", nil
		case reply.Action == "accept":
			answer, _ := reply.Content["answer"].(string)
			return answer, nil
		}
		return "", errors.New("the question was dismissed")
	}
}

type progressKey struct{}

// withProgress adds to a call's context the way to tell of a run's events, if the client wants to hear.
func (s *session) withProgress(ctx context.Context, call *sdk.CallToolParamsRaw) context.Context {
	token, count, items := call.GetProgressToken(), 0.0, map[int]int{}
	if token == nil {
		return ctx
	}
	return context.WithValue(ctx, progressKey{}, func(e journal.Event) {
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
		count++
		_ = s.peer.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: message}) // the result is what counts
	})
}

func progressOf(ctx context.Context) func(journal.Event) {
	if notify, wanted := ctx.Value(progressKey{}).(func(journal.Event)); wanted {
		return notify
	}
	return func(journal.Event) {}
}
