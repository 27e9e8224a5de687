//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	width, height = 1280, 720
	slowResult    = 300 * time.Millisecond
	pollTakes     = 50 * time.Millisecond
)

var viewport = fmt.Sprintf("%dx%d", width, height)

// site serves the pages, and knows what was done on each visit.
type site struct {
	*httptest.Server
	contents map[string]content

	mu     sync.Mutex
	visits []*visit
}

// visit is one load of a page by one tool.
type visit struct {
	url string
	// html has each of its pages. They are made beforehand, so that making them is in no tool's time.
	html [][]byte
	// last is the text of the page's last element, and quote that of its slow result. No other visit has them.
	last, quote string
	news        chan string
	saved       chan string
}

func serveSite() *site {
	s := &site{contents: contents()}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{page}", s.page)
	mux.HandleFunc("GET /news", s.news)
	mux.HandleFunc("POST /save", s.save)
	mux.HandleFunc("GET /poll", func(w http.ResponseWriter, r *http.Request) {
		pause(r.Context(), pollTakes)
		fmt.Fprint(w, "No news")
	})
	s.Server = httptest.NewServer(mux)
	return s
}

func (s *site) close() {
	s.CloseClientConnections()
	s.Close()
}

// visit prepares a page. A live one lets the server change it.
func (s *site) visit(page string, live bool) *visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := len(s.visits)
	v := &visit{
		url:  fmt.Sprintf("%s/%s?visit=%d", s.URL, page, id),
		last: fmt.Sprintf("Edition %d-0", id), quote: fmt.Sprintf("The postage is %d.50 euros.", id),
		news: make(chan string, 1), saved: make(chan string, 64),
	}
	c := s.contents[page]
	c.Visit, c.Last, c.Live = strconv.Itoa(id), v.last, live
	for _, one := range c.pages() {
		var html bytes.Buffer
		if err := templates.ExecuteTemplate(&html, c.template, one); err != nil {
			panic(err)
		}
		v.html = append(v.html, html.Bytes())
	}
	s.visits = append(s.visits, v)
	return v
}

func (s *site) visitOf(r *http.Request) *visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id, err := strconv.Atoi(r.URL.Query().Get("visit")); err == nil && id >= 0 && id < len(s.visits) {
		return s.visits[id]
	}
	return nil
}

func (s *site) page(w http.ResponseWriter, r *http.Request) {
	if _, known := s.contents[r.PathValue("page")]; !known {
		http.NotFound(w, r)
		return
	}
	v := s.visitOf(r)
	if v == nil {
		v = s.visit(r.PathValue("page"), false)
	}
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	if err != nil || number < 1 || number > len(v.html) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(v.html[number-1])
}

func (s *site) news(w http.ResponseWriter, r *http.Request) {
	v := s.visitOf(r)
	if v == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for http.NewResponseController(w).Flush() == nil {
		select {
		case text := <-v.news:
			fmt.Fprintf(w, "data: %s\n\n", text)
		case <-r.Context().Done():
			return
		}
	}
}

func (s *site) save(w http.ResponseWriter, r *http.Request) {
	v := s.visitOf(r)
	change, err := io.ReadAll(r.Body)
	if v == nil || err != nil {
		http.NotFound(w, r)
		return
	}
	if size := r.URL.Query().Get("viewport"); size != viewport {
		change = fmt.Appendf(change, " in a viewport of %s", size)
	}
	select {
	case v.saved <- string(change):
	default:
	}
	if r.URL.Query().Has("slow") {
		pause(r.Context(), slowResult)
		fmt.Fprint(w, v.quote)
	}
}

// received checks that the server was sent this change next, and nothing else so far.
func (v *visit) received(ctx context.Context, want string, timeout time.Duration) error {
	select {
	case got := <-v.saved:
		if got != want || len(v.saved) > 0 {
			return fmt.Errorf("%w: the server got %q and %d more, and not just %q", errMissed, got, len(v.saved), want)
		}
		return nil
	case <-time.After(timeout):
		return fmt.Errorf("%w: the server never got %q", errMissed, want)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// change has a live page rewrite its first and last lines, and with "redraw" make all its content anew. It waits until that is drawn.
func (v *visit) change(ctx context.Context, kind string) error {
	word := strings.TrimPrefix(v.last, "Edition ") + "1"
	v.last = "Edition " + word
	v.news <- kind + " " + word
	return v.received(ctx, "drawn "+word, time.Minute)
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
