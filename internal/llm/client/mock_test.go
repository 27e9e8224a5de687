package client

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

const (
	key       = "sk-test-0123456789"
	modelName = "seer-1"
	workspace = "wrkspc_1"
	schema    = `{"type":"object","properties":{"reason":{"type":"string","description":"Why, in a line."},` +
		`"actions":{"type":"array","items":{"type":"object","properties":{"kind":{"type":"string","enum":["click","fill"]},` +
		`"element":{"type":"integer"}},"required":["kind"]}}},"required":["reason"]}`
	goodAnswer = `{"reason":"it saves","actions":[{"kind":"click","element":7}]}`
)

// protocol is one provider's side of the conversation, as its documentation describes it.
type protocol struct {
	settings func(address string) config.Model
	// read says what a request asks, or how the provider would turn it down.
	read  func(*http.Request) (asked, *reply)
	write func(asked, turn) string
	// invalid is how the provider reports a bad request.
	invalid                                 func(message string) *reply
	busy, spent, tooLong, filtered, blinded reply
	formats                                 []llm.Format
}

// asked is a request in no provider's words.
type asked struct {
	system, text, schema string
	pictures             []string
	format               llm.Format
	maxTokens            int
	legacyMaxTokens      bool
	// cachedUpTo is the text of the part that was marked for the cache.
	cachedUpTo string
	// marks counts those for the cache.
	marks int
}

// turn is what the model does. Its answer comes in the format that was asked for, and its text comes as text.
type turn struct {
	answer, text string
	ending       llm.Ending
	// reason is the provider's own word for the ending, in place of the usual one.
	reason  string
	instead *reply
}

// reply is a whole HTTP response.
type reply struct {
	status int
	body   string
	header http.Header
}

func (r reply) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	for name, values := range r.header {
		w.Header()[name] = values
	}
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, r.body)
}

// mock is a server on loopback that plays a model by a protocol.
type mock struct {
	settings config.Model
	mu       sync.Mutex
	asked    []asked
}

func serve(t *testing.T, p protocol, play func(asked) turn) *mock {
	t.Helper()
	m := &mock{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		defer m.mu.Unlock()
		request, rejection := p.read(r)
		m.asked = append(m.asked, request)
		if rejection != nil {
			rejection.send(w)
		} else if next := play(request); next.instead != nil {
			next.instead.send(w)
		} else {
			reply{status: http.StatusOK, body: p.write(request, next)}.send(w)
		}
	}))
	t.Cleanup(server.Close)
	m.settings = p.settings(server.URL)
	return m
}

func (m *mock) requests() []asked {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.asked
}

// script plays the turns in order, and the last from then on.
func script(turns ...turn) func(asked) turn {
	return func(asked) turn {
		next := turns[0]
		if len(turns) > 1 {
			turns = turns[1:]
		}
		return next
	}
}

func open(t *testing.T, settings config.Model) llm.Model {
	t.Helper()
	model, err := Open(settings)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func ask(t *testing.T, settings config.Model) (llm.Reply, error) {
	t.Helper()
	return open(t, settings).Ask(t.Context(), question())
}

func question() llm.Request {
	return llm.Request{
		Name: "act", System: "You drive a browser.", Schema: json.RawMessage(schema),
		Parts: []llm.Part{
			{Text: "Today is Monday.", Stable: true}, {Text: "Task: save the draft.", Stable: true},
			{Text: "[7] button Save"}, {Text: " "}, {Picture: picture("png")}, {Picture: picture("jpeg")},
		},
		Check: func(answer json.RawMessage) error {
			var parsed struct{ Reason string }
			if json.Unmarshal(answer, &parsed) != nil || parsed.Reason == "" {
				return errors.New("the reason is missing")
			}
			return nil
		},
	}
}

func picture(format string) []byte {
	var encoded bytes.Buffer
	if canvas := image.NewGray(image.Rect(0, 0, 32, 32)); format == "png" {
		_ = png.Encode(&encoded, canvas)
	} else {
		_ = jpeg.Encode(&encoded, canvas, nil)
	}
	return encoded.Bytes()
}

// addPicture takes only a picture that is what its media type says.
func (a *asked) addPicture(mediaType string, data []byte) bool {
	_, format, err := image.Decode(bytes.NewReader(data))
	a.pictures = append(a.pictures, format)
	return err == nil && mediaType == "image/"+format
}

// decodeStrictly refuses unknown fields, as every provider does.
func decodeStrictly[T any](from io.Reader) (T, error) {
	var value T
	decoder := json.NewDecoder(from)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&value)
	return value, err
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func failure(status int, format string, texts ...string) *reply {
	for _, text := range texts {
		format = strings.Replace(format, "%q", quoted(text), 1)
	}
	return &reply{status: status, body: format}
}

func (r *reply) with(name, value string) reply {
	r.header = http.Header{name: {value}}
	return *r
}

func wantAnswer(t *testing.T, got llm.Reply, err error) {
	t.Helper()
	var compact bytes.Buffer
	if _ = json.Compact(&compact, got.JSON); err != nil || compact.String() != goodAnswer {
		t.Fatalf("got %s, %v, with notes %q", got.JSON, err, got.Notes)
	}
}

func wantError(t *testing.T, err, kind error, words ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got %v; wanted %v", err, kind)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if strings.Contains(fmt.Sprintf("%v %#v", err, err), key) {
			t.Errorf("the key is in %v", err)
		}
	}
}
