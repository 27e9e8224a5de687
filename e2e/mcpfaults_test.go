package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const faultyRecipe = `<!doctype html><title>Soup</title><h1>Soup</h1><img src="/bowl.svg" alt="A bowl"><p>Serves <output>2</output></p>
<button onclick="document.querySelector('output').value *= 2; kitchen.scale(2)">Double</button><script src="/kitchen.js"></script>`

func TestAnAgentFindsFaultsAndLeavesATest(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	u, site := newUser(t), serveHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/":
			fmt.Fprint(w, faultyRecipe)
		case !mended.Load():
			http.NotFound(w, r)
		case r.URL.Path == "/kitchen.js":
			fmt.Fprint(w, "window.kitchen = { scale() {} }")
		default:
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`)
		}
	}))
	agent, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: u.command(t, "mcp", "--evidence", "none")}, nil)
	check(t, err)
	defer func() { _ = agent.Close() }()
	var call func(tool string, arguments map[string]any) string
	call = func(tool string, arguments map[string]any) string {
		result, err := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		check(t, err)
		if text := result.Content[0].(*sdk.TextContent).Text; !strings.HasPrefix(text, "running:") {
			return text
		}
		return call("result", map[string]any{})
	}
	wantIn(t, call("open", map[string]any{"url": site}), "failed request: GET "+site+"/kitchen.js")
	wantIn(t, call("act", map[string]any{"actions": []map[string]string{{"do": "click", "target": "Double"}}}), "1. faulty", "kitchen is not defined")
	wantIn(t, call("inspect", map[string]any{"what": "images"}), "/bowl.svg")
	wantIn(t, call("save_test", map[string]any{"path": "tests/soup.yaml", "name": "Soup"}), "Saved")

	broken := u.test(t, "tests")
	broken.want(t, 1, "Soup failed 6")
	wantIn(t, broken.Tests[0].Error, "kitchen is not defined", "/kitchen.js: 404", "broken image: "+site+"/bowl.svg")
	mended.Store(true)
	u.test(t, "tests").want(t, 0, "Soup passed 3")
}
