package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// agent stands in for a coding agent.
type agent struct {
	*sdk.ClientSession
	t *testing.T
}

// serve returns the address of a server over HTTP.
func serve(t *testing.T, options Options) string {
	options.Patience = cmp.Or(options.Patience, time.Hour) // however slow the machine is
	server := New(options)
	listener := httptest.NewServer(server.Handler())
	t.Cleanup(listener.Close)
	t.Cleanup(server.Close)
	return listener.URL
}

func dial(t *testing.T, address string, options *sdk.ClientOptions) (*sdk.ClientSession, error) {
	return sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: address, MaxRetries: -1}, nil)
}

func connect(t *testing.T, address string, options *sdk.ClientOptions) agent {
	t.Helper()
	session, err := dial(t, address, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return agent{session, t}
}

// call returns a tool's text, which must match a pattern. That starts with "error: " if the call should fail.
func (a agent) call(tool, pattern, arguments string, values ...any) string {
	a.t.Helper()
	arguments = fmt.Sprintf(arguments, values...)
	result, err := a.CallTool(a.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.t.Fatal(err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	pattern, fails := strings.CutPrefix(pattern, "error: ")
	if result.IsError != fails || !regexp.MustCompile("(?s)"+pattern).MatchString(text) || strings.Contains(text, password) {
		a.t.Fatalf("%s %s: want /%s/ (error: %t) and no secret, got (error: %t):\n%s", tool, arguments, pattern, fails, result.IsError, text)
	}
	return text
}

func accepted(answer string) *sdk.ElicitResult {
	return &sdk.ElicitResult{Action: "accept", Content: map[string]any{"answer": answer}}
}

func (a agent) number(text, element string) string {
	a.t.Helper()
	found := regexp.MustCompile(`\[(\d+)\] ` + element).FindStringSubmatch(text)
	if found == nil {
		a.t.Fatalf("no %s in:\n%s", element, text)
	}
	return found[1]
}
