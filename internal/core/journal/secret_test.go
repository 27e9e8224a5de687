package journal

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"html"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// A fixed seed makes a failure repeat; -rapid.seed on the command line overrules it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestRedact(t *testing.T) {
	for _, c := range []struct{ secrets, text, want string }{
		{"swordfish", "a swordfish, two swordfishes", "a •••, two •••es"},
		{"swordfish", "no fish", "no fish"},
		{"SwordFish", "sign in swordfish", "sign in •••"},
		{"p@ss w/rd", "?a=p%40ss+w%2Frd&b=p%2540ss%2520w%252frd", "?a=•••&b=•••"},
		{`a<b>"c"&d`, `a&lt;b&gt;&#34;c&quot;&amp;d a\u003cb\u003e\"c\"\u0026d`, "••• •••"},
		{"swordfish", "Basic YWRhOnN3b3JkZmlzaA==", "Basic YWRhOn•••A=="},
		{"swordfish", `field "sword…" and "swo…"`, `field "•••…" and "swo…"`},
		{"an", "an ant and %20an", "••• ant and %20•••"},
		{"sk_live_Zq7Canary9wXk4p", `["sk_live_", "Zq7Canary9wXk4p"] sk_live_Zq7Canary9`, `["sk_live_", "•••"] •••`},
		{"password123456", "password 123456", "password 123456"},
		{"tr0uB4dor&x9>>?~z", "Tr0ub4dor&X9>>?~Z TR0UB4DOR%26X9%3E%3E%3F~Z ?s=dHIwdUI0ZG9yJng5Pj4%2Ffno%3D", "••• ••• ?s=•••%3D"},
		{"abcabc", "abcabcabc", "•••"},
		{"sword123|123fish", "sword123fish", "•••"},
	} {
		if got := NewRedactor(strings.Split(c.secrets, "|")...).Redact(c.text); got != c.want {
			t.Errorf("%q in %q gave %q, want %q", c.secrets, c.text, got, c.want)
		}
	}
}

func TestSecretIsHiddenInEveryEncoding(t *testing.T) {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	asJSON := func(s string) string { quoted, _ := json.Marshal(s); return inner(string(quoted)) }
	encodings := map[string]func(string) string{
		"plain":       func(s string) string { return s },
		"query":       url.QueryEscape,
		"query twice": func(s string) string { return url.QueryEscape(url.QueryEscape(s)) },
		"path":        url.PathEscape,
		"html":        html.EscapeString,
		"json":        asJSON,
		"json twice":  func(s string) string { return asJSON(asJSON(s)) },
		"go":          func(s string) string { return inner(strconv.QuoteToASCII(s)) },
		"base64":      func(s string) string { return base64.RawStdEncoding.EncodeToString([]byte(s)) },
		"base64 url":  func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
	}
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[!-~][ -~éж日😀]{5,20}`).Draw(t, "secret")
		redactor := NewRedactor(secret)
		for name, encode := range encodings {
			if got := redactor.Redact("⟦" + encode(secret) + "⟧"); got != "⟦"+Mask+"⟧" {
				t.Fatalf("as %s (%s) it became %s", name, encode(secret), got)
			}
		}
	})
}

func FuzzRedact(f *testing.F) {
	f.Add("swordfish", "a ", "…")
	f.Add("aaaaaa", "aaa", "aa")
	f.Add("(a+)*\\[", "%2", "\xff")
	f.Add("\xffpassword", "", "")
	f.Fuzz(func(t *testing.T, secret, before, after string) {
		got := NewRedactor(secret).Redact(before + secret + after)
		hidden := utf8.ValidString(secret) && utf8.RuneCountInString(secret) >= distinctive &&
			strings.TrimSpace(secret) != "" && !strings.Contains(secret, "•")
		if hidden && strings.Contains(got, secret) {
			t.Errorf("%q is still in %q", secret, got)
		}
	})
}
