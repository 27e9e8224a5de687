package mcp

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/errand/errand/internal/engine"
)

func keepsSecretsToTheirSites(t *testing.T, options Options, site *shop) {
	for name, sites := range map[string][]string{"loose": nil, "bank": {"bank.test"}} {
		if err := options.Client.SetSecret(t.Context(), engine.Secret{Name: name, Sites: sites}, "a-secret-of-"+name); err != nil {
			t.Fatal(err)
		}
	}
	flow := "version: 1\ntask: Type {{secret.loose}} into Password. Click Save\nurl: " + site.URL
	if err := os.WriteFile(filepath.Join(options.Access.Folder, "loose.yaml"), []byte(flow), 0o600); err != nil {
		t.Fatal(err)
	}
	const unbound = "error: bound to no site.*errand secrets bind loose"
	for _, options.Runner = range []Runner{nil, pooled(t, options)} {
		a := connect(t, serve(t, options), nil)
		a.call("open", unbound, `{"url": %q, "goal": "Sign in with {{secret.loose}}"}`, site.URL)
		a.call("open", "", `{"url": %q}`, site.URL)
		a.call("act", unbound, `{"actions": [{"do": "set", "target": "Password", "value": "{{secret.loose}}"}]}`)
		a.call("act", "error: bound to bank.test", `{"actions": [{"do": "set", "target": "Password", "value": "{{secret.bank}}"}]}`)
		a.call("run_task", unbound, `{"task": "Type {{secret.loose}} into Password. Click Save", "url": %q}`, site.URL)
		a.call("run_task", unbound, `{"task": "Click Save", "url": "%s/save?name={{secret.loose}}"}`, site.URL)
		a.call("run_task", "error: bound to bank.test", `{"task": "Click Save", "url": "%s/save?name={{secret.bank}}"}`, site.URL)
		a.call("run_flow", unbound, `{"flow": "loose.yaml"}`)
	}
	site.want(t)
}

func keepsToTheNamedSite(t *testing.T, options Options, site *shop) {
	a := connect(t, serve(t, options), nil)
	a.call("run_task", "error: but its start address", `{"task": "On localhost:1, click Save", "url": %q}`, site.URL)
	a.call("open", "error: but its start address", `{"goal": "On localhost:1, save the item", "url": %q}`, site.URL)
	site.want(t)
}
