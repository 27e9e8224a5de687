//go:build unix

package e2e

import (
	"context"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func connectAgent(t *testing.T, address string, options *sdk.ClientOptions) *sdk.ClientSession {
	transport := &sdk.StreamableClientTransport{Endpoint: address + "/mcp", MaxRetries: -1, DisableStandaloneSSE: true}
	agent, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), transport, nil)
	check(t, err)
	return agent
}

// handOver calls run_task, and returns the means to wait for its reply.
func handOver(t *testing.T, agent *sdk.ClientSession, url, task string) (reply func() string) {
	said := make(chan string, 1)
	go func() {
		if result, err := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: "run_task", Arguments: map[string]string{"url": url, "task": task}}); err != nil {
			said <- "no reply: " + err.Error()
		} else {
			said <- result.Content[0].(*sdk.TextContent).Text
		}
	}()
	return func() string {
		select {
		case text := <-said:
			return text
		case <-time.After(hangLimit):
			return "the call hangs"
		}
	}
}

func (s served) latest(t *testing.T) string {
	return decoded[struct{ Runs []servedRun }](t, s.want(t, 200, "GET /api/runs", "")).Runs[0].ID
}

func TestAnAgentsQuestionIsAnsweredInTheDashboard(t *testing.T) {
	t.Parallel()
	model := serveModel(t, script{turns: []string{`[{"do": "ask_user", "value": "Whose name?"}]`, `[{"do": "give_up", "value": "no such guest"}]`}})
	s, asked := newUser(t).withModel(model).startServing(t), make(chan struct{})
	agent := connectAgent(t, s.address, &sdk.ClientOptions{ElicitationHandler: func(ctx context.Context, _ *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		close(asked)
		<-ctx.Done()
		return nil, ctx.Err()
	}})
	reply := handOver(t, agent, serveGuestbook(t).url, "Somehow get a guest on the list")
	<-asked
	s.want(t, 200, "POST /api/runs/"+s.latest(t)+"/answer", `{"answer": "Grace"}`)
	wantIn(t, reply(), "no such guest")
}
