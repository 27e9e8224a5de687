package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A client gives up on a request after a minute or so, and most do so whatever progress they hear of.
// So a tool's work outlives the request that began it, and later requests can wait for it.

// call is the work that a request has begun.
type call struct {
	number int
	tool   string
	// key is equal for two requests that ask for the same change. It is "" for a tool that only reads.
	key    string
	cancel context.CancelCauseFunc
	// parts and failed are the reply, once done is closed.
	done   chan struct{}
	parts  []sdk.Content
	failed bool
	// delivered says that the reply has gone to a client that was waiting for it.
	delivered atomic.Bool
	// waiting offers the context of a request that waits, as a question must travel with one. asking says that there is a question.
	waiting chan context.Context
	asking  atomic.Bool

	mu sync.Mutex
	// latest is the last step that was reported, and listener the request that hears of the next.
	latest   string
	listener *progress
}

type callKey struct{}

// callOf takes the context of a tool's work.
func callOf(ctx context.Context) *call {
	c, _ := ctx.Value(callKey{}).(*call)
	return c
}

func (c *call) isDone() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// keptReplies is how many a session can come back to.
const keptReplies = 16

// perform does a tool's work and waits for it. A request that repeats one whose reply has not arrived waits for that instead.
func (s *session) perform(ctx context.Context, request *sdk.CallToolParamsRaw, t tool) *sdk.CallToolResult {
	key := ""
	if t.Annotations == nil || !t.Annotations.ReadOnlyHint {
		key = t.Name + canonical(request.Arguments)
	}
	s.callsMu.Lock()
	// These two submit nothing, and their old reply would show a page that a later call has left.
	onlyLatest := t.Name == "open" || t.Name == "resize"
	at := slices.IndexFunc(s.calls, func(c *call) bool {
		return key != "" && c.key == key && !c.delivered.Load() && (!onlyLatest || c.number == s.lastChange)
	})
	var c *call
	if at >= 0 {
		c = s.calls[at]
	} else {
		c = &call{tool: t.Name, key: key, done: make(chan struct{}), waiting: make(chan context.Context)}
	}
	// The request listens before the work can report anything.
	listener := s.listen(ctx, request, c)
	if at < 0 {
		s.begin(ctx, c, func(ctx context.Context) (sdk.Content, error) { return t.do(s, ctx, request) })
	}
	s.callsMu.Unlock()
	result := s.await(ctx, c, listener, 1)
	if text, is := result.Content[0].(*sdk.TextContent); is && at >= 0 && c.delivered.Load() {
		note := fmt.Sprintf("\nThis is the reply to call %d, which was the same, so nothing was done twice. One more such call would be done anew.", c.number)
		result.Content = []sdk.Content{&sdk.TextContent{Text: text.Text + note}}
	}
	return result
}

// canonical is equal for arguments that differ only in their order and spacing.
func canonical(arguments json.RawMessage) string {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	var text string
	switch {
	case json.Unmarshal(arguments, &text) == nil:
		return fmt.Sprintf("%q", text)
	case json.Unmarshal(arguments, &members) == nil:
		sorted := map[string]string{}
		for name, value := range members {
			sorted[name] = canonical(value)
		}
		return fmt.Sprint(sorted)
	case json.Unmarshal(arguments, &items) == nil:
		for _, item := range items {
			text += canonical(item) + ","
		}
		return "[" + text + "]"
	}
	return string(arguments)
}

// begin needs callsMu.
func (s *session) begin(ctx context.Context, c *call, work func(context.Context) (sdk.Content, error)) {
	s.calls = slices.DeleteFunc(s.calls, func(old *call) bool { return old.delivered.Load() && len(old.parts) == 1 })
	if at := slices.IndexFunc(s.calls, (*call).isDone); at >= 0 && len(s.calls) >= keptReplies {
		s.calls = slices.Delete(s.calls, at, at+1)
	}
	s.begun++
	c.number, s.calls = s.begun, append(s.calls, c)
	if c.key != "" {
		s.lastChange = c.number
	}
	ctx, c.cancel = context.WithCancelCause(context.WithValue(context.WithoutCancel(ctx), callKey{}, c))
	s.working.Go(func() {
		defer close(c.done)
		defer c.cancel(nil)
		defer context.AfterFunc(s.connected, func() { c.cancel(context.Cause(s.connected)) })()
		if limit := s.options.Timeout; limit > 0 {
			var stop context.CancelFunc
			ctx, stop = context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than --timeout %s", limit))
			defer stop()
		}
		content, err := work(ctx)
		if c.failed = err != nil; c.failed {
			content = &sdk.TextContent{Text: err.Error()}
		}
		c.parts = inParts(content, c.number)
	})
}

// await returns a part of a call's reply, from 1, or else says in good time that there is none yet.
func (s *session) await(ctx context.Context, c *call, listener *progress, part int) *sdk.CallToolResult {
	defer listener.stop()
	const beats = 10
	began, beat := time.Now(), time.NewTicker(s.options.Patience/beats)
	defer beat.Stop()
	for ctx.Err() == nil {
		select {
		case <-c.done:
			if part > len(c.parts) {
				return failure(fmt.Errorf("the reply of call %d has no part %d; its last is %d", c.number, part, len(c.parts)))
			}
			if ctx.Err() == nil {
				c.delivered.Store(true)
				return &sdk.CallToolResult{Content: []sdk.Content{c.parts[part-1]}, IsError: c.failed}
			}
		case c.waiting <- ctx:
		case <-beat.C:
			// A client may take its form away when the request that brought it ends.
			if time.Since(began) >= s.options.Patience && !c.asking.Load() {
				return failure(c.stillRunning())
			}
			listener.send("still working")
		case <-ctx.Done():
		}
	}
	s.cancellations.add(c)
	return failure(context.Cause(ctx))
}

// stillRunning is an error, so that no program takes it for the work being done.
func (c *call) stillRunning() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return fmt.Errorf(`running: %s is not done yet, and goes on. Do not start it again; call result with {"call": %d} to wait for it.%s`, c.tool, c.number, c.latest)
}

func failure(err error) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: inParts(&sdk.TextContent{Text: err.Error()}, 0)[:1], IsError: true}
}

type fetching struct {
	Call, Part int
	Cancel     bool
}

// result waits for an earlier call.
func (s *session) result(ctx context.Context, request *sdk.CallToolParamsRaw) *sdk.CallToolResult {
	a, err := argumentsOf[fetching](request)
	if err != nil {
		return failure(err)
	}
	c := s.find(a.Call)
	if c == nil {
		return failure(errors.New("there is no such call to wait for; a reply is kept only until it has been given and another call is made"))
	}
	if a.Cancel {
		c.cancel(errCancelled)
	}
	return s.await(ctx, c, s.listen(ctx, request, c), max(a.Part, 1))
}

// find takes 0 for the latest call whose reply has not been given, or else the latest of all.
func (s *session) find(number int) (found *call) {
	s.callsMu.Lock()
	defer s.callsMu.Unlock()
	for _, c := range s.calls {
		if c.number == number || number == 0 && (found == nil || found.delivered.Load() || !c.delivered.Load()) {
			found = c
		}
	}
	return found
}
