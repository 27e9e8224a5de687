package browser

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func openTabs(t *testing.T, b *Browser) (ids []target.ID) {
	t.Helper()
	all, err := call(t.Context(), b.root, target.GetTargets, target.GetTargetsParams{})
	check(t, err)
	for _, info := range all.TargetInfos {
		if info.Type == "page" {
			ids = append(ids, info.TargetID)
		}
	}
	slices.Sort(ids)
	return ids
}

// debuggingAddress waits for the port, which a browser may write down after it has answered on its pipe.
func debuggingAddress(t *testing.T, b *Browser) string {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		text, _ := os.ReadFile(filepath.Join(b.process.profile, "DevToolsActivePort"))
		if port, _, whole := strings.Cut(string(text), "\n"); whole {
			return "http://127.0.0.1:" + port
		}
	}
	t.Fatal("the browser opened no port")
	return ""
}

func TestAttachingUsesATabOfItsOwnAndClosesOnlyThat(t *testing.T) {
	ctx := t.Context()
	address := serve(t, func(_ http.ResponseWriter, r *http.Request) string {
		return fmt.Sprintf("<p>cookies [%s]</p>", r.Header.Get("Cookie"))
	})
	users := browserWithFlag(t, "--remote-debugging-port=0")
	destroyed := make(chan target.ID, 16)
	on(users.root, target.TargetDestroyed, func(e target.EventTargetDestroyed) { destroyed <- e.TargetID })
	check(t, send(ctx, users.root, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true, Filter: target.Filter{{Type: "page"}}}))
	check(t, send(ctx, users.root, setCookies, cookieJar{Cookies: []storagestate.Cookie{{Name: "user", Value: "ada", Domain: "127.0.0.1", Path: "/", Expires: -1}}}))
	check(t, send(ctx, users.root, target.CreateTarget, target.CreateTargetParams{URL: address + "/theirs"}))
	before := openTabs(t, users)

	attached, err := Start(ctx, Options{CDPURL: debuggingAddress(t, users)})
	check(t, err)
	t.Cleanup(func() { _ = attached.Close() })
	s := look(t, visit(t, attached, WindowOptions{}, address+"/ours"))
	wantShown(t, s, "cookies [user=ada]")
	if during := openTabs(t, users); len(s.Tabs) != 1 || len(during) != len(before)+1 {
		t.Errorf("the run sees the tabs %v, and the browser went from %d to %d; want one new tab, and only that seen", s.Tabs, len(before), len(during))
	}

	check(t, attached.Close())
	select {
	case <-destroyed:
	case <-time.After(navigationTimeout):
		t.Fatal("no tab closed")
	}
	if after := openTabs(t, users); !slices.Equal(after, before) {
		t.Errorf("the browser is left with the tabs %v; want the user's own, %v", after, before)
	}
}

func TestAttachingToWhatIsNoBrowserSaysWhatToDo(t *testing.T) {
	_, err := Start(t.Context(), Options{CDPURL: servePage(t, "A web site")})
	if err == nil || !strings.Contains(err.Error(), "--remote-debugging-port and a --user-data-dir") {
		t.Errorf("the error is %v; want it to name both flags", err)
	}
}

func TestACrashedTabGivesOneClearError(t *testing.T) {
	const html = "<button>Save</button>"
	ctx, w := t.Context(), show(t, html)
	save := journal.Action{Verb: step.Click, Element: controlNamed(t, look(t, w), "Save").Number}
	move, err := w.Prepare(ctx, save)
	check(t, err)
	tab, err := w.tab(ctx)
	check(t, err)

	errs := map[string]error{}
	_, errs["the command in flight"] = ask(ctx, tab, tab.session, cdppage.Crash, cdp.Empty{})
	_, errs["Send"] = move.Send(ctx)
	_, errs["Snapshot"] = w.Snapshot(ctx)
	_, errs["Prepare"] = w.Prepare(ctx, save)
	_, errs["Screenshot"] = w.Screenshot(ctx, false)
	errs["Visit"] = w.Visit(ctx, "about:blank")
	for what, err := range errs {
		if !errors.Is(err, errCrashed) {
			t.Errorf("%s gave %v; want %v", what, err, errCrashed)
		}
	}
	check(t, w.Close())
	wantShown(t, look(t, show(t, html)), "Save")
}

func TestADenseScreenIsClickedRightly(t *testing.T) {
	// The buttons are small and packed, so that a point which is scaled wrongly lands on another.
	grid := func(prefix string) string {
		html := `<style>button { width: 14px; height: 14px; padding: 0 } #grid { width: 280px; font-size: 0 }</style><p id="said">Nothing</p><div id="grid">`
		for n := range 200 {
			html += fmt.Sprintf(`<button aria-label="%s %d" onclick="said.textContent = this.ariaLabel + ' at density ' + devicePixelRatio"></button>`, prefix, n)
		}
		return html + "</div>"
	}
	otherSite := strings.Replace(servePage(t, grid("Framed")), "127.0.0.1", "localhost", 1)
	address := servePage(t, grid("Top")+`<div style="height: 1200px"></div><iframe src="`+otherSite+`" style="margin-left: 300px; width: 400px; height: 260px"></iframe>`)
	w := visit(t, browserWithFlag(t, "--force-device-scale-factor=2"), WindowOptions{}, address)
	for _, name := range []string{"Top 67", "Framed 133", "Top 199"} {
		// Prepare would call a frame that it has just scrolled to moving, and leave it to the agent to ask again.
		act(t, w, journal.Action{Verb: step.Scroll, Element: controlNamed(t, look(t, w), name).Number})
		wantShown(t, clickOn(t, w, name), name+" at density 2")
	}
}
