package task

import (
	"strings"
	"testing"
)

func TestTheStartIsTakenFromTheText(t *testing.T) {
	for _, c := range []struct{ text, url, steps string }{
		{"Go to shop.test. Click Save", "https://shop.test", "Go to shop.test|Click Save"},
		{"On shop.test, click Save", "https://shop.test", "click Save"},
		{"Search for lamps on http://localhost:3000/shop", "http://localhost:3000/shop", "Search for lamps"},
		{"shop.test\nClick Save", "https://shop.test", "Click Save"},
		{"Type shop.test into Website", "", "Type shop.test into Website"},
		{"Type ada@shop.test into Email", "", "Type ada@shop.test into Email"},
		{`Click on "shop.test"`, "", `Click on "shop.test"`},
		{"Click on shop.test", "", "Click on shop.test"},
		{"Click Save. Go to shop.test", "", "Click Save|Go to shop.test"},
		{"Click Save. On shop.test, click Buy", "https://shop.test", "Click Save|On shop.test, click Buy"},
		{"On a.test, click Save. On b.test, click Buy", "https://a.test", "click Save|On b.test, click Buy"},
	} {
		task := parsed(t, c.text, nil)
		if steps := strings.Join(task.Steps, "|"); task.URL != c.url || steps != c.steps {
			t.Errorf("%q starts at %q with %q; want %q with %q", c.text, task.URL, steps, c.url, c.steps)
		}
	}
}

func TestInApp(t *testing.T) {
	names := []string{"Linear", "YouTube", "GitHub", "Google", "Google Docs"}
	for _, c := range []struct{ text, app, steps string }{
		{"Create a project in Linear", "Linear", "Create a project"},
		{"Create a project in linear named Apollo", "Linear", "Create a project named Apollo"},
		{"On YouTube, search for jazz", "YouTube", "search for jazz"},
		{"Search YouTube for jazz", "YouTube", "Search for jazz"},
		{"Open Linear. Click Inbox", "Linear", "Click Inbox"},
		{"Open Linear", "Linear", "Open the app"},
		{"Create a document in Google Docs", "Google Docs", "Create a document"},
		{"Click on GitHub", "", "Click on GitHub"},
		{"Type ada in GitHub", "", "Type ada in GitHub"},
		{"Search for Linear", "", "Search for Linear"},
		{`Type "made in Linear" into Notes`, "", `Type "made in Linear" into Notes`},
		{"Click Enrol in Linear Algebra", "", "Click Enrol in Linear Algebra"},
	} {
		task := parsed(t, c.text, nil)
		original := strings.Join(task.Steps, "|")
		app, rest, ok := task.InApp(names)
		if steps := strings.Join(rest.Steps, "|"); app != c.app || ok != (c.app != "") || steps != c.steps {
			t.Errorf("%q is in %q (%t) with %q; want %q with %q", c.text, app, ok, steps, c.app, c.steps)
		}
		if strings.Join(task.Steps, "|") != original {
			t.Errorf("InApp changed the steps of %q", c.text)
		}
	}
}

func TestOpening(t *testing.T) {
	for text, want := range map[string]string{
		"On shop.test, click Save":                        "shop.test",
		"on https://Shop.test/a click Save":               "https://Shop.test/a",
		"On localhost:3000:\n1. Click Save":               "localhost:3000",
		"Do the following:\n- On shop.test, click Save":   "shop.test",
		"Open the browser. On shop.test, click Save":      "shop.test",
		"On the site shop.test, click Save":               "shop.test",
		"On the shop.test website, click Save":            "shop.test",
		"On shop.test/{{page}}, click Save":               "shop.test/cart",
		"Search for lamps on shop.test":                   "shop.test",
		"In linear, create a project":                     "linear",
		"On the GitHub website, star the first project":   "GitHub",
		"In Google Docs, create a document":               "Google Docs",
		"On GitHub:\nClick Save":                          "GitHub",
		"On the Settings page, click Save":                "",
		"On the GitHub tab, click Connect":                "",
		"In Linear Algebra, click Enrol":                  "",
		`In "shop.test", click Delete`:                    "",
		"Type shop.test into Website":                     "",
		"Set Homepage to https://shop.test":               "",
		"Click Save. On shop.test, click Buy":             "",
		"Click Save. Go to shop.test":                     "",
		"Create a project in Linear":                      "",
		"Click Integrations. On GitHub, click Disconnect": "",
	} {
		if got := parsed(t, text, map[string]string{"page": "cart"}).Opening([]string{"Linear", "GitHub", "Google", "Google Docs"}); got != want {
			t.Errorf("%q opens with %q, want %q", text, got, want)
		}
	}
}

func TestALaterAppIsGoneTo(t *testing.T) {
	for text, want := range map[string]string{
		"In Linear, click A. In Notion, click B. In Linear, click C": "In Linear, click A|On https://Notion.test, click B|On https://Linear.test, click C",
		"In Linear, click A. In Linear, click B":                     "In Linear, click A|In Linear, click B",
		"Click Integrations. In Notion, click Connect":               "Click Integrations|In Notion, click Connect",
	} {
		task := parsed(t, text, nil).WithApps([]string{"Linear", "Notion"}, func(name string) string { return "https://" + name + ".test" })
		if got := strings.Join(task.Steps, "|"); got != want {
			t.Errorf("%q has the steps %q; want %q", text, got, want)
		}
	}
}
