package browser

import (
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/core/journal"
)

const (
	messageTimeout = 8 * time.Second
	// After other talk on the socket, a reply that names our message is waited for this long.
	echoTimeout = 2 * time.Second
	// Replies that cannot be read are over when none has come for this long.
	lull = 400 * time.Millisecond
)

// message is something that an action sent over a WebSocket.
type message struct {
	journal.Request
	socket network.RequestID
	// tag is the id by which a reply would name it.
	tag           *regexp.Regexp
	sent, waitFor time.Time
	// settled says that no further reply is waited for.
	settled, reported bool
}

// socketFrame has the payload as the text that it is; the generated type takes it for base64.
type socketFrame struct {
	RequestID network.RequestID `json:"requestId"`
	Response  struct {
		Opcode  int    `json:"opcode"`
		Payload string `json:"payloadData"`
	} `json:"response"`
}

const textFrame = 1

var messageID = regexp.MustCompile(`(?i)"(?:id|ref|seq|nonce|(?:request|req|client|msg|message|mutation|op|tx)_?id)"\s*:\s*"?([\w.-]+)`)

func (t *tab) followSockets(s *session) {
	traffic := &t.window.traffic
	watch(t, s, network.WebSocketCreated, func(e network.EventWebSocketCreated) {
		traffic.streams++
		traffic.sockets[e.RequestID] = pathOf(e.URL)
	})
	watch(t, s, cdp.Event[socketFrame]{Method: network.WebSocketFrameSent.Method}, func(e socketFrame) {
		traffic.frameSent(e.RequestID, e.Response.Payload, e.Response.Opcode != textFrame)
	})
	watch(t, s, cdp.Event[socketFrame]{Method: network.WebSocketFrameReceived.Method}, traffic.frameReceived)
	// A message to a closed socket throws nothing, and shows only in the browser's log.
	watch(t, s, log.EntryAdded, func(e log.EventEntryAdded) {
		if traffic.inputting && e.Entry != nil && strings.HasPrefix(e.Entry.Text, "WebSocket is already in CLOS") {
			traffic.messages = append(traffic.messages, &message{settled: true, Request: journal.Request{
				Method: journal.Message, Path: "the server", Write: true, Failure: "a closed connection", Unsent: true,
			}})
		}
	})
	watch(t, s, network.WebSocketClosed, func(e network.EventWebSocketClosed) {
		delete(traffic.sockets, e.RequestID)
		for _, m := range traffic.messages {
			m.settled = m.settled || m.socket == e.RequestID
		}
	})
}

func pathOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Path != "" {
		return u.Path
	}
	return "/"
}

// frameSent follows a message, and returns it unless it is one that the page sends anyway.
func (t *traffic) frameSent(socket network.RequestID, text string, binary bool) *message {
	m := &message{socket: socket, sent: time.Now(), waitFor: time.Now().Add(messageTimeout)}
	m.Method, m.Path, m.Content, m.HasInput, m.Delayed = journal.Message, t.sockets[socket], text, t.holdsInput([]byte(text)), !t.acting
	m.Write, m.Routine = binary || m.HasInput || messageWrites(text), t.patternOf(shapeOf(text), unknownOrigin).background
	if id := messageID.FindStringSubmatch(text); id != nil {
		m.tag = regexp.MustCompile(`:\s*"?` + regexp.QuoteMeta(id[1]) + `["\s,}]`)
	}
	background := !t.acting || m.Routine && !t.inputting || !binary && isHeartbeat(text)
	if !t.touched || background && !m.HasInput || !m.Write && m.tag == nil {
		return nil
	}
	switch {
	case binary:
		// Of a binary protocol we can tell only that the server replied.
		m.Kind, m.waitFor = journal.Opaque, m.sent.Add(echoTimeout)
	case !m.Write:
		m.waitFor = m.sent.Add(echoTimeout)
	}
	t.messages = append(t.messages, m)
	return m
}

func (t *traffic) frameReceived(e socketFrame) {
	text := e.Response.Payload
	// What the server says all the time answers nothing.
	routine := t.patternOf(shapeOf("received "+text), unknownOrigin).background || isHeartbeat(text)
	refusal := refusalIn(text)
	for _, m := range t.messages {
		named := m.tag != nil && m.tag.MatchString(text)
		verdict := refusal != "" || named && strings.Contains(text, "ack")
		switch {
		case m.socket != e.RequestID:
			continue
		case m.Kind == journal.Opaque && time.Since(m.sent) < echoTimeout:
			// What it replies to a click may be drawn, so that is let arrive.
			m.settled, m.waitFor = t.typing, time.Now().Add(lull)
		case m.Kind == journal.Opaque, routine && !verdict:
			continue
		default:
			if refusal != "" && (named || m.tag == nil || !messageID.MatchString(text)) {
				m.Refusal = refusal
			}
			if !m.Answered {
				m.waitFor = time.Now().Add(echoTimeout)
			}
			m.settled = m.settled || named || m.tag == nil || m.Refusal != ""
		}
		m.Answered, t.answered = true, time.Now()
	}
}
