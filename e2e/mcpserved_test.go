//go:build unix

package e2e

import (
	"context"
	"net/http"
	"strings"
	"syscall"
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
		result, err := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: "run_task", Arguments: map[string]string{"url": url, "task": task}})
		for err == nil && strings.HasPrefix(result.Content[0].(*sdk.TextContent).Text, "running:") {
			result, err = agent.CallTool(t.Context(), &sdk.CallToolParams{Name: "result"})
		}
		if err != nil {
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

func TestAStoppingServerLeavesAnAgentsRunToItsWorker(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), serveBoxOffice(t)
	worker := u.startServing(t)
	stopDuring := func(ticket, drain string) (served, *sdk.ClientSession, *boxGate, func() string) {
		front, loading := u.startServing(t, "--workers", "0", "--drain", drain), site.hold(http.MethodGet, ticket)
		agent := connectAgent(t, front.address, nil)
		reply := handOver(t, agent, site.url+"/?ticket="+ticket, "Hover over Order")
		<-loading.reached
		check(t, front.cmd.Process.Signal(syscall.SIGTERM))
		return front, agent, loading, reply
	}

	front, agent, loading, reply := stopDuring("in-time", "3m")
	for healthy := true; healthy; {
		response := front.open(t, "GET /api/health", "")
		check(t, response.Body.Close())
		healthy = response.StatusCode == http.StatusOK
	}
	wantIn(t, handOver(t, agent, site.url, "Hover over Order")(), "starts no more runs")
	close(loading.open)
	wantIn(t, reply(), "succeeded")
	check(t, front.cmd.Wait())

	front, _, loading, reply = stopDuring("too-late", "10ms")
	id := worker.latest(t)
	wantIn(t, reply(), id+" goes on")
	check(t, front.cmd.Wait())
	close(loading.open)
	worker.wantEnd(t, id, "succeeded", false, "")
}
