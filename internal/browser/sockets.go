package browser

import (
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

const (
	messagePatience = 8 * time.Second
	// After other talk on the socket, a reply that names our message is waited for this long.
	echoPatience = 2 * time.Second
	// Replies that cannot be read are over when none has come for this long.
	lull = 400 * time.Millisecond
)

// message is something that an action sent over a WebSocket.
type message struct {
	socket network.RequestID
	text   string
	// tag is the id by which a reply would name it.
	tag             *regexp.Regexp
	waitFor         time.Time
	heard, answered bool
	// casual says that silence is no sign of trouble.
	casual  bool
	refusal string
	// opaque is when it was sent, if it is binary.
	opaque time.Time
}

// socketFrame has the payload as the text that it is; the generated type takes it for base64.
type socketFrame struct {
	RequestID network.RequestID `json:"requestId"`
	Response  struct {
		Opcode  int    `json:"opcode"`
		Payload string `json:"payloadData"`
	} `json:"response"`
}

var (
	heartbeat = lazy.Regexp(`(?i)^\W*\d*\W*$|^.{0,60}\b(ping|pong|heartbeat|keep-?alive|ka)\b`)
	// smallTalk tells the server where the user is, and may get no reply.
	smallTalk = lazy.Regexp(`(?i)^.{0,60}\b(presence|cursor|typing|awareness|viewing|viewed|focus|join|leave|(un)?subscribe)\b`)
	messageID = lazy.Regexp(`(?i)"(?:id|ref|seq|nonce|(?:request|req|client|msg|message|mutation|op|tx)_?id)"\s*:\s*"?([\w.-]+)`)
)

func (t *tab) followSockets(s *session) {
	traffic := &t.window.traffic
	watch(t, s, network.WebSocketCreated, func(network.EventWebSocketCreated) { traffic.streams++ })
	watch(t, s, cdp.Event[socketFrame]{Method: network.WebSocketFrameSent.Method}, traffic.said)
	watch(t, s, cdp.Event[socketFrame]{Method: network.WebSocketFrameReceived.Method}, traffic.heard)
	// A message to a closed socket throws nothing, and shows only in the browser's log.
	watch(t, s, log.EntryAdded, func(e log.EventEntryAdded) {
		if traffic.inputting && e.Entry != nil && strings.HasPrefix(e.Entry.Text, "WebSocket is already in CLOS") {
			traffic.messages = append(traffic.messages, &message{text: "to the server", answered: true, refusal: "its connection is closed"})
		}
	})
	watch(t, s, network.WebSocketClosed, func(e network.EventWebSocketClosed) {
		for _, m := range traffic.messages {
			if m.socket == e.RequestID {
				m.waitFor = time.Time{}
			}
		}
	})
}

func (t *traffic) said(e socketFrame) {
	text := e.Response.Payload
	unasked := t.habitOf(text).unasked && !t.inputting
	saves := t.carries([]byte(text))
	casual := smallTalk.MatchString(text) && !saves
	if !t.acting || !t.touched || (unasked || heartbeat.MatchString(text)) && !saves || casual && !messageID.MatchString(text) {
		return
	}
	m := &message{socket: e.RequestID, text: text, casual: casual, waitFor: time.Now().Add(messagePatience)}
	if casual {
		m.waitFor = time.Now().Add(echoPatience)
	}
	// Binary protocols acknowledge nothing that we could read. But what they reply to a click may be drawn, so it is let arrive.
	if e.Response.Opcode != 1 {
		m.answered, m.casual, m.opaque, m.waitFor = t.typing, true, time.Now(), time.Now().Add(2*lull)
	}
	if id := messageID.FindStringSubmatch(text); id != nil {
		m.tag = regexp.MustCompile(`:\s*"?` + regexp.QuoteMeta(id[1]) + `["\s,}]`)
	}
	t.messages = append(t.messages, m)
}

func (t *traffic) heard(e socketFrame) {
	text := e.Response.Payload
	// What the server says all the time answers nothing.
	routine := t.habitOf("heard "+text).unasked || heartbeat.MatchString(text)
	refusal := refusalIn(text)
	for _, m := range t.messages {
		named := m.tag != nil && m.tag.MatchString(text)
		verdict := refusal != "" || named && strings.Contains(text, "ack")
		if m.socket == e.RequestID && time.Since(m.opaque) < echoPatience {
			m.waitFor, t.answered = time.Now().Add(lull), time.Now()
		}
		if m.socket != e.RequestID || routine && !verdict || !m.opaque.IsZero() {
			continue
		}
		if refusal != "" && (named || m.tag == nil || !messageID.MatchString(text)) {
			m.refusal = refusal
		}
		if !m.heard {
			m.heard, m.waitFor = true, time.Now().Add(echoPatience)
		}
		m.answered = m.answered || named || m.tag == nil || m.refusal != ""
		t.answered = time.Now()
	}
}

func (t *traffic) reportMessages(o *run.Outcome) {
	for _, m := range t.messages {
		o.Requested, o.Wrote = true, true
		name := "the message " + page.Shorten(m.text, 60)
		if m.refusal != "" {
			o.Failures = append(o.Failures, name+" was refused: "+m.refusal)
		} else if !m.answered && !m.heard && !m.casual {
			o.Unanswered = name
		}
	}
}
