package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/pagelog"
)

// logger keeps the whole console and every request of a window that has [WindowOptions.Logged].
type logger struct {
	pagelog.Log
	// legs has the latest leg of each request. The network's own word on its headers may come before the page announces it.
	legs map[network.RequestID]*leg
}

type leg struct {
	*pagelog.Request
	session *session
	id      network.RequestID
	began   time.Time
	// read says that its body has been fetched.
	read bool
}

func (l *logger) leg(id network.RequestID) *leg {
	const most = 2000
	if len(l.legs) > most {
		maps.DeleteFunc(l.legs, func(_ network.RequestID, old *leg) bool { return !slices.Contains(l.Requests, old.Request) })
	}
	if l.legs[id] == nil {
		l.legs[id] = &leg{Request: &pagelog.Request{Sent: map[string]string{}, Received: map[string]string{}}, id: id}
	}
	return l.legs[id]
}

func (l *logger) addHeaders(to map[string]string, from headers) {
	for name, value := range from {
		l.LearnHeader(name, value)
		to[strings.ToLower(name)] = value
	}
}

func (l *logger) answer(r *leg, a answer) {
	r.Status, r.Took = a.Status, time.Since(r.began)
	l.addHeaders(r.Received, a.Headers)
}

func alsoWatch[E any](w *Window, s *session, method string, listener func(E)) {
	alsoOn(s, method, func(e E) { w.update(func() { listener(e) }) })
}

// followLog comes after a session's other listeners.
func (w *Window) followLog(s *session) {
	if w.options.Logged {
		w.logConsole(s)
		w.logRequests(s)
	}
}

func (w *Window) logConsole(s *session) {
	say := func(level, text, source string) {
		w.log.Say(pagelog.Message{Level: level, Text: page.Shorten(text, pagelog.LongestText), Source: source})
	}
	alsoWatch(w, s, runtime.ExceptionThrown.Method, func(e runtime.EventExceptionThrown) {
		details, source := e.ExceptionDetails, ""
		text := details.Text
		if details.Exception != nil {
			text += " " + logged(details.Exception)
		}
		if !strings.Contains(text, details.URL) {
			source = fmt.Sprint(details.URL, ":", details.LineNumber+1)
		}
		say("error", text, source)
	})
	alsoWatch(w, s, runtime.ConsoleAPICalled.Method, func(e runtime.EventConsoleAPICalled) {
		var words []string
		for _, value := range e.Args {
			words = append(words, logged(value))
		}
		level, source := string(e.Type), ""
		if level == "assert" {
			level = "error"
		}
		if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 && e.StackTrace.CallFrames[0].URL != "" {
			source = fmt.Sprint(e.StackTrace.CallFrames[0].URL, ":", e.StackTrace.CallFrames[0].LineNumber+1)
		}
		// errand's own scripts speak through the console too.
		if len(words) > 0 && !strings.HasPrefix(words[0], "errand:") {
			say(level, strings.Join(words, " "), source)
		}
	})
	// These are the browser's own, such as why it blocked a script. A failed request is among the requests, and a worker speaks for itself.
	alsoWatch(w, s, log.EntryAdded.Method, func(e log.EventEntryAdded) {
		if m := e.Entry; m != nil && m.Level != "verbose" && m.Source != "worker" && !strings.HasPrefix(m.Text, "Failed to load resource") {
			say(string(m.Level), m.Text, m.URL)
		}
	})
}

// logged prints a value as the console does, with the first members of an object.
func logged(value *runtime.RemoteObject) (text string) {
	if decode(value.Value, &text) == nil && text != "" {
		return text
	}
	if value.Preview == nil || value.Subtype != "" && value.Subtype != "array" {
		return cmp.Or(value.Description, string(value.Value), string(value.Type))
	}
	var members []string
	for _, member := range value.Preview.Properties {
		if member.Type == "string" {
			member.Value = fmt.Sprintf("%q", member.Value)
		}
		members = append(members, member.Name+": "+member.Value)
	}
	if value.Preview.Overflow {
		members = append(members, "…")
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func (w *Window) logRequests(s *session) {
	l := &w.log
	alsoWatch(w, s, network.RequestWillBeSent.Method, func(e announcement) {
		if r := l.leg(e.RequestID); e.Redirect != nil {
			l.answer(r, *e.Redirect)
			delete(l.legs, e.RequestID)
		}
		x, r := w.exchanges[e.RequestID], l.leg(e.RequestID)
		if x == nil || e.Request == nil || r.Number != 0 {
			return
		}
		r.Exchange, r.session, r.began = journal.Exchange{Method: x.Method, URL: x.URL, Type: x.Type}, s, time.Now()
		if r.Payload = asText(bodyOf(e.Request)); r.Payload == "" && e.Request.HasPostData {
			r.Payload = "(a file, or too long to keep)"
		}
		sent := headers{}
		for name, value := range e.Request.Headers {
			sent[name] = fmt.Sprint(value)
		}
		l.addHeaders(r.Sent, sent)
		l.Learn(r.Payload, credential.InData(r.Payload))
		l.Add(r.Request)
	})
	alsoWatch(w, s, network.RequestWillBeSentExtraInfo.Method, func(e outgoing) { l.addHeaders(l.leg(e.RequestID).Sent, e.Headers) })
	alsoWatch(w, s, network.ResponseReceivedExtraInfo.Method, func(e outgoing) { l.addHeaders(l.leg(e.RequestID).Received, e.Headers) })
	alsoWatch(w, s, network.ResponseReceived.Method, func(e response) { l.answer(l.leg(e.RequestID), e.Response) })
	alsoWatch(w, s, network.LoadingFailed.Method, func(e network.EventLoadingFailed) {
		r := l.leg(e.RequestID)
		if r.Abandoned = e.Canceled; !e.Canceled {
			r.Failure, r.Took = networkError(e), time.Since(r.began)
		}
	})
	// The browser keeps only the latest bodies.
	alsoWatch(w, s, network.LoadingFinished.Method, func(e network.EventLoadingFinished) {
		if r := l.leg(e.RequestID); r.awaitsBody() {
			go w.logBody(context.Background(), r)
		}
	})
}

func (r *leg) awaitsBody() bool {
	return r.Number != 0 && r.Status != 0 && !r.read && (r.IsData() || r.Failed())
}

func (w *Window) logBody(ctx context.Context, r *leg) {
	reply, err := call(allowing(ctx, loadTimeout), r.session, network.GetResponseBody, network.GetResponseBodyParams{RequestID: r.id})
	if err != nil {
		return // it is still arriving, or is gone
	}
	body := asText(reply.Body)
	found := credential.InData(body)
	w.update(func() {
		r.Body, r.read = body, true
		w.log.Learn(body, found)
	})
}

func asText(body []byte) string {
	if !utf8.Valid(body) {
		return fmt.Sprintf("(%d bytes that are not text)", len(body))
	}
	return page.Shorten(string(body), pagelog.LongestText)
}

// Log returns a copy of the window's log. With bodies, it first fetches those that the pages have left unread.
func (w *Window) Log(ctx context.Context, bodies bool) *pagelog.Log {
	for _, r := range locked(w, func() []*leg { return slices.Collect(maps.Values(w.log.legs)) }) {
		if bodies && locked(w, r.awaitsBody) {
			w.logBody(ctx, r)
		}
	}
	// A script may have set a cookie that no request has had yet. Behind a prompt, there are only those of the requests.
	var jar network.GetCookiesResult
	if t, err := w.tab(ctx); err == nil {
		jar, _ = ask(ctx, t, t.session, network.GetCookies, network.GetCookiesParams{})
	}
	return locked(w, func() *pagelog.Log {
		for _, cookie := range jar.Cookies {
			w.log.LearnHeader("Cookie", "="+cookie.Value)
		}
		return w.log.Clone()
	})
}

// ClearLog starts the log anew.
func (w *Window) ClearLog() {
	w.update(func() {
		w.log.Clear()
		clear(w.log.legs)
	})
}
