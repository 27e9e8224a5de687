package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/core/page"
)

// Visit opens an address in the current tab and waits until the page has settled.
func (w *Window) Visit(ctx context.Context, address string) error {
	t, err := w.tab(ctx)
	if err != nil {
		return err
	}
	if err := t.navigate(ctx, address); err != nil && !errors.Is(err, errPrompt) {
		return err
	}
	_, err = w.settle(ctx, nil, afterLoad)
	return err
}

// Show opens an address for a person, who needs no waiting for and may close the tab at any moment.
func (w *Window) Show(ctx context.Context, address string) error {
	t, err := w.tab(ctx)
	if err != nil {
		return err
	}
	if err := t.navigate(ctx, address); !errors.Is(err, errPrompt) && !w.IsClosed() {
		return err
	}
	return nil
}

// Address is where the current tab is, or was last.
func (w *Window) Address() string {
	return locked(w, func() string {
		if w.current == nil {
			return ""
		}
		return w.current.url
	})
}

func (t *tab) navigate(ctx context.Context, address string) error {
	t.saveStorage(ctx)
	t.window.update(func() { t.redirected = "" })
	t.window.preventResending(ctx, address)
	went, err := ask(allowing(ctx, navigationTimeout), t, t.session, cdppage.Navigate, cdppage.NavigateParams{URL: address})
	switch {
	case errors.Is(err, errSilent):
		return fmt.Errorf("%s did not answer within %s; check that the site is up", address, navigationTimeout)
	case err != nil:
		return err
	case went.IsDownload || went.LoaderID == "" && went.ErrorText == "":
		return nil
	}
	// The full browser calls it an error when it shows its own sign-in dialog.
	asksToSignIn := locked(t.window, func() bool { return t.auth != nil && string(t.auth.id) == string(went.LoaderID) })
	if err := t.loadFailure(address, went.ErrorText); err != nil && !asksToSignIn {
		return t.window.refusalOr(err)
	}
	t.window.await(ctx, commandTimeout, func() bool { return t.document == went.LoaderID || t.prompt != nil || !t.loading })
	return nil
}

// loadFailure says why the navigation that has just ended brought no page of the site's, or is nil.
func (t *tab) loadFailure(address, code string) error {
	status, last := locked(t.window, func() int { return t.status }), locked(t.window, func() string { return cmp.Or(t.redirected, address) })
	switch err := t.window.routeFailure(last, code, status); {
	case err != nil:
		return fmt.Errorf("%s was not opened: %w", address, err)
	case strings.Contains(code, "ERR_HTTP_RESPONSE_CODE_FAILURE") && status >= http.StatusBadRequest:
		return bareStatusError{address, status}
	case code != "":
		return fmt.Errorf("%s cannot be reached (%s); check the address, and that the site is up", address, code)
	}
	return nil
}

// bareStatusError is an error status that came with no page.
type bareStatusError struct {
	address string
	status  int
}

func (e bareStatusError) Error() string {
	return fmt.Sprintf("%s answered %d %s, with no page; check the address, and that the site works", e.address, e.status, http.StatusText(e.status))
}

func (t *tab) travel(ctx context.Context, back bool) error {
	history, err := ask(ctx, t, t.session, cdppage.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	to, direction := int(history.CurrentIndex)+1, "forward"
	if back {
		to, direction = to-2, "back"
	}
	if to < 0 || to >= len(history.Entries) || history.Entries[to].URL == "about:blank" {
		return fmt.Errorf("this tab has no page to go %s to; open one by its address instead", direction)
	}
	t.window.update(func() { t.asked = time.Now() })
	_, err = ask(ctx, t, t.session, cdppage.NavigateToHistoryEntry, cdppage.NavigateToHistoryEntryParams{EntryID: history.Entries[to].ID})
	return err
}

// reload loads the answer to a form by its address, since the browser's own reload would post the form again.
func (t *tab) reload(ctx context.Context) error {
	if locked(t.window, func() bool { return t.byPost }) {
		address, _, _ := strings.Cut(t.window.Address(), "#") // with its fragment, the page would only scroll
		return t.navigate(ctx, address)
	}
	t.window.update(func() { t.asked = time.Now() })
	_, err := ask(ctx, t, t.session, cdppage.Reload, cdppage.ReloadParams{})
	return err
}

func (t *tab) close(ctx context.Context) error {
	w := t.window
	t.saveStorage(ctx)
	if err := send(ctx, w.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id}); err != nil {
		return err
	}
	w.await(ctx, commandTimeout, func() bool { return w.current != t })
	return nil
}

func (w *Window) switchTab(ctx context.Context, position string) error {
	at, _ := strconv.Atoi(position)
	t := locked(w, func() *tab {
		if at < 1 || at > len(w.tabs) {
			return nil
		}
		w.current = w.tabs[at-1]
		return w.current
	})
	if t == nil {
		return fmt.Errorf("there is no tab %s", position)
	}
	return send(ctx, t.session, cdppage.BringToFront, cdp.Empty{})
}

func (t *tab) answer(ctx context.Context, accept bool, text string) error {
	open := locked(t.window, func() context.Context {
		if accept && t.prompt != nil && t.prompt.Kind == page.Leaving {
			t.asked = time.Now()
		}
		return t.prompted
	})
	if err := send(ctx, t.session, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}); err != nil {
		return err
	}
	t.window.await(ctx, commandTimeout, func() bool { return t.prompted != open })
	// What the page does with the answer comes of this action, so it is heard out first.
	if top, err := t.top(ctx); err == nil {
		_ = tell(ctx, top, "resume")
	}
	return nil
}
