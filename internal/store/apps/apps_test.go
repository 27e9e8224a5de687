package apps

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOwnAppsExtendAndOverruleTheBuiltIn(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	lookUp := func(name string) App {
		list, err := Load(Home(home))
		if err != nil {
			t.Fatal(err)
		}
		app, _ := list.Named(name)
		return app
	}
	for _, app := range []App{{Name: "linear", URL: "https://linear.app/old"}, {Name: "LINEAR", URL: "https://linear.app/acme"}, {Name: "Our Wiki", URL: "http://wiki.test/a"}} {
		if _, err := Add(Home(home), app.Name, app.URL); err != nil {
			t.Fatal(err)
		}
	}
	if got := lookUp("Linear"); got != (App{"Linear", "https://linear.app/acme", true}) || lookUp("our-wiki").Name != "Our Wiki" {
		t.Errorf("got %+v and %+v", got, lookUp("our-wiki"))
	}
	if err := Remove(Home(home), "linear"); err != nil || lookUp("Linear").URL != "https://linear.app" {
		t.Errorf("after removing it: %+v, %v", lookUp("Linear"), err)
	}
	if err := Remove(Home(home), "Notion"); err == nil {
		t.Error("a built-in app was removed")
	}
	for name, address := range map[string]string{" ": "https://a.test", "https://a.test": "https://a.test", "Wiki": "not an address"} {
		if _, err := Add(Home(home), name, address); err == nil {
			t.Errorf("%q at %q was added", name, address)
		}
	}
}

func TestAt(t *testing.T) {
	list := append(List{{Name: "Shop", URL: "http://localhost:3000/admin"}}, builtIn...)
	for address, want := range map[string]string{
		"https://linear.app/acme/team":    "Linear",
		"https://YouTube.com:443/watch":   "YouTube",
		"https://www.google.com/maps/dir": "Google Maps",
		"https://www.google.com/mapsx":    "Google",
		"http://localhost:3000/login":     "Shop",
		"http://localhost:3001/admin":     "",
		"https://linear.app.example.test": "",
		"about:blank":                     "",
	} {
		if app, _ := list.At(address); app.Name != want {
			t.Errorf("%s is at %q, want %q", address, app.Name, want)
		}
	}
}

func TestUnreadableFileIsNeverOverwritten(t *testing.T) {
	for content, want := range map[string]string{`{"version": 2, "apps": {}}`: "newer errand", `{"apps": [`: "correct the file"} {
		home := t.TempDir()
		if err := os.WriteFile(filepath.Join(home, fileName), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Add(Home(home), "Wiki", "https://wiki.test"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", content, err)
		}
	}
}
