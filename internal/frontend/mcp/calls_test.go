package mcp

import (
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/core/journal"
)

// slowRunner does each job until it is released or cancelled.
type slowRunner struct {
	runs             atomic.Int32
	started, release chan struct{}
}

func newSlowRunner() *slowRunner {
	return &slowRunner{started: make(chan struct{}, 8), release: make(chan struct{})}
}

func (r *slowRunner) run(ctx context.Context, job Job) (journal.Result, error) {
	r.runs.Add(1)
	r.started <- struct{}{}
	select {
	case <-ctx.Done():
		return journal.Result{Status: journal.Cancelled}, nil
	case <-r.release:
	}
	answer := job.Task
	if job.Ask != nil {
		answer, _ = job.Ask(ctx, journal.Question{Text: "Whose?"})
	}
	return journal.Result{Status: journal.Succeeded, Answer: &answer}, nil
}

// settled calls a tool until its reply is not that the call is running.
func (a agent) settled(tool string, arguments map[string]any) string {
	for {
		result, err := a.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			a.t.Fatal(err)
		}
		if text := result.Content[0].(*sdk.TextContent).Text; !strings.HasPrefix(text, "running:") {
			return text
		}
	}
}

func TestALongCallIsPickedUpAgainAndDoneOnce(t *testing.T) {
	runner := newSlowRunner()
	a := connect(t, serve(t, Options{Runner: runner.run, Patience: 10 * time.Millisecond}), &sdk.ClientOptions{
		ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) { return accepted("Ada's"), nil },
	})
	a.call("result", "error: no such call", `{}`)
	a.call("run_task", `error: ^running.*"call": 1`, `{"task": "Pay", "vars": {"a": "1", "b": "2"}}`)
	a.call("run_task", `error: ^running.*"call": 1`, `{"vars": {"b": "2", "a": "1"}, "task": "Pay"}`)
	a.call("run_task", `error: ^running.*"call": 2`, `{"task": "Pay", "vars": {"a": "2", "b": "1"}}`)
	if text := a.settled("result", map[string]any{"call": 2, "cancel": true}); !strings.HasPrefix(text, "cancelled") {
		t.Errorf("the second call ended with %s", text)
	}
	// Its question comes when the request that began it has long ended.
	close(runner.release)
	if text := a.settled("result", map[string]any{}); !strings.Contains(text, "answer: Ada's") || runner.runs.Load() != 2 {
		t.Errorf("after %d runs, the first call ended with %s", runner.runs.Load(), text)
	}
}

// expiring is a context whose deadline comes when a test says so.
type expiring struct{ context.Context }

func (e expiring) Err() error {
	if e.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestOnlyATimeoutLeavesACallRunning(t *testing.T) {
	for reason, want := range map[string]error{
		"McpError: MCP error -32001: Request timed out": nil, "request timeout": nil, "context deadline exceeded": nil,
		"AbortError: This operation was aborted": errCancelled, "": errCancelled,
	} {
		for _, reasonFirst := range []bool{true, false} {
			var got error
			var p cancellations
			if reasonFirst {
				p.explain(reason)
			}
			if p.add(&call{cancel: func(cause error) { got = cause }}); !reasonFirst {
				p.explain(reason)
			}
			if !errors.Is(got, want) {
				t.Errorf("after %q the call got %v", reason, got)
			}
		}
	}
}

func TestARepeatAfterATimeoutGetsTheFirstReply(t *testing.T) {
	runner := newSlowRunner()
	server := New(Options{Runner: runner.run, Patience: time.Hour})
	defer server.Close()
	ours, theirs := sdk.NewInMemoryTransports()
	peer, err := server.protocol.Connect(t.Context(), theirs, nil)
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{}, 8)
	server.protocol.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, request)
			if method == "tools/call" || method == "notifications/cancelled" {
				ended <- struct{}{}
			}
			return result, err
		}
	})
	defer func() { _ = peer.Close() }()
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), ours, nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, expire := context.WithCancel(t.Context())
	go func() {
		<-runner.started
		expire()
	}()
	if _, err := client.CallTool(expiring{ctx}, &sdk.CallToolParams{Name: "run_task", Arguments: map[string]string{"task": "Pay"}}); err == nil {
		t.Fatal("the call did not time out")
	}
	<-ended
	<-ended
	close(runner.release)
	a := agent{client, t}
	a.call("run_task", "^succeeded.*nothing was done twice", `{"task": "Pay"}`)
	a.call("run_task", "^succeeded.*</page>$", `{"task": "Pay"}`)
	if runs := runner.runs.Load(); runs != 2 {
		t.Errorf("three calls, of which one was a repeat, made %d runs", runs)
	}
}

func TestAfterAnotherChangeOnlyOpenIsDoneAgain(t *testing.T) {
	for name, want := range map[string]int32{"open": 3, "act": 2} {
		s := &session{Server: New(Options{Patience: time.Hour}), connected: t.Context()}
		var done atomic.Int32
		counted := tool{sdk.Tool{Name: name}, func(*session, context.Context, *sdk.CallToolParamsRaw) (sdk.Content, error) {
			done.Add(1)
			return say("done", nil)
		}}
		abandoned, abandon := context.WithCancel(t.Context())
		abandon()
		for _, arguments := range []string{`"first"`, `"first"`, `"second"`, `"first"`} {
			s.perform(abandoned, &sdk.CallToolParamsRaw{Arguments: []byte(arguments)}, counted)
		}
		if s.working.Wait(); done.Load() != want {
			t.Errorf("%s was done %d times; want %d", name, done.Load(), want)
		}
		s.Close()
	}
}

func TestAQuietCallSendsProgress(t *testing.T) {
	runner, heard := newSlowRunner(), make(chan struct{}, 1)
	a := connect(t, serve(t, Options{Runner: runner.run, Patience: 50 * time.Millisecond}), &sdk.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *sdk.ProgressNotificationClientRequest) {
			select {
			case heard <- struct{}{}:
			default:
			}
		},
	})
	for len(heard) == 0 {
		request := &sdk.CallToolParams{Name: "run_task", Arguments: map[string]string{"task": "Pay"}, Meta: sdk.Meta{"progressToken": 1}}
		if _, err := a.CallTool(t.Context(), request); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALongReplyIsFetchedInParts(t *testing.T) {
	runner := newSlowRunner()
	close(runner.release)
	a := connect(t, serve(t, Options{Runner: runner.run}), nil)
	a.call("run_task", `</page>\nThis is part 1 of 2.*"call": 1, "part": 2`, `{"task": "%s end"}`, strings.Repeat("x", longestPart))
	a.call("run_task", "^succeeded", `{"task": "Pay"}`)
	a.call("result", "^<page>x+ end</page>$", `{"call": 1, "part": 2}`)
	a.call("result", "error: its last is 2", `{"call": 1, "part": 3}`)
}

func TestPartsLoseNothingAndStayFenced(t *testing.T) {
	random, note := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`\nThis is part .*$`)
	fenced := regexp.MustCompile(`^(\.|<page>[^<.]*</page>)*$`)
	bare := strings.NewReplacer(opens, "", closes, "")
	for range 30 {
		var whole, joined strings.Builder
		for whole.Len() < 2*longestPart {
			word := []string{"é", "語", "🙂", "a\n"}[random.IntN(4)]
			whole.WriteString("." + opens + strings.Repeat(word, random.IntN(1<<random.IntN(15))) + closes)
		}
		for _, part := range inParts(&sdk.TextContent{Text: whole.String()}, 1) {
			text := part.(*sdk.TextContent).Text
			if len(text) > 24_500 || !utf8.ValidString(text) || !fenced.MatchString(note.ReplaceAllString(text, "")) {
				t.Fatalf("a part of %d bytes ends with %q", len(text), text[max(len(text)-200, 0):])
			}
			joined.WriteString(note.ReplaceAllString(text, ""))
		}
		if bare.Replace(joined.String()) != bare.Replace(whole.String()) {
			t.Fatal("the parts do not add up to the reply")
		}
	}
}
