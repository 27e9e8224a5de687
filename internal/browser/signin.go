package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"github.com/errand/errand/internal/browser/storagestate"
)

// signIn is a window's cookies and storage, as they were last read.
type signIn struct {
	storagestate.State
	// unseeded holds the origins whose web storage still waits for their first page.
	unseeded map[string]storagestate.Origin
	// unread holds the origins that may have changed since, with whether they are known to store anything.
	unread map[string]bool
	// lacks says, by origin, what could not be kept.
	lacks map[string][]string
	// entered says that someone has been signing in since SignIn was last called.
	entered bool
}

// webStorage is Stored of the script.
type webStorage struct {
	Origin  string              `json:"origin"`
	Local   []storagestate.Item `json:"local"`
	Session []storagestate.Item `json:"session"`
	Indexed bool                `json:"indexed"`
}

type cookieJar struct {
	Cookies []storagestate.Cookie `json:"cookies"`
	Context cdp.BrowserContextID  `json:"browserContextId,omitempty"`
}

var (
	getCookies = cdp.Command[storage.GetCookiesParams, cookieJar]{Method: storage.GetCookies.Method}
	setCookies = cdp.Command[cookieJar, cdp.Empty]{Method: storage.SetCookies.Method}
)

// restoreSignIn starts to set the cookies. The browser's network service is still starting, and meanwhile a tab can.
func (w *Window) restoreSignIn(ctx context.Context) (setting batch) {
	saved := w.options.SignIn
	w.signIn = signIn{State: saved, unseeded: map[string]storagestate.Origin{}, unread: map[string]bool{}, lacks: map[string][]string{}}
	w.signIn.Origins = map[string]storagestate.Origin{}
	maps.Copy(w.signIn.Origins, saved.Origins)
	maps.Copy(w.signIn.unseeded, saved.Origins)
	return w.setCookies(ctx, saved.Cookies)
}

// AddSignIn gives the window the sign-in of one more site, before it goes to an address there, and returns all that it then holds.
// An origin whose pages have stored something in this window keeps that.
func (w *Window) AddSignIn(ctx context.Context, address string, saved storagestate.State) (storagestate.State, error) {
	w.reading.Lock()
	defer w.reading.Unlock()
	w.update(func() {
		saved = saved.Beside(w.signIn.State, address)
		w.signIn.Began = saved.Began
		maps.DeleteFunc(saved.Origins, func(origin string, _ storagestate.Origin) bool {
			_, waits := w.signIn.unseeded[origin]
			return !waits && !w.signIn.Origins[origin].Empty()
		})
		for origin, stored := range saved.Origins {
			w.signIn.Origins[origin], w.signIn.unseeded[origin] = stored, stored
			for _, t := range w.tabs {
				t.stopSeeding(origin)
			}
		}
	})
	adding := w.setCookies(ctx, saved.Cookies)
	for _, t := range locked(w, func() []*tab { return slices.Clone(w.tabs) }) {
		t.seedStorage(ctx, &adding, saved.Origins)
	}
	_ = adding.wait() // a cookie may have run out, and a tab have closed
	err := cmp.Or(w.restoreDatabases(ctx, saved), w.readCookies(ctx))
	held, _ := w.latestSignIn()
	return held, err
}

// setCookies sets one at a time, so that a cookie which the browser no longer takes costs no others.
func (w *Window) setCookies(ctx context.Context, cookies []storagestate.Cookie) (setting batch) {
	for _, c := range cookies {
		add(&setting, start(ctx, w.browser.root, setCookies, cookieJar{[]storagestate.Cookie{c}, w.context}))
	}
	return setting
}

// seedStorage fills each origin's web storage before the first of its pages runs, in whichever tab that is.
func (t *tab) seedStorage(ctx context.Context, b *batch, origins map[string]storagestate.Origin) {
	w := t.window
	for origin, saved := range origins {
		data, _ := json.Marshal(webStorage{Origin: origin, Local: saved.Local, Session: saved.Session})
		added := start(ctx, t.session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
			Source: fmt.Sprintf("{ %s; seeding.seed(%s); }", seedScript, data), WorldName: "errand-storage",
		})
		*b = append(*b, func() error {
			script, err := added()
			w.update(func() {
				t.seeds[origin] = script.Identifier
				if _, waits := w.signIn.unseeded[origin]; !waits {
					t.stopSeeding(origin)
				}
			})
			return err
		})
	}
}

func (w *Window) unseeded() map[string]storagestate.Origin { return maps.Clone(w.signIn.unseeded) }

// enter notes that a tab has come to an origin.
func (w *Window) enter(origin string) {
	if w.context == "" || storagestate.OriginOf(origin) == "" {
		return
	}
	_, stores := w.signIn.Origins[origin]
	w.signIn.unread[origin] = w.signIn.unread[origin] || stores
	delete(w.signIn.unseeded, origin)
	for _, t := range w.tabs {
		t.stopSeeding(origin)
	}
}

// stopSeeding keeps a later page from being signed in again after the user has signed out.
func (t *tab) stopSeeding(origin string) {
	if script, seeding := t.seeds[origin]; seeding {
		delete(t.seeds, origin)
		go func() {
			_ = send(context.Background(), t.session, cdppage.RemoveScriptToEvaluateOnNewDocument, cdppage.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: script})
		}()
	}
}

// saveStorage notes the web storage of the tab's page, if it has any that can be read, and returns it with the page's world.
func (t *tab) saveStorage(ctx context.Context) (seen webStorage, top *world) {
	w := t.window
	if w.context == "" || storagestate.OriginOf(locked(w, func() string { return t.url })) == "" {
		return seen, nil
	}
	ctx, cancel := context.WithTimeout(ctx, commandTimeout/2)
	defer cancel()
	top, err := t.top(ctx)
	if err == nil {
		seen, err = script[webStorage](ctx, top, "storage")
	}
	if err != nil || storagestate.OriginOf(seen.Origin) == "" {
		return seen, nil
	}
	w.update(func() {
		w.signIn.unread[seen.Origin] = seen.Indexed || len(seen.Local)+len(seen.Session) > 0
		w.revise(seen.Origin, func(o *storagestate.Origin) {
			if o.Local, o.Session = seen.Local, seen.Session; !seen.Indexed {
				o.Databases = nil
			}
		})
	})
	return seen, top
}

func (w *Window) revise(origin string, change func(*storagestate.Origin)) {
	o := w.signIn.Origins[origin]
	change(&o)
	if w.signIn.Origins[origin] = o; o.Empty() {
		delete(w.signIn.Origins, origin)
	}
}

// readTabs notes the cookies and what the open tabs have stored, and returns the origins that it has read in full.
func (w *Window) readTabs(ctx context.Context) (read map[string]bool) {
	read = map[string]bool{}
	// Each tab has session storage of its own, and a later run has one tab.
	sessions := map[string][]storagestate.Item{}
	for _, t := range locked(w, func() []*tab { return slices.Clone(w.tabs) }) {
		seen, top := t.saveStorage(ctx)
		if top == nil {
			continue
		}
		sessions[seen.Origin] = append(slices.DeleteFunc(sessions[seen.Origin], func(old storagestate.Item) bool {
			return slices.ContainsFunc(seen.Session, func(item storagestate.Item) bool { return item[0] == old[0] })
		}), seen.Session...)
		session := slices.Clone(sessions[seen.Origin])
		w.update(func() { w.revise(seen.Origin, func(o *storagestate.Origin) { o.Session = session }) })
		read[seen.Origin] = read[seen.Origin] || !seen.Indexed || w.readDatabases(ctx, seen.Origin, top.evaluator()) == nil
	}
	_ = w.readCookies(ctx) // a browser that has gone leaves them as they last were
	return read
}

func (w *Window) readCookies(ctx context.Context) error {
	jar, err := call(ctx, w.browser.root, getCookies, storage.GetCookiesParams{BrowserContextID: w.context})
	if err == nil {
		w.update(func() { w.signIn.Cookies = jar.Cookies })
	}
	return err
}

// keepSignIn stays up to date with a person, who may quit the browser at any moment.
func (w *Window) keepSignIn() {
	for ctx := context.Background(); !w.IsClosed(); {
		began := time.Now()
		w.reading.Lock()
		w.readTabs(ctx)
		w.reading.Unlock()
		w.Pause(ctx, max(500*time.Millisecond, 10*time.Since(began)))
	}
}

// NoteSignIn says that someone is signing in. The next SignIn then has every origin on the way, and counts as a new one.
func (w *Window) NoteSignIn() { w.update(func() { w.signIn.entered = true }) }

// SignIn returns the window's cookies and storage, as they last were if its browser has gone, and says what they lack.
func (w *Window) SignIn(ctx context.Context) (state storagestate.State, lacks []string) {
	if w.context == "" {
		return state, nil
	}
	w.reading.Lock()
	defer w.reading.Unlock()
	read := w.readTabs(ctx)
	var left []string
	w.update(func() {
		for origin, stores := range w.signIn.unread {
			if !read[origin] && (stores || w.signIn.entered) {
				left = append(left, origin)
				delete(w.signIn.unread, origin)
			}
		}
	})
	_ = w.readOrigins(ctx, left) // failing that, they stay as they were last seen
	return w.latestSignIn()
}

func (w *Window) latestSignIn() (state storagestate.State, lacks []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.signIn.entered {
		w.signIn.Began, w.signIn.entered = time.Now().UnixNano(), false
	}
	state = w.signIn.State
	state.Origins = maps.Clone(state.Origins)
	return state, slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(w.signIn.lacks))...)))
}
