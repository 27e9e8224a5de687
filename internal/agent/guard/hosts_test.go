package guard

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func hosts(t *testing.T, texts ...string) Hosts {
	t.Helper()
	list, err := ParseHosts(texts...)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestWhatAHostCovers(t *testing.T) {
	for _, c := range []struct{ host, in, out string }{
		{"example.com", "https://example.com/a http://a.b.EXAMPLE.com.:8080 https://u:p@example.com/%zz", `https://notexample.com https://example.com.evil.test https://example.com@evil.test https://evil.test\@example.com https://evil.test/example.com https://evil.test#@example.com ftp://example.com`},
		{"https://app.example.com/inbox", "https://app.example.com", "https://example.com"},
		{"*.example.com, other.test", "https://a.example.com https://other.test", "https://third.test"},
		{"localhost:3000", "http://localhost:3000/a", "http://localhost:3001 http://localhost http://a.localhost:3000 http://127.0.0.1:3000"},
		{"127.0.0.1", "http://127.0.0.1:1", "http://127.0.0.10 http://a.127.0.0.1"},
		{"example.com:443", "https://example.com", "http://example.com"},
		{"::1", "http://[::1]:80 http://[0::1]", "http://[::2]"},
		{"bücher.example", "https://xn--bcher-kva.example", "https://bucher.example"},
		{"*", "https://any.test", "file:///etc/hosts chrome://version"},
	} {
		list := hosts(t, c.host)
		for _, address := range strings.Fields(c.in + " " + c.out) {
			if want := slices.Contains(strings.Fields(c.in), address); list.Has(address) != want {
				t.Errorf("%s covers %s: want %t", c.host, address, want)
			}
		}
	}
	for _, text := range []string{"", "a b", "a.test;*", "ex*mple.com", "a.test:99999", "a.test,", "<-loopback>", "ada@example.com"} {
		if _, err := ParseHosts(text); err == nil {
			t.Errorf("%q passed for a host", text)
		}
	}
}

func FuzzParseHosts(f *testing.F) {
	for _, seed := range []string{"example.com", "[::1]:80", "https://*.a.test/b", "*", "::1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ParseHosts(text)
		if err != nil {
			return
		}
		if again := hosts(t, list.Strings()...); !slices.Equal(list, again) || strings.ContainsAny(strings.Join(list.Patterns(), ""), ";, </") {
			t.Errorf("%q reads as %q, and then as %q", text, list.Strings(), again.Strings())
		}
	})
}

func TestWhereASecretMayGo(t *testing.T) {
	own := []string{"https://app.example.com/inbox", "http://127.0.0.1:3000", "https://ada.github.io"}
	for _, c := range []struct {
		bound   []string
		in, out string
	}{
		{nil, "https://login.example.com http://127.0.0.1:3000 https://ada.github.io", "http://app.example.com https://example.net http://127.0.0.1:3001 http://localhost:3000 https://eve.github.io null"},
		{[]string{"sso.test", "localhost", "intranet.test:80"}, "https://a.sso.test http://localhost:1 http://intranet.test", "http://sso.test https://app.example.com"},
	} {
		binding := Binding{Name: "key", Hosts: hosts(t, c.bound...), Addresses: own}
		for _, address := range strings.Fields(c.in + " " + c.out) {
			if err := binding.Check(address); (err == nil) != slices.Contains(strings.Fields(c.in), address) {
				t.Errorf("bound to %q, on %s: %v", c.bound, address, err)
			}
		}
	}
}

func TestRobots(t *testing.T) {
	for _, c := range []struct {
		status        int
		text, in, out string
	}{
		{200, "User-agent: *\nDisallow: /private\nAllow: /private/open\nDisallow: /*?sort=", "/ /private/open/a /list", "/private /private/a /list?sort=up"},
		{200, "User-agent: *\nDisallow: /\n\nUser-agent: Errand/1.0\nDisallow: /a$", "/ /ab", "/a"},
		{200, "\ufeffDisallow: /early\r\nUSER-AGENT : * # all\r\nCrawl-delay: soon\r\nnonsense\r\nDisallow: /a # why\r\nDisallow:\r\n", "/early /b", "/a"},
		{200, "User-agent: *\nDisallow: /café\nDisallow: /%7eada\nDisallow: /a/b", "/cafe /a%2Fb", "/caf%C3%A9 /caf%c3%a9 /~ada"},
		{200, "<html>Not found</html>", "/a", ""},
		{404, "", "/a", ""},
		{503, "", "", "/a"},
	} {
		reads := 0
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			reads++
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.text)
		}))
		g := New(Rules{Robots: &Robots{}})
		for _, path := range strings.Fields(c.in + " " + c.out) {
			if err := g.Open(t.Context(), server.URL+path); (err == nil) != slices.Contains(strings.Fields(c.in), path) {
				t.Errorf("with %d %q, %s: %v", c.status, c.text, path, err)
			}
		}
		if server.Close(); reads != 1 {
			t.Errorf("robots.txt was read %d times", reads)
		}
	}
}
