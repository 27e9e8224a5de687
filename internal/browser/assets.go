package browser

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
)

const (
	largestAsset = 5 << 20
	assetMemory  = 64 << 20
)

// asset is a style sheet, image or font that a recording needs.
type asset struct {
	address, base, mediaType string
	content                  []byte
}

// assets are those of a window's earlier recordings. A later one may begin on a page
// that has loaded already, and the browser cannot give a font a second time.
type assets struct {
	byAddress map[string]*asset
	size      int
}

func (all *assets) add(a *asset) {
	if all.byAddress == nil || all.size > assetMemory {
		*all = assets{byAddress: map[string]*asset{}}
	}
	if old := all.byAddress[a.address]; old != nil {
		all.size -= len(old.content)
	}
	all.byAddress[a.address] = a
	all.size += len(a.content)
}

// assetEvent is what the recorder reads of the events of a request.
type assetEvent struct {
	RequestID network.RequestID    `json:"requestId"`
	Type      network.ResourceType `json:"type"`
	Request   struct {
		URL string `json:"url"`
	} `json:"request"`
	Response struct {
		URL      string `json:"url"`
		Status   int    `json:"status"`
		MimeType string `json:"mimeType"`
	} `json:"response"`
	Size float64 `json:"encodedDataLength"`
}

func (e assetEvent) asksForAsset() bool {
	sprite := e.Type == "Other" && strings.Contains(e.Request.URL, ".svg")
	return (e.Type == "Stylesheet" || e.Type == "Image" || e.Type == "Font" || sprite) && !strings.HasPrefix(e.Request.URL, "data:")
}

func (t *tab) followAssets(s *session) {
	w := t.window
	onRecorderEvent(w, s, network.RequestWillBeSent.Method, func(r *recorder, e assetEvent) {
		if r.loading[e.RequestID] == nil && e.asksForAsset() {
			r.loading[e.RequestID] = &asset{address: e.Request.URL}
		}
	})
	onRecorderEvent(w, s, network.ResponseReceived.Method, func(r *recorder, e assetEvent) {
		if a := r.loading[e.RequestID]; a != nil && e.Response.Status < 400 {
			a.base, a.mediaType = e.Response.URL, e.Response.MimeType
		}
	})
	onRecorderEvent(w, s, network.LoadingFinished.Method, func(r *recorder, e assetEvent) {
		if a := r.loading[e.RequestID]; a != nil && a.base != "" && e.Size <= largestAsset && !r.kept[a.address] {
			r.kept[a.address] = true
			r.fetching++
			go w.fetchAsset(r, s, e.RequestID, a)
		}
		delete(r.loading, e.RequestID)
	})
	onRecorderEvent(w, s, cdppage.FrameNavigated.Method, func(r *recorder, e cdppage.EventFrameNavigated) {
		if e.Type == "BackForwardCacheRestore" {
			go t.keepLoaded(context.Background(), r)
		}
	})
}

// fetchAsset reads from the browser's memory, so the site gets no request that the page did not make.
func (w *Window) fetchAsset(r *recorder, s *session, id network.RequestID, a *asset) {
	reply, err := call(context.Background(), s, network.GetResponseBody, network.GetResponseBodyParams{RequestID: id})
	w.update(func() {
		r.fetching--
		if a.content = reply.Body; err != nil || len(a.content) == 0 {
			delete(r.kept, a.address) // the next page may load it again
		} else if len(a.content) <= largestAsset {
			w.assets.add(a)
			r.sink.Keep(a.address, a.base, a.mediaType, a.content)
		}
	})
}

// keepLoaded gives the recording what the tab's page loaded during an earlier one.
func (t *tab) keepLoaded(ctx context.Context, r *recorder) {
	w := t.window
	var keep func(*cdppage.FrameResourceTree)
	keep = func(tree *cdppage.FrameResourceTree) {
		for _, resource := range tree.Resources {
			if a := w.assets.byAddress[resource.URL]; a != nil && !r.kept[a.address] {
				r.kept[a.address] = true
				r.sink.Keep(a.address, a.base, a.mediaType, a.content)
			}
		}
		for _, child := range tree.ChildFrames {
			keep(child)
		}
	}
	for _, s := range locked(w, func() []*session { return append(slices.Collect(maps.Values(t.remote)), t.session) }) {
		if reply, _ := ask(ctx, t, s, cdppage.GetResourceTree, cdp.Empty{}); reply.FrameTree != nil {
			w.update(func() { keep(reply.FrameTree) })
		}
	}
}
