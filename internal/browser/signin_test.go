package browser

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// serveAccount shows what its server and its first script are given. A visit to /in signs in.
func serveAccount(t *testing.T) string {
	return serve(t, func(w http.ResponseWriter, r *http.Request) string {
		if r.URL.Path == "/in" {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "s-1", HttpOnly: true})
			return `<script>localStorage.token = "t-1"; sessionStorage.draft = "d-1"</script>In`
		}
		return fmt.Sprintf(`<p>cookies [%s]</p>
			<script>for (const kind of ["local", "session"]) document.write("<p>" + kind + " [" + Object.entries(window[kind + "Storage"]).sort().join(" ") + "]</p>")</script>
			<button onclick="localStorage.clear(); sessionStorage.clear()">Forget</button>
			<button onclick="localStorage.clear(); location = '%s'">Sign out</button>`, r.Header.Get("Cookie"), r.FormValue("then"))
	})
}

// signInOf returns a window's sign-in as a later run gets it.
func signInOf(t testing.TB, w *Window) storagestate.State {
	t.Helper()
	state, _ := w.SignIn(t.Context())
	stored, err := state.Encode()
	check(t, err)
	state, err = storagestate.Decode(stored)
	check(t, err)
	return state
}

// awaitShown waits for what a page shows once its databases have answered.
func awaitShown(t testing.TB, w *Window, last string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !shows(look(t, w), last) && time.Now().Before(deadline); {
		w.Pause(t.Context(), 20*time.Millisecond)
	}
	wantShown(t, look(t, w), last)
}

func TestASignInServesALaterWindow(t *testing.T) {
	b, address := sharedBrowser(t), serveAccount(t)
	saved := signInOf(t, visit(t, b, WindowOptions{}, address+"/in"))
	wantShown(t, look(t, visit(t, b, WindowOptions{SignIn: saved}, address)), "cookies [session=s-1]", "local [token,t-1]", "session [draft,d-1]")
	wantShown(t, look(t, visit(t, b, WindowOptions{}, address)), "cookies []", "local []", "session []")
}

func versionOne(t *testing.T, address string) storagestate.State {
	saved, err := os.ReadFile("testdata/signin-v1.json")
	check(t, err)
	state, err := storagestate.Decode(bytes.ReplaceAll(saved, []byte("http://127.0.0.1:PORT"), []byte(address)))
	check(t, err)
	return state
}

func TestStorageThatThePageClearedStaysCleared(t *testing.T) {
	address := serveAccount(t)
	w := visit(t, sharedBrowser(t), WindowOptions{SignIn: versionOne(t, address)}, address)
	wantShown(t, look(t, w), "cookies [session=s-1]", "local [token,t-1]", "session [draft,d-1]")
	clickOn(t, w, "Forget")
	wantShown(t, act(t, w, journal.Action{Verb: step.Reload}), "local []", "session []")
	if left := signInOf(t, w).Origins; len(left) > 0 {
		t.Errorf("what was cleared is still in the sign-in: %v", left)
	}
}

func TestASignOutThatLeavesTheSiteSticks(t *testing.T) {
	address := serveAccount(t)
	w := visit(t, sharedBrowser(t), WindowOptions{SignIn: versionOne(t, address)}, address+"?then="+servePage(t, "Goodbye"))
	wantShown(t, clickOn(t, w, "Sign out"), "Goodbye")
	if left := signInOf(t, w).Origins[address].Local; len(left) > 0 {
		t.Errorf("the token is still in the sign-in: %v", left)
	}
}

func TestAPopUpThatClosesItselfIsKeptAndSeeded(t *testing.T) {
	var asked atomic.Int32
	provider := serve(t, func(http.ResponseWriter, *http.Request) string {
		asked.Add(1)
		return `<script>const was = localStorage.account; localStorage.account = "ada"; opener.postMessage("was " + was, "*"); close()</script>`
	})
	provider = strings.Replace(provider, "127.0.0.1", "localhost", 1)
	app := servePage(t, fmt.Sprintf(`<button onclick="window.open('%s')">Continue</button><p id=said></p><script>onmessage = e => said.textContent = e.data</script>`, provider))
	var saved storagestate.State
	for _, want := range []string{"was undefined", "was ada"} {
		w := visit(t, sharedBrowser(t), WindowOptions{SignIn: saved}, app)
		w.NoteSignIn()
		clickOn(t, w, "Continue")
		awaitShown(t, w, want)
		saved = signInOf(t, w)
	}
	if asked.Load() != 2 {
		t.Errorf("the provider got %d requests for two pop-ups; reading its storage must send none", asked.Load())
	}
}

func TestIndexedDBIsThereForThePagesFirstScript(t *testing.T) {
	html, err := os.ReadFile("testdata/indexeddb.html")
	check(t, err)
	b, address := sharedBrowser(t), servePage(t, string(html))
	first := visit(t, b, WindowOptions{}, address+"/?write")
	awaitShown(t, first, "written")
	_, lacks := first.SignIn(t.Context())
	if said := strings.Join(lacks, "\n"); len(lacks) != 2 || !strings.Contains(said, `"cache" of `+address+", which is larger") || !strings.Contains(said, `records in the database "auth"`) {
		t.Errorf("the sign-in is said to lack %q", lacks)
	}
	saved := signInOf(t, first)
	later := visit(t, b, WindowOptions{SignIn: saved}, address)
	awaitShown(t, later, "read")
	wantShown(t, look(t, later), "version 7", "differs in []", "by email ada", "by tag 1", "rows 450", "next key 451", "keys [pair,2]", "signs true", "databases auth")

	if _, altered := (storagestate.Change{Loaded: saved, Left: signInOf(t, later)}).Onto(saved, time.Now()); altered {
		t.Error("a window that only read its databases would write them back")
	}
}

// BenchmarkSignIn is what a run pays to load and save one.
func BenchmarkSignIn(b *testing.B) {
	for name, script := range map[string]string{
		"web storage": `localStorage.token = "t"; document.write("<p>done")`,
		"IndexedDB":   `const o = indexedDB.open("a"); o.onupgradeneeded = () => o.result.createObjectStore("s").put("t", "k"); o.onsuccess = () => document.body.append("done")`,
	} {
		b.Run(name, func(b *testing.B) {
			address := servePage(b, "<body><script>"+script+"</script>")
			first := visit(b, sharedBrowser(b), WindowOptions{}, address)
			awaitShown(b, first, "done")
			saved := signInOf(b, first)
			for b.Loop() {
				w := visit(b, sharedBrowser(b), WindowOptions{SignIn: saved}, address)
				signInOf(b, w)
				check(b, w.Close())
			}
		})
	}
}
