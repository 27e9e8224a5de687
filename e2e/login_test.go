package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/errand/errand/internal/browser/chromium"
	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

// person sits at a screen, and types into errand's browser through a debugging port of their own.
type person struct {
	user
	port int
}

func seat(t *testing.T, u user) person {
	var err error
	if u.browser, err = chromium.Find(true); err != nil {
		chromiumtest.Skip(t, err.Error())
	}
	if _, err := exec.LookPath("Xvfb"); err != nil {
		chromiumtest.Skip(t, "a visible browser needs Xvfb; install it")
	}
	screen := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1300x950x24")
	said, err := screen.StdoutPipe()
	check(t, err)
	check(t, screen.Start())
	t.Cleanup(func() { _, _ = screen.Process.Signal(os.Interrupt), screen.Wait() })
	display, err := bufio.NewReader(said).ReadString('\n')
	check(t, err)
	u.env = append(slices.Clip(u.env), "WAYLAND_DISPLAY=", "DISPLAY=:"+strings.TrimSpace(display))
	return person{user: u, port: freePort(t)}
}

// attend runs errand, does the person's part once errand has said the cue, and then presses Enter.
func (p person) attend(t *testing.T, cue string, part func(), args ...string) {
	t.Helper()
	u := p.withBrowserFlag(t, fmt.Sprint("--remote-debugging-port=", p.port))
	cmd := exec.CommandContext(t.Context(), u.binary, args...)
	cmd.Dir, cmd.Env = u.folder, append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser)
	keyboard, err := cmd.StdinPipe()
	check(t, err)
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(stderr, &said)); lines.Scan(); {
		if strings.Contains(lines.Text(), cue) {
			part()
			_, _ = io.WriteString(keyboard, "\n")
		}
	}
	if err := cmd.Wait(); err != nil || !strings.Contains(said.String(), cue) {
		t.Fatalf("errand %s ended with %v, and should have said %q:\n%s", args, err, cue, &said)
	}
}

// until waits for a page on which an expression holds, and returns the way to send it commands.
func (p person) until(t *testing.T, expression string) func(method string, params map[string]any) string {
	t.Helper()
	for deadline := time.Now().Add(hangLimit); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		var tabs []struct{ Type, WebSocketDebuggerURL string }
		if reply, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/json", p.port)); err == nil {
			_, _ = json.NewDecoder(reply.Body).Decode(&tabs), reply.Body.Close()
		}
		for _, tab := range tabs {
			socket, _, err := websocket.Dial(t.Context(), tab.WebSocketDebuggerURL, nil) //nolint:bodyclose // the socket owns it
			if err != nil {
				continue
			}
			t.Cleanup(func() { _ = socket.CloseNow() })
			send := func(method string, params map[string]any) string {
				var reply json.RawMessage
				_ = wsjson.Write(t.Context(), socket, map[string]any{"id": 1, "method": method, "params": params})
				_ = wsjson.Read(t.Context(), socket, &reply)
				return string(reply)
			}
			if tab.Type == "page" && strings.Contains(send("Runtime.evaluate", map[string]any{"expression": expression}), `"value":true`) {
				return send
			}
		}
	}
	t.Fatalf("no page came to have %s", expression)
	return nil
}

func (p person) signInToGitea(t *testing.T) {
	send := p.until(t, `document.readyState === "complete" && !!document.querySelector("[type=password]")`)
	for _, entry := range [][2]string{{"#user_name", giteaUser}, {"#password", giteaPassword}} {
		send("Runtime.evaluate", map[string]any{"expression": fmt.Sprintf("document.querySelector(%q).focus()", entry[0])})
		send("Input.insertText", map[string]any{"text": entry[1]})
	}
	send("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13})
	p.until(t, `!!document.querySelector("[data-url$=logout], [href$=logout]")`)
}

func TestAVisibleSignInServesAHeadlessRun(t *testing.T) {
	t.Parallel()
	u, settings := newUser(t), string(startGitea(t))+"/user/settings"
	p := seat(t, u)
	const task = `Verify that Full Name contains "Ada Lovelace"`
	p.attend(t, "press Enter", func() { p.signInToGitea(t) }, "login", settings)
	u.run(t, settings, task, "--evidence", "none").wantSuccess(t)

	// Another profile is not signed in, so its run waits for the person.
	p.attend(t, "Sign in in the browser", func() { p.signInToGitea(t) }, "run", "--headed", "--evidence", "none", "--profile", "work", "--url", settings, task)
	u.run(t, settings, task, "--evidence", "none", "--profile", "work").wantSuccess(t)
}

// serveVault signs in whoever opens /in in a browser that is not automated, and shows at / what a browser has kept.
func serveVault(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/in" {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "canary-cookie", HttpOnly: true})
			_, _ = io.WriteString(w, `<script>localStorage.token = "canary-item"; const o = indexedDB.open("auth", 3);
				o.onupgradeneeded = () => o.result.createObjectStore("s").put({ at: new Date(5), b: new Uint8Array([9]) }, "k");
				o.onsuccess = () => document.title = "in"</script>`)
			return
		}
		_, _ = fmt.Fprintf(w, `<body><script>const o = indexedDB.open("auth"); o.onsuccess = () => o.result.transaction("s").objectStore("s").get("k").onsuccess =
			({ target: { result } }) => document.body.innerHTML = "<p>" + [%q, localStorage.token, o.result.version, result.at.getTime(), result.b[0]].join(" ")</script>`, r.Header.Get("Cookie"))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAPlainSignInGoesToPlaywrightAndBack(t *testing.T) {
	t.Parallel()
	u, vault := newUser(t), serveVault(t)
	p := seat(t, u)
	const kept = "session=canary-cookie canary-item 3 5 9"
	p.attend(t, "press Enter", func() { p.until(t, `document.title === "in"`) }, "login", "--plain", vault+"/in")
	u.run(t, vault, `Verify that "`+kept+`" is visible`, "--evidence", "none").wantSuccess(t)
	check(t, execute(u.command(t, "logins", "export", vault, "ours.json")))

	needLibraries(t)
	library, err := filepath.Abs(filepath.Join(webFolder, "node_modules", "playwright-core"))
	check(t, err)
	node := exec.CommandContext(t.Context(), "node", "-e", fmt.Sprintf(`(async () => {
		const browser = await require(%q).chromium.launch({ executablePath: %q });
		const context = await browser.newContext({ storageState: "ours.json" }), page = await context.newPage();
		await page.goto(%q); await page.getByText(%q).waitFor();
		await context.storageState({ path: "theirs.json", indexedDB: true }); await browser.close(); })()`, library, u.browser, vault, kept))
	node.Dir = u.folder
	check(t, execute(node))

	other := newUser(t)
	check(t, execute(other.command(t, "logins", "import", vault, filepath.Join(u.folder, "theirs.json"))))
	files, _ := filepath.Glob(filepath.Join(other.folder, "home", "errand.db*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte("canary")) {
			t.Errorf("%s holds the sign-in unencrypted", file)
		}
	}
	other.run(t, vault, `Verify that "`+kept+`" is visible`, "--evidence", "none").wantSuccess(t)
}

func TestARunGoesOnWhenThePersonHasSolvedACaptcha(t *testing.T) {
	t.Parallel()
	file, err := readPageFile("testdata/pages/obstacles/captcha.txtar")
	check(t, err)
	p, s := seat(t, newUser(t)), serveSite(t, file)
	p.attend(t, "Solve the CAPTCHA", func() {
		p.until(t, `!!document.querySelector("[type=checkbox]")`)("Runtime.evaluate", map[string]any{"expression": `document.querySelector("[type=checkbox]").click()`})
	}, "run", "--headed", "--evidence", "none", "--url", s.server.URL+"/box.html", `Type "ada@example.test" into Email and click Subscribe`)
	s.close()
	wantChanges(t, "saved", s.saved, []string{`{"email": "ada@example.test", "human": "on"}`})
}
