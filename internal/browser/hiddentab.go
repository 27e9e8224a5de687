package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// An origin's storage can be reached only from one of its pages. A hidden tab is given an
// empty page for any address, so that the site gets no request and none of its scripts run.

// storagePath is only ever asked of ourselves.
const storagePath = "/errand-storage"

// atEach takes the hidden tab to each origin in turn. One that fails does not keep it from the others.
func (w *Window) atEach(ctx context.Context, origins []string, use func(origin string, evaluate evaluator) error) error {
	if len(origins) == 0 {
		return nil
	}
	s, id, err := w.openStorageTab(ctx)
	if id != "" {
		defer func() {
			_ = send(context.WithoutCancel(ctx), w.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: id})
		}()
	}
	if err != nil {
		return err
	}
	evaluate := func(ctx context.Context, expression string) (*runtime.RemoteObject, error) {
		reply, err := call(ctx, s, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true)})
		if err == nil && reply.ExceptionDetails != nil {
			err = errors.New(describe(reply.ExceptionDetails))
		}
		return reply.Result, err
	}
	var first error
	for _, origin := range origins {
		err := showEmpty(ctx, s, origin+storagePath)
		if err == nil {
			err = use(origin, evaluate)
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (w *Window) openStorageTab(ctx context.Context) (*session, target.ID, error) {
	s, id, err := w.openHidden(ctx)
	if err != nil {
		return nil, id, err
	}
	var b batch
	add(&b, start(ctx, s, network.Enable, network.EnableParams{}))
	add(&b, start(ctx, s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true}))
	add(&b, start(ctx, s, fetch.Enable, fetch.EnableParams{}))
	add(&b, start(ctx, s, runtime.RunIfWaitingForDebugger, cdp.Empty{}))
	return s, id, b.wait()
}

// openHidden opens a tab with the window's cookies that is none of its tabs. It is held still until it is told to run.
func (w *Window) openHidden(ctx context.Context) (*session, target.ID, error) {
	arrival, root := make(chan *session, 1), w.browser.root
	w.update(func() { w.hiddenTab = arrival })
	defer w.update(func() { w.hiddenTab = nil })
	created, err := createHidden(ctx, root, w.context)
	if err == nil && len(arrival) == 0 {
		err = send(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: created.TargetID, Flatten: new(true)})
	}
	if err != nil || len(arrival) == 0 {
		return nil, created.TargetID, cmp.Or(err, errDetached)
	}
	return <-arrival, created.TargetID, nil
}

func createHidden(ctx context.Context, root *session, in cdp.BrowserContextID) (target.CreateTargetResult, error) {
	blank := target.CreateTargetParams{URL: "about:blank", BrowserContextID: in, Background: new(true), Hidden: new(true)}
	created, err := call(ctx, root, target.CreateTarget, blank)
	if err != nil {
		// Not every browser has hidden tabs.
		blank.Hidden = nil
		return call(ctx, root, target.CreateTarget, blank)
	}
	return created, nil
}

// claimHiddenTab takes a new tab if it is the one that openHidden waits for.
func (w *Window) claimHiddenTab(s *session, info *target.Info) bool {
	if w.hiddenTab == nil || info.OpenerID != "" || w.context != "" && info.BrowserContextID != w.context {
		return false
	}
	w.hiddenTab <- s
	w.hiddenTab = nil
	return true
}

func showEmpty(ctx context.Context, s *session, address string) error {
	on(s, fetch.RequestPaused, func(e fetch.EventRequestPaused) {
		go func() {
			// A browser that tries https in place of http comes back to the address once that has failed.
			if e.Request.URL != address {
				_ = send(ctx, s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "ConnectionRefused"})
				return
			}
			_ = send(ctx, s, fetch.FulfillRequest, fetch.FulfillRequestParams{
				RequestID: e.RequestID, ResponseCode: http.StatusOK, Body: []byte("<!doctype html>"),
				ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
			})
		}()
	})
	went, err := call(ctx, s, cdppage.Navigate, cdppage.NavigateParams{URL: address})
	if err == nil && went.ErrorText != "" {
		err = fmt.Errorf("%w: it cannot show %s (%s)", ErrStorage, address, went.ErrorText)
	}
	return err
}
