package weburl

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"example.test":               "https://example.test",
		" example.test/a?b=c ":       "https://example.test/a?b=c",
		"http://example.test":        "http://example.test",
		"localhost:3000/a":           "http://localhost:3000/a",
		"127.0.0.1":                  "http://127.0.0.1",
		"[::1]:8080":                 "http://[::1]:8080",
		"about:blank":                "about:blank",
		"a.test/?to=https://b.test/": "https://a.test/?to=https://b.test/",
	} {
		if got, err := Parse(text); err != nil || got != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"", "example", "two words.test", "http://", "ftp://example.test", "javascript:alert(1)", "example.test:99999", "http://[", "file://", "file:///home/ada/a.html", "chrome://version", "view-source:https://example.test", "data:text/html,a.b"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %q; want it refused", text, got)
		}
	}
	if _, err := Parse("http://ada:hunter2@example.test:99999/"); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the refusal is %v; want one without the password", err)
	}
}
