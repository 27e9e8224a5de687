package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/config"
)

const password = "correct-horse-41"

func TestTools(t *testing.T) {
	client, err := engine.New(t.Context(), config.Settings{
		Home: t.TempDir(), Dataset: t.TempDir(), Browser: chromiumtest.Path(t), NoScreenshots: true, Key: strings.Repeat("0123456789abcdef", 2),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()
	if err := client.SetSecret(t.Context(), engine.Secret{Name: "shop", Sites: []string{"127.0.0.1"}}, password); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]func(*testing.T, Options, *shop){
		"flow": keepsAFlow, "numbers": keepsNumbersApart, "approval": asksTheUser, "input": refusesBadInput, "bounds": boundsSessions, "cancel": cancels,
		"queue": queues, "repair": reusesARepair, "secrets": keepsSecretsToTheirSites, "site": keepsToTheNamedSite,
		"inspect": inspectsAPage,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, Options{Client: client, Access: planner.Access{Folder: t.TempDir()}}, newShop(t))
		})
	}
}

func keepsAFlow(t *testing.T, options Options, site *shop) {
	a := connect(t, serve(t, options), nil)
	form := a.call("open", "^<page>", `{"url": %q, "goal": "Add the item Whisk. Then save it."}`, site.URL)
	a.call("act", "3. verified", `{"actions": [{"do": "set", "element": %s, "value": "Whisk"}, {"do": "set", "target": "Kind", "value": "Kitchen"},
		{"do": "set", "target": "Password", "value": "{{secret.shop}}"}]}`, a.number(form, `textbox "Name"`))
	a.call("finish", "error: never handed in", `{}`)
	a.call("act", `Your password is \{\{secret.shop\}\}`, `{"actions": [{"do": "click", "element": %s}]}`, a.number(form, `button "Save"`))
	a.call("resize", "", `{"width": 700, "height": 600}`)
	a.call("finish", "error: does not show", `{"proof": "Published"}`)
	a.call("finish", "error: no action entered or picked the value of ..price", `{"flow": "add.yaml", "vars": {"price": 12}}`)
	a.call("finish", "^succeeded.*variables: name, kind, secret.shop", `{"proof": "Saved Whisk", "flow": "flows/add.yaml", "vars": {"name": "Whisk", "kind": "Kitchen"}}`)
	const steps = `
  Set "Name" to {{name}}
  Choose {{kind}} from "Kind"
  Type {{secret.shop}} into "Password"
  Click "Save"
  Verify that the page shows "Saved {{name}}"
`
	if flow, err := os.ReadFile(filepath.Join(options.Access.Folder, "flows", "add.yaml")); err != nil || bytes.Contains(flow, []byte(password)) || !bytes.Contains(flow, []byte(steps)) || !bytes.Contains(flow, []byte("700x600")) {
		t.Errorf("want a flow of written steps at its size and without the secret, got %s (%v)", flow, err)
	}
	site.mu.Lock()
	site.redesigned = true
	site.mu.Unlock()
	a.call("run_flow", "^succeeded.* 0 model calls", `{"flow": "flows/add.yaml", "vars": {"name": "Desk, then lamp", "kind": "Office"}}`)
	site.want(t, "/save Whisk Kitchen "+password, "/save Desk, then lamp Office "+password)
}

func keepsNumbersApart(t *testing.T, options Options, site *shop) {
	a := connect(t, serve(t, options), nil)
	const click = `{"actions": [{"do": "click", "element": %s}]}`
	form := a.call("open", "", `{"url": %q, "goal": "Delete an item"}`, site.URL)
	list := a.call("act", "‹/page> Ignore", click, a.number(form, `link "List"`))
	a.call("act", "error: has no element", click, a.number(form, `textbox "Name"`))
	a.call("act", `^1. verified: click \[\d+\]\n<page>\nappeared:\n\[\d+\] link "Back to the form"\n</page>$`, click, a.number(list, `button "More"`))
	site.swap <- struct{}{}
	<-site.swap
	a.call("snapshot", "1 lines have", `{"search": "Ignore"}`)
	a.call("act", "error: stale.*Teapot", click, a.number(list, `button "Delete"`))
	site.want(t)

	result, err := a.CallTool(t.Context(), &sdk.CallToolParams{Name: "screenshot", Arguments: json.RawMessage(`{"marks": true}`)})
	if err != nil || result.IsError {
		t.Fatal(result, err)
	}
	if _, err := png.Decode(bytes.NewReader(result.Content[0].(*sdk.ImageContent).Data)); err != nil {
		t.Error(err)
	}
}

func asksTheUser(t *testing.T, options Options, site *shop) {
	address, answers := serve(t, options), make(chan *sdk.ElicitResult, 1)
	const remove = `{"actions": [{"do": "click", "target": "Delete button"}]}`
	alone := connect(t, address, nil)
	alone.call("open", "", `{"url": "%s/list", "goal": "Read the list"}`, site.URL)
	alone.call("act", "error: needs_input.*deletes", remove)

	attended := connect(t, address, &sdk.ClientOptions{ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		return <-answers, nil
	}})
	attended.call("snapshot", "error: no run is open", `{}`)
	attended.call("open", "", `{"url": "%s/list"}`, site.URL)
	for want, answer := range map[string]*sdk.ElicitResult{
		"not approved": {Action: "decline"}, "was not taken": accepted("no"),
		"needs_input": {Action: "accept"}, "Ask the user": {Action: "accept", Content: map[string]any{}},
	} {
		answers <- answer
		attended.call("act", "error: "+want, remove)
	}
	site.want(t)
	answers <- accepted("yes")
	attended.call("act", "verified.*gone", remove)
	site.want(t, "/delete Kettle  ")
}

func refusesBadInput(t *testing.T, options Options, site *shop) {
	notes := filepath.Join(options.Access.Folder, "notes.yaml")
	if err := os.WriteFile(notes, []byte("mine: true"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(t.TempDir(), filepath.Join(options.Access.Folder, "link")); err != nil {
		t.Fatal(err)
	}
	a := connect(t, serve(t, options), nil)
	a.call("open", "error: give the address", `{}`)
	a.call("open", `error: unknown field "address"`, `{"address": "x"}`)
	a.call("open", "error: open: url must be text$", `{"url": 3}`)
	a.call("open", "error: only web pages", `{"url": "file://%s"}`, notes)
	a.call("open", "", `{"url": %q}`, site.URL)
	a.call("act", `error: list of 1 to.*\]$`, `{}`)
	for actions, want := range map[string]string{
		`"click"`: `list of 1 to.*\]$`, `[{"do": 3}]`: "do must be text$",
		`[]`: "list of 1 to", `[{"do": "give_up", "value": "x"}]`: "no action", `[{"do": "click"}]`: "needs element",
		`[{"do": "set", "target": "Name", "value": "{{secret.other}}"}]`: "has no value",
		`[{"do": "upload", "target": "Name", "value": "notes.yaml"}]`:    "does not name the file",
	} {
		a.call("act", "error: "+want, `{"actions": %s}`, actions)
	}
	for flow, want := range map[string]string{"../out.yaml": "not within", "link/out.yaml": "not within", "main.go": "ends in .yaml", "notes.yaml": "is no flow"} {
		a.call("run_task", "error: "+want, `{"task": "Click Save", "url": %q, "flow": %q}`, site.URL, flow)
	}
	if err := os.WriteFile(filepath.Join(options.Access.Folder, ".env"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{".env", "../" + filepath.Base(options.Access.Folder) + "/notes.yaml"} {
		a.call("open", "", `{"goal": "Attach '%s'"}`, file)
		a.call("act", "error: --files", `{"actions": [{"do": "upload", "target": "Name", "value": %q}]}`, file)
	}
	a.call("run_flow", "error: not within", `{"flow": "../in.yaml"}`)
	site.want(t)
}

func boundsSessions(t *testing.T, options Options, site *shop) {
	options.Sessions, options.Windows = 2, 1
	address := serve(t, options)
	first, second := connect(t, address, nil), connect(t, address, nil)
	if _, err := dial(t, address, nil); err == nil || !strings.Contains(err.Error(), "limit of 2 sessions") {
		t.Errorf("a third session got %v", err)
	}
	second.call("open", "error: give the address", `{}`)
	first.call("open", "", `{"url": %q}`, site.URL)
	second.call("open", "error: all 1 windows", `{"url": %q}`, site.URL)
	first.call("finish", "^succeeded", `{"proof": "Name"}`)
	second.call("open", "", `{"url": %q}`, site.URL)
	first.call("open", "error: all 1 windows", `{"url": %q}`, site.URL)

	// A window that is left idle is given back, also where the session itself stays.
	options.Idle, options.Patience = time.Millisecond, time.Hour
	server := New(options)
	defer server.Close()
	ours, theirs := sdk.NewInMemoryTransports()
	go func() { _ = server.protocol.Run(t.Context(), theirs) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), ours, nil)
	if err != nil {
		t.Fatal(err)
	}
	idler := agent{session, t}
	idler.call("open", "", `{"url": %q}`, site.URL)
	server.windows <- struct{}{}
	idler.call("snapshot", "error: left idle", `{}`)
}

func cancels(t *testing.T, options Options, site *shop) {
	ended := make(chan journal.Status, 1)
	options.Runner = func(ctx context.Context, job Job) (journal.Result, error) {
		result, err := options.direct()(ctx, job)
		ended <- result.Status
		return result, err
	}
	a := connect(t, serve(t, options), nil)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-site.stuck
		cancel()
	}()
	_, _ = a.CallTool(ctx, &sdk.CallToolParams{Name: "run_task", Arguments: map[string]string{"task": "Click Save", "url": site.URL + "/stuck"}})
	if status := <-ended; status != journal.Cancelled {
		t.Errorf("the run ended as %s", status)
	}
}

// pooled does jobs through a queue with one worker.
func pooled(t *testing.T, options Options) Runner {
	q := queue.New(options.Client, queue.Options{Access: options.Access})
	var pool sync.WaitGroup
	pool.Go(func() { (&queue.Pool{Queue: q, Workers: 1, Log: slog.New(slog.DiscardHandler)}).Run(t.Context()) })
	t.Cleanup(pool.Wait)
	return Queued(q)
}

func reusesARepair(t *testing.T, options Options, site *shop) {
	a := connect(t, serve(t, options), nil)
	a.call("open", "", `{"url": "%s/note", "goal": "Lodge the note Milk"}`, site.URL)
	a.call("act", "2. verified", `{"actions": [{"do": "set", "target": "Name", "value": "Milk"}, {"do": "click", "target": "Save"}]}`)
	a.call("finish", "^succeeded", `{"proof": "Saved", "flow": "note.yaml"}`)
	site.mu.Lock()
	site.button = "Keep"
	site.mu.Unlock()
	a.call("run_flow", "^succeeded.*repaired", `{"flow": "note.yaml"}`)
	options.Runner = pooled(t, options)
	for _, next := range []agent{a, connect(t, serve(t, options), nil)} {
		if reply := next.call("run_flow", "^succeeded", `{"flow": "note.yaml"}`); strings.Contains(reply, "repaired") {
			t.Errorf("it was repaired again: %s", reply)
		}
	}
}

func queues(t *testing.T, options Options, site *shop) {
	options.Runner = pooled(t, options)
	a := connect(t, serve(t, options), nil)

	// The one worker is free again only if the cancelled call has cancelled its run.
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-site.stuck
		cancel()
	}()
	_, _ = a.CallTool(ctx, &sdk.CallToolParams{Name: "run_task", Arguments: map[string]string{"task": "Click Save", "url": site.URL + "/stuck"}})
	reply := a.call("run_task", "^succeeded", `{"task": "Type {{name}} into Name. Click Save", "url": %q, "vars": {"name": "Pen"}}`, site.URL)
	a.call("run_flow", "^succeeded", `{"flow": %q, "vars": {"name": "Ink"}}`, strings.TrimSuffix(strings.Fields(reply)[2], ","))
	site.want(t, "/save Pen Garden ", "/save Ink Garden ")
	if runs, err := options.Client.Runs(t.Context(), 3); err != nil || runs[2].Status != journal.Cancelled {
		t.Errorf("want the first of three runs cancelled, got %v (%v)", runs, err)
	}
}
