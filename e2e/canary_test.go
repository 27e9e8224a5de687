package e2e

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/png"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
)

const (
	canary         = `Zq7canary &<k>"é+/9w`
	canaryPassword = "Xk4pass-w0rd&more"
	canaryKey      = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
)

// The page draws whatever is secret in pure red, which nothing else is, so that a picture can be searched for it.
const echoPage = `<!doctype html><meta charset="utf-8"><style>.secret, #key, .digit { color: red; font: bold 20px sans-serif; caret-color: black }</style>
<form method="post" action="/in"><p><label>Password <input type="password" name="password"></label>
<p><label>API key <input id="key" name="key" size="40"></label>
<fieldset><legend>Code</legend>` + `%s</fieldset><button>Continue</button></form><p class="secret" id="echo"></p>
<script>key.onchange = () => { echo.textContent = "Typed " + key.value; console.error(JSON.stringify(key.value)); };
for (const box of document.querySelectorAll(".digit")) box.oninput = () => box.nextElementSibling?.focus();</script>`

func serveEchoes(t *testing.T) (address string, codes *[]string) {
	codes = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key, password := r.FormValue("key"), r.FormValue("password")
		switch code := strings.Join(r.PostForm["digit"], ""); {
		case r.URL.Path == "/in" && key == canary && password == canaryPassword && totp.Validate(code, canaryKey):
			*codes = append(*codes, code)
			http.SetCookie(w, &http.Cookie{Name: "who", Value: base64.RawURLEncoding.EncodeToString([]byte(password))})
			http.Redirect(w, r, "/home?"+url.Values{"key": {key}, "password": {password}, "code": {code}}.Encode(), http.StatusSeeOther)
		case r.URL.Path == "/in":
			http.Error(w, "Wrong", http.StatusForbidden)
		case r.URL.Path == "/home":
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprintf(w, `<title>%s</title><style>.secret { color: red; font: bold 20px sans-serif }</style><h1>Welcome back</h1>`, html.EscapeString(key))
			for _, secret := range []string{key, password, r.FormValue("code")} {
				asJSON, _ := json.Marshal(secret)
				for _, form := range []string{secret, url.QueryEscape(secret), string(asJSON), html.EscapeString(secret), base64.StdEncoding.EncodeToString([]byte("ada:" + secret))} {
					fmt.Fprintf(w, `<div class="secret" title="%s">%[1]s</div>`, html.EscapeString(form))
				}
			}
			fmt.Fprintf(w, `<iframe srcdoc="<b style='color: red'>%s</b>"></iframe>`, html.EscapeString(html.EscapeString(password)))
		default:
			fmt.Fprintf(w, echoPage, strings.Repeat(`<input class="digit" name="digit" maxlength="1" style="width: 30px">`, 6))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, codes
}

// overhear passes requests on to an address, or with "" to none, and keeps their bodies.
func overhear(t *testing.T, address string) (proxy string, heard func() []byte) {
	var mu sync.Mutex
	var bodies []byte
	to, _ := url.Parse(address)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		bodies = append(bodies, body...)
		mu.Unlock()
		if r.Body = io.NopCloser(bytes.NewReader(body)); address != "" {
			httputil.NewSingleHostReverseProxy(to).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func() []byte { mu.Lock(); defer mu.Unlock(); return bodies }
}

// say runs any command, and returns all that it printed.
func (u user) say(t *testing.T, stdin string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), u.binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.WaitDelay = u.folder, append(u.env[:len(u.env):len(u.env)], "ERRAND_BROWSER="+u.browser), strings.NewReader(stdin), 10*time.Second
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("errand %q: %v\n%s", args, err, output)
	}
	return output
}

func TestSecretsAreInNoByte(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	site, codes := serveEchoes(t)
	m := serveModel(t, script{turns: []string{
		`[{"do": "set", "target": "Password", "value": "{{secret.3}}"}, {"do": "set", "target": "API key", "value": "{{secret.key}}"}, {"do": "set", "target": "Code", "value": "{{secret.code}}"}]`,
		`[{"do": "click", "target": "Continue"}, {"do": "read_page"}]`,
		`[{"do": "task_complete", "text": "Welcome back"}]`,
	}})
	var prompts func() []byte
	m.url, prompts = overhear(t, strings.TrimSuffix(m.url, "/v1"))
	collector, traces := overhear(t, "")
	u = u.withModel(m)
	u.env = append(u.env, "OTEL_EXPORTER_OTLP_ENDPOINT="+collector)

	printed := u.say(t, canary+"\n", "secrets", "set", "key")
	printed = append(printed, u.say(t, canaryKey, "secrets", "set", "code", "--totp")...)
	printed = append(printed, u.say(t, "", "run", "--json", "--verbose", "--url", site,
		"Somehow get in with the API key {{secret.key}}, the code {{secret.code}} and the password "+canaryPassword)...)
	for _, command := range []string{"secrets", "runs show last --verbose", "plans --json", "flow save last in.yaml", "export last --format zip --out run.zip",
		"export last --format jsonl --out run.jsonl", "export last --format playwright --out in.spec.ts"} {
		printed = append(printed, u.say(t, "", strings.Fields(command)...)...)
	}
	printed = append(printed, u.say(t, "", "snapshot", "--json", site+"/home?key="+url.QueryEscape(canary))...)
	if len(*codes) != 1 {
		t.Fatalf("the site took %d sign-ins:\n%s", len(*codes), printed)
	}

	if flow, _ := os.ReadFile(filepath.Join(u.folder, "in.yaml")); !bytes.Contains(flow, []byte("plans:")) {
		t.Errorf("the flow has no plan:\n%s", flow)
	}

	s := search{T: t, digits: regexp.MustCompile(`\W` + (*codes)[0] + `\W|(textbox[^|\n]{0,30} (with|=) \\?"|"(text|value)": ?"|Enter \\")\d\\?"`)}
	for _, secret := range []string{canary, canaryPassword, canaryKey} {
		// No encoding of URLs, JSON or HTML touches the start, and base64 spells it in one of three ways.
		s.traces = append(s.traces, secret[:7], strings.ToLower(secret[:7]))
		for shift := range 3 {
			s.traces = append(s.traces, base64.StdEncoding.EncodeToString([]byte(secret[shift:][:6])))
		}
	}
	s.in("what errand printed", printed)
	s.in("the model's requests", prompts())
	s.in("the traces", traces())
	s.inFolder(u.folder)
	if s.pictures < 10 || len(traces()) == 0 || !bytes.Contains(prompts(), []byte("Welcome back")) {
		t.Errorf("too little was searched: %d pictures, and %d bytes of traces", s.pictures, len(traces()))
	}
}

func TestASecretNamesNoFolderOrDownload(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/file" {
			w.Header().Set("Content-Disposition", `attachment; filename="`+r.FormValue("q")+`.txt"`)
			fmt.Fprint(w, "One result")
			return
		}
		fmt.Fprintf(w, `<!doctype html><form><input type="search" name="q"></form><a href="/file?%s">Export</a>`, r.URL.RawQuery)
	}))
	t.Cleanup(site.Close)
	u := newUser(t)
	u.env = append(u.env, "ERRAND_SECRET_KEY=Tr0ub4dor-x9")
	s := search{T: t, traces: []string{"r0ub4dor"}, digits: regexp.MustCompile(`ub4dor.x9`)}
	s.in("what errand printed", u.say(t, "", "run", "--json", "--url", site.URL, "Search for {{secret.key}}. Click Export."))
	s.inFolder(u.folder)
}

// search looks for secrets in bytes, and in the archives and pictures that those hold.
type search struct {
	*testing.T
	traces   []string
	digits   *regexp.Regexp
	pictures int
}

var inlinePicture = regexp.MustCompile(`data:image/png;base64,([\w+/=]+)`)

func (s *search) inFolder(folder string) {
	check(s, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); err == nil {
			s.in(path, append(content, path...))
		}
		return err
	}))
}

func (s *search) in(name string, content []byte) {
	for _, trace := range s.traces {
		if at := bytes.Index(content, []byte(trace)); at >= 0 {
			s.Errorf("%s holds a secret: %q", name, content[max(at-80, 0):min(at+40, len(content))])
		}
	}
	if found := s.digits.Find(content); found != nil && !bytes.HasPrefix(content, []byte("\x89PNG")) {
		s.Errorf("%s holds the code, or a digit of it: %q", name, found)
	}
	if picture, err := png.Decode(bytes.NewReader(content)); err == nil {
		// Marks and rings have reds of their own, but none so pure.
		if s.pictures++; hasPureRed(picture) {
			s.Errorf("%s shows a secret", name)
		}
	}
	for _, found := range inlinePicture.FindAllSubmatch(content, -1) {
		picture, _ := base64.StdEncoding.DecodeString(string(found[1]))
		s.in("a picture in "+name, picture)
	}
	if plain, err := gzip.NewReader(bytes.NewReader(content)); err == nil {
		unpacked, _ := io.ReadAll(plain) // it ends in the file's name
		s.in(name+", unpacked", unpacked)
	}
	if archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content))); err == nil {
		for _, file := range archive.File {
			unpacked, _ := fs.ReadFile(archive, file.Name)
			s.in(name+"/"+file.Name, unpacked)
		}
	}
}

func hasPureRed(picture image.Image) bool {
	pixels, plain := picture.(*image.RGBA)
	for y := 0; plain && y < pixels.Rect.Dy(); y++ {
		if bytes.Contains(pixels.Pix[y*pixels.Stride:][:pixels.Stride], []byte{255, 255, 0, 0, 255}) {
			return true
		}
	}
	return false
}
