package browser

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// A browser shows some files, such as PDFs, pictures and text. When an action asks for a file, they are saved like any other.

// wantFile holds until the next action, since a page may take its time to prepare the file.
func (w *Window) wantFile(ctx context.Context, action journal.Action) error {
	return w.repause(ctx, func() { w.downloads.wanted = action.Verb == step.Download || action.Modifier() == step.ToDownload })
}

// saveInsteadOfShowing marks the answer to a navigation as an attachment, if it is a file. The server is thus asked only once.
func (t *tab) saveInsteadOfShowing(s *session, e fetch.EventRequestPaused, top string) {
	var mediaType, parameters string
	var others []*fetch.HeaderEntry
	attached := false
	for _, header := range e.ResponseHeaders {
		first, rest, _ := strings.Cut(header.Value, ";")
		switch strings.ToLower(header.Name) {
		case "content-disposition":
			if attached, parameters = strings.EqualFold(strings.TrimSpace(first), "attachment"), rest; strings.Contains(first, "=") {
				parameters = header.Value
			}
			continue
		case "content-type":
			mediaType = strings.ToLower(strings.TrimSpace(first))
		}
		others = append(others, header)
	}
	isFile := mediaType != "" && !strings.Contains(mediaType, "html")
	// Frames also hold drawings, counters and the answers to forms.
	if e.FrameID != t.mainFrame() && mediaType != "application/pdf" {
		isFile = isFile && sameOrigin(top, e.Request.URL) && !slices.Contains([]string{"image/svg+xml", "application/json"}, mediaType)
	}
	// A request that has been given up meanwhile needs no answer.
	if attached || !isFile || e.ResponseStatusCode != 200 {
		_ = send(context.Background(), s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	disposition := &fetch.HeaderEntry{Name: "Content-Disposition", Value: strings.TrimSuffix("attachment;"+parameters, ";")}
	_ = send(context.Background(), s, fetch.ContinueResponse, fetch.ContinueResponseParams{
		RequestID: e.RequestID, ResponseCode: e.ResponseStatusCode, ResponseHeaders: append(others, disposition),
	})
}

// closeEmptyTabs closes those that an action from this tab has opened for nothing but the file that it asked for.
func (w *Window) closeEmptyTabs(ctx context.Context, from *tab) {
	for _, t := range locked(w, func() []*tab {
		return slices.DeleteFunc(slices.Clone(w.tabs), func(t *tab) bool {
			return !w.downloads.wanted || t.opener != from || !t.isFile || t.url != "about:blank"
		})
	}) {
		_ = t.close(ctx) // the full browser closes it by itself
	}
}

// saveShown saves the picture or document that the target shows, or without one the tab.
func (m *PreparedAction) saveShown(ctx context.Context) (err error) {
	in := m.target.world
	if m.element == nil {
		if in, err = m.tab.top(ctx); err != nil {
			return err
		}
		m.target.id = 0
	}
	found, err := script[bool](ctx, in, "saveShownFile", m.target.id, m.action.Value)
	if err == nil && !found {
		return errors.New("it shows no file")
	}
	m.window.await(ctx, readTimeout, func() bool {
		d := m.window.downloads
		return err != nil || len(d.running)+len(d.done)+len(d.failures) > 0
	})
	return err
}
