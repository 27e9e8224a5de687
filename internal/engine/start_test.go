package engine

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store/apps"
)

// idleClient can read requests, and has no browser to do them.
func idleClient(t *testing.T) *Client {
	t.Helper()
	c, err := New(t.Context(), config.Settings{Home: t.TempDir(), Dataset: t.TempDir(), Key: strings.Repeat("0123456789abcdef", 2)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestATaskStartsOnlyOnTheSiteThatItOpensWith(t *testing.T) {
	c := idleClient(t)
	if _, err := apps.Add(c.store.Apps(), "Tracker", "localhost:3000"); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		site, url, app string
		refused        bool
	}{
		{site: "shop.test", url: "other.test", refused: true},
		{site: "shop.test", url: "myshop.test", refused: true},
		{site: "shop.test", url: "other.test", app: "Shop", refused: true},
		{site: "staging.shop.test", url: "shop.test", refused: true},
		{site: "www.shop.test", url: "staging.shop.test", refused: true},
		{site: "localhost:3000", url: "localhost:3001", refused: true},
		{site: "code.test/acme/web", url: "code.test/acme/website", refused: true},
		{site: "shop.test", url: "about:blank", refused: true},
		{site: "GitHub", url: "localhost:3000", refused: true},
		{site: "GitHub", url: "localhost:3000", app: "Notes", refused: true},
		{site: "Tracker", url: "localhost:3001", refused: true},
		{site: "shop.test"},
		{site: "Shop.test", url: "http://www.shop.test/cart?step=2"},
		{site: "www.shop.test:443", url: "shop.test"},
		{site: "shop.test", url: "admin.shop.test"},
		{site: "localhost:3000", url: "127.0.0.1:3000/issues"},
		{site: "code.test/acme", url: "code.test/acme/web"},
		{site: "Wikipedia", url: "de.wikipedia.org"},
		{site: "GitLab", url: "gitlab.acme.test"},
		{site: "GitHub", url: "localhost:3000", app: "GitHub"},
		{site: "Tracker", url: "localhost:3000/issues"},
		{site: "the Settings page", url: "other.test"},
	} {
		_, err := c.prepare(Request{Task: "On " + test.site + ", click Save", URL: test.url, App: test.app}, nil)
		if (err != nil) != test.refused || err != nil && !strings.Contains(err.Error(), "but its start address") {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestAFlowIsMovedWhicheverSiteItOpensWith(t *testing.T) {
	c := idleClient(t)
	for site, home := range map[string]string{"shop.test": "shop.test", "https://shop.test/cart": "https://shop.test/cart", "GitHub": "github.com"} {
		flow, err := ParseFlow("version: 1\ntask: On "+site+", click Save\nurl: "+home, time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		request, _ := flow.Request("localhost:3000/copy", nil)
		j, err := c.prepare(request, nil)
		if err != nil || j.start.url != "http://localhost:3000/copy" || j.query != "On http://localhost:3000, click Save" {
			t.Errorf("the flow on %s starts at %q as %q: %v", site, j.start.url, j.query, err)
		}
	}
}

func TestAnAppsAddressTakesASecret(t *testing.T) {
	c := idleClient(t)
	_, err := apps.Add(c.store.Apps(), "Shop", "https://ada:{{secret.shop}}@shop.test/?u={{secret.shop}}")
	if err = errors.Join(err, c.SetSecret(t.Context(), Secret{Name: "shop"}, "a@b")); err != nil {
		t.Fatal(err)
	}
	if j, err := c.prepare(Request{Task: "In Shop, click Save"}, nil); err != nil || j.start.url != "https://ada:a%40b@shop.test/?u=a@b" {
		t.Errorf("it starts at %q: %v", j.start.url, err)
	}
}
