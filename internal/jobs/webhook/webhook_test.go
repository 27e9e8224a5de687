package webhook

import (
	"html"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestAFailureKeepsTheAddressToItself(t *testing.T) {
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/swordfish" {
			t.Errorf("the redirect to %s was followed", r.URL)
		}
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}))
	endpoint, host, err := Endpoint{URL: strings.Replace(receiver.URL, "//", "//ada:swordfish@", 1) + "/swordfish"}.Complete()
	if err != nil || "http://"+host != receiver.URL {
		t.Fatalf("the host is %q (%v)", host, err)
	}
	for _, want := range []string{"follows no redirect", "could not reach"} {
		if _, err := endpoint.Send(t.Context(), "id", nil, time.Now()); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "swordfish") {
			t.Errorf("got %v, want %q", err, want)
		}
		receiver.Close()
	}
	for _, bad := range []Endpoint{{}, {URL: "localhost/swordfish"}, {URL: "http://%/swordfish"}, {URL: receiver.URL, Secret: "swordfish"}, {URL: receiver.URL, Secret: "whsec_c2hvcnQ="}} {
		if _, _, err := bad.Complete(); err == nil || strings.Contains(err.Error(), "swordfish") {
			t.Errorf("%+v gives %v", bad, err)
		}
	}
}

func TestTextStaysTextInSlack(t *testing.T) {
	for padding := range 40 {
		text := strings.Repeat("x", padding) + strings.Repeat("<!channel> é & <a|b> ", 200)
		got := ForSlack(text).Text
		if len(got) > longestSection || strings.ContainsAny(got, "<>") || !utf8.ValidString(got) || strings.Count(got, "&") != strings.Count(got, ";") ||
			!strings.HasPrefix(text, html.UnescapeString(strings.TrimSuffix(got, "…"))) {
			t.Fatalf("it ends in %q, after %d bytes", got[len(got)-40:], len(got))
		}
	}
}
