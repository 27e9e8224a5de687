package e2e

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"sync"
	"testing"

	"github.com/coder/websocket"
)

// crossing is one generated page: how it sends a change, what the server does with it, and what the page shows.
type crossing struct {
	way, answer, shows string
	language           language
}

func (c crossing) String() string {
	return fmt.Sprintf("%s, %s, %s, %s", c.way, c.answer, c.shows, c.language.code)
}

func (c crossing) stores() bool {
	return c.answer == "accepts" || c.answer == "stores and fails" || c.answer == "stores and hangs up"
}

type language struct{ code, field, button, done, complaint, aside, signIn string }

var languages = []language{
	{"en", "Supplier", "Run it", "Supplier created.", "That supplier is on our books.", "Could not send the receipt.", "Sign in"},
	{"de", "Lieferant", "Anlegen", "Lieferant angelegt.", "Dieser Name ist bereits vergeben.", "Der Beleg ließ sich nicht senden.", "Zugang"},
	{"fr", "Fournisseur", "Ajouter", "Fournisseur ajouté.", "Ce nom est déjà pris.", "Le reçu n'est pas parti.", "Identifiez-vous"},
	{"ja", "仕入先", "登録", "登録しました。", "この名前は既に使われています。", "領収書を送信できませんでした。", "ログイン"},
}

// How each way of sending hands `name` to `to`, and calls `answered` with whether all went well.
var senders = map[string]string{
	"fetch": `fetch(to, {method: "POST", body: name}).then(r => r.json().then(body => r.ok && !body.error), () => false).then(answered)`,
	"xhr": `const x = new XMLHttpRequest(); x.open("PUT", to); x.onloadend = () => answered(x.status > 0 && x.status < 300 && !x.response.includes("error"));
		x.send(name)`,
	"worker": `worker.onmessage = e => answered(e.data); worker.postMessage({to, name})`,
	"socket": `socket.onmessage = e => answered(!e.data.includes("error")); socket.onclose = () => answered(false); socket.send(JSON.stringify({id: 1, name}))`,
}

var openers = map[string]string{
	"worker": `const worker = new Worker("/worker.js")`,
	"socket": `const socket = new WebSocket("ws://" + location.host + to); button.disabled = true; socket.onopen = () => button.disabled = false`,
}

// What the page does as it sends, and when it has the answer.
var displays = map[string][2]string{
	"nothing":       {``, ``},
	"the truth":     {``, `note.textContent = ok ? words.done : words.complaint`},
	"success":       {`note.textContent = words.done`, ``},
	"a row":         {`list.append(Object.assign(document.createElement("li"), {textContent: name})); field.value = ""`, ``},
	"another error": {``, `note.outerHTML = '<p role=alert style="color:#b00">' + words.aside`},
}

// outcomeSite serves the crossings by their numbers, and counts what it is sent and what it keeps.
type outcomeSite struct {
	url       string
	crossings []crossing

	mu       sync.Mutex
	received map[int]int
	stored   map[int][]string
}

func serveCrossings(t *testing.T, crossings []crossing) *outcomeSite {
	s := &outcomeSite{crossings: crossings, received: map[int]int{}, stored: map[int][]string{}}
	mux := http.NewServeMux()
	handle := func(pattern string, serve func(http.ResponseWriter, *http.Request, int)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			n, _ := strconv.Atoi(r.PathValue("n"))
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			serve(w, r, n)
		})
	}
	handle("GET /page/{n}", s.servePage)
	// The address has every word by which a write could be mistaken for a read or a counter.
	handle("/analytics/{n}/search", s.serveChange)
	handle("GET /gate/{n}", func(w http.ResponseWriter, _ *http.Request, n int) {
		fmt.Fprintf(w, `<h1>%s</h1><form method=post><input name=a aria-label=ID><input type=password aria-label=PIN><button>OK</button></form>`, crossings[n].language.signIn)
	})
	mux.HandleFunc("GET /worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, `const answered = ok => postMessage(ok); onmessage = ({data: {to, name}}) => %s`, senders["fetch"])
	})
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Home</h1>") })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *outcomeSite) count(n int) (received int, stored []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.received[n], s.stored[n]
}

func (s *outcomeSite) take(n int, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.received[n]++; s.crossings[n].stores() {
		s.stored[n] = append(s.stored[n], name)
	}
}

func (s *outcomeSite) writeForm(w io.Writer, n int, value, note, row string) {
	l := s.crossings[n].language
	fmt.Fprintf(w, `<!doctype html><html lang=%s><link rel=icon href="data:,"><h1>Acme</h1><ul id=list><li>Nordlys%s</ul>
		<form method=post action="/analytics/%d/search"><label>%s <input id=field name=name value="%s"></label><p id=note></p><button id=button>%s</button></form>%s`,
		l.code, row, n, l.field, html.EscapeString(value), l.button, note)
}

func (s *outcomeSite) servePage(w http.ResponseWriter, _ *http.Request, n int) {
	c, value := s.crossings[n], ""
	if _, stored := s.count(n); len(stored) > 0 {
		value = stored[0]
	}
	if s.writeForm(w, n, value, "", ""); c.way != "form" {
		fmt.Fprintf(w, `<script>const to = "/analytics/%d/search", words = {done: %q, complaint: %q, aside: %q}; %s;
			document.forms[0].onsubmit = e => { e.preventDefault(); const name = field.value, answered = ok => { %s }; %s; %s }</script>`,
			n, c.language.done, c.language.complaint, c.language.aside, openers[c.way], displays[c.shows][1], senders[c.way], displays[c.shows][0])
	}
}

var statuses = map[string]int{"accepts": 200, "refuses": 422, "refuses in a 200": 200, "stores and fails": 500, "fails": 503, "answers 401": 401}

func (s *outcomeSite) serveChange(w http.ResponseWriter, r *http.Request, n int) {
	c := s.crossings[n]
	if c.way == "socket" {
		s.serveSocket(w, r, n)
		return
	}
	body, _ := io.ReadAll(r.Body)
	name := string(body)
	if c.way == "form" {
		fields, _ := url.ParseQuery(name)
		name = fields.Get("name")
	}
	switch s.take(n, name); {
	case c.answer == "stores and hangs up":
		panic(http.ErrAbortHandler)
	case c.answer == "redirects to a sign-in":
		http.Redirect(w, r, fmt.Sprint("/gate/", n), http.StatusSeeOther)
	case c.way == "form":
		w.WriteHeader(statuses[c.answer])
		s.answerForm(w, n, name)
	default:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(statuses[c.answer])
		fmt.Fprint(w, map[bool]string{true: `{"error": "taken"}`, false: `{}`}[c.answer == "refuses in a 200"])
	}
}

func (s *outcomeSite) answerForm(w io.Writer, n int, name string) {
	// A server that refuses with a 200 has only the page to say so with, so there the page does not lie.
	switch c := s.crossings[n]; {
	case c.shows == "nothing":
		s.writeForm(w, n, name, "", "")
	case c.shows == "another error":
		s.writeForm(w, n, name, `<p role=alert style="color:#b00">`+c.language.aside, "")
	case c.answer == "refuses in a 200", c.shows == "the truth" && c.answer != "accepts":
		s.writeForm(w, n, name, "<p>"+c.language.complaint, "")
	case c.shows == "a row":
		s.writeForm(w, n, "", "", "<li>"+html.EscapeString(name))
	default:
		s.writeForm(w, n, "", "<p>"+c.language.done, "")
	}
}

func (s *outcomeSite) serveSocket(w http.ResponseWriter, r *http.Request, n int) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	replies := map[string]string{
		"accepts": `{"type": "ack", "id": 1}`, "refuses": `{"type": "error", "id": 1}`, "refuses in a 200": `{"id": 1, "ok": false, "error": "taken"}`,
	}
	for {
		_, message, err := conn.Read(r.Context())
		if err != nil {
			return
		}
		s.take(n, string(message))
		reply := replies[s.crossings[n].answer]
		if reply == "" || conn.Write(r.Context(), websocket.MessageText, []byte(reply)) != nil {
			return
		}
	}
}
