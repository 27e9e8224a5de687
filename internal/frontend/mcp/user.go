package mcp

import (
	"context"
	"errors"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/core/journal"
)

// Questions reach past the agent, to its user.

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
		field := of("string", "")
		if q.Approval {
			// Codex accepts a form with no field by itself, and some clients fill one with true or with its first choice.
			field.Description, field.Enum = "yes to let errand do it", []string{"no", "yes"}
		}
		reply, err := s.elicit(ctx, &sdk.ElicitParams{Message: q.Text, RequestedSchema: object(fields{"answer": field}, "answer")})
		if err != nil {
			return "", err
		}
		switch answer, given := reply.Content["answer"].(string); {
		case reply.Action == "accept" && given:
			return answer, nil
		case reply.Action == "decline" && q.Approval:
			return "no", nil
		}
		return "", errors.New("the question was dismissed")
	}
}

// elicit sends a form along with a request that is waiting for the call, as soon as there is one.
func (s *session) elicit(ctx context.Context, form *sdk.ElicitParams) (*sdk.ElicitResult, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	c := callOf(ctx)
	if c == nil { // a driven run asks on its own as it starts
		return s.peer.Elicit(ctx, form)
	}
	c.asking.Store(true)
	defer c.asking.Store(false)
	select {
	case request := <-c.waiting:
		asking, withdraw := context.WithCancel(context.WithoutCancel(request))
		defer withdraw()
		defer context.AfterFunc(ctx, withdraw)()
		reply, err := s.peer.Elicit(asking, form)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return reply, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
