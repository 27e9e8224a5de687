// Package inprocess is a client for an MCP server in the same process, so that other frontends can offer the very same tools.
package inprocess

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// protocolVersion is the latest that has sessions.
const protocolVersion = "2025-11-25"

// Client is one session with a server. It cannot put questions to a user, so it never gives an approval.
type Client struct {
	session *sdk.ClientSession
	served  chan struct{}
}

// Connect runs a server over a pair of pipes. Close the client when done.
func Connect(ctx context.Context, serve func(context.Context, io.Reader, io.Writer) error) (*Client, error) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	served := make(chan struct{})
	go func() {
		defer close(served)
		err := serve(context.WithoutCancel(ctx), serverIn, serverOut)
		serverIn.CloseWithError(err)
		serverOut.CloseWithError(err)
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "errand"}, nil).
		Connect(ctx, &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, &sdk.ClientSessionOptions{ProtocolVersion: protocolVersion})
	if err != nil {
		_ = clientOut.Close()
		return nil, fmt.Errorf("could not reach errand's own tools: %w", err)
	}
	return &Client{session, served}, nil
}

// Close waits for the calls that are open, and then for the server to see the client go.
func (c *Client) Close() {
	_ = c.session.Close() // pipes close without fail
	<-c.served
}

// Tool is one of the server's.
type Tool struct {
	Name, Description string
	Arguments         Schema `json:"inputSchema"`
}

// Schema is as much of JSON Schema as the tools use.
type Schema struct {
	Type, Description string
	Enum, Required    []string
	Items             *Schema
	Properties        map[string]Schema
	Others            *Schema `json:"additionalProperties"`
}

// Tools lists them by name.
func (c *Client) Tools(ctx context.Context) (tools []Tool, err error) {
	listed, err := c.session.ListTools(ctx, nil)
	if err != nil {
		return nil, err
	}
	// The SDK gives schemas as untyped maps.
	text, err := json.Marshal(listed.Tools)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &tools)
	return tools, err
}

// Result is a tool's reply. Picture is a PNG, or nil.
type Result struct {
	Text    string
	Picture []byte
	Failed  bool
}

// timingOut makes a context's end pass for a timeout, which is the reason that the SDK then gives the server.
type timingOut struct{ context.Context }

func (t timingOut) Err() error {
	if t.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

// Call returns an error only if the tool gave no reply. When the context ends it stops waiting, and the tool's work goes on.
func (c *Client) Call(ctx context.Context, tool string, arguments json.RawMessage) (Result, error) {
	reply, err := c.session.CallTool(timingOut{ctx}, &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return Result{}, err
	}
	result := Result{Failed: reply.IsError}
	var texts []string
	for _, content := range reply.Content {
		switch content := content.(type) {
		case *sdk.TextContent:
			texts = append(texts, content.Text)
		case *sdk.ImageContent:
			result.Picture = content.Data
		}
	}
	result.Text = strings.Join(texts, "\n")
	return result, nil
}
