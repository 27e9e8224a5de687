package step

import (
	"net/http"
	"regexp"
	"strings"
)

// HTTP is a request that a step sends, or the answer that it gives to the page's requests in the server's place.
type HTTP struct {
	// Method is empty in a mock of all methods.
	Method string `json:"method,omitempty"`
	// URL is an address, or for a mock a pattern.
	URL     string   `json:"url,omitempty"`
	Headers []Header `json:"headers,omitempty"`
	Body    string   `json:"body,omitempty"`
	// User and Password are for HTTP's basic authentication.
	User     string `json:"user,omitempty"`
	Password string `json:"password,omitempty"`
	// Status is the one that a request expects, if not any of 2xx. For a mock it is the one to give, and 0 is a network failure.
	Status int `json:"status,omitempty"`
	// Or2xx says that the request may also succeed, as a condition asks about its Status.
	Or2xx bool `json:"or_2xx,omitempty"`
	// Once says that a mock answers only the next request.
	Once bool `json:"once,omitempty"`
}

// Header is one line of a request's or an answer's head.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (h HTTP) String() string { return strings.TrimSpace(h.Method + " " + h.URL) }

// Writes reports whether the method is one that can change something.
func (h HTTP) Writes() bool {
	return h.Method != http.MethodGet && h.Method != http.MethodHead && h.Method != http.MethodOptions
}

// Header returns the value of a header, or "".
func (h HTTP) Header(name string) string {
	for _, header := range h.Headers {
		if strings.EqualFold(header.Name, name) {
			return header.Value
		}
	}
	return ""
}

// Texts returns the texts that the user wrote, for those who must rewrite them all. The headers are no longer shared afterwards.
func (h *HTTP) Texts() []*string {
	texts := []*string{&h.URL, &h.Body, &h.User, &h.Password}
	h.Headers = append([]Header(nil), h.Headers...)
	for i := range h.Headers {
		texts = append(texts, &h.Headers[i].Name, &h.Headers[i].Value)
	}
	return texts
}

var patternParts = regexp.MustCompile(`^(\w+://)?([^/?#]*)([^?#]*)(?:\?([^#]*))?`)

// Pattern is a regular expression, for Go and for JavaScript, of the addresses that a mock answers. A path alone stands for that path on any host,
// and a host alone for all its paths. * stands for any text within a part of the path, and ** for any at all. An address may have more in its query.
func (h HTTP) Pattern() string {
	wild := func(text, one string) string {
		return strings.NewReplacer(`\*\*`, `[^?#]*`, `\*`, one+"*").Replace(regexp.QuoteMeta(text))
	}
	parts := patternParts.FindStringSubmatch(h.URL)
	scheme, host, path, query := regexp.QuoteMeta(parts[1]), wild(strings.ToLower(parts[2]), `[^/]`), wild(strings.TrimSuffix(parts[3], "/"), `[^/?#]`), parts[4]
	if scheme == "" {
		scheme = "https?://"
	}
	if host == "" {
		host = `[^/]+`
	} else if parts[3] == "" {
		path = `(/[^?#]*)?`
	}
	pattern := "^" + scheme + host + path + "/?"
	if query == "" {
		return pattern + `([?#]|$)`
	}
	fields := strings.Split(query, "&")
	for i := range fields {
		fields[i] = `([^#]*&)?` + wild(fields[i], `[^&#]`)
	}
	return pattern + `\?` + strings.Join(fields, "&") + `([&#]|$)`
}

// ReplyPart names a part of the answer to a request: one of the constants, a header after [ReplyHeader], or a path into its JSON after [ReplyField].
type ReplyPart string

// The parts of an answer.
const (
	ReplyStatus ReplyPart = "status"
	ReplyBody   ReplyPart = "body"
	ReplyHeader ReplyPart = "header "
	ReplyField  ReplyPart = "field "
)

// Name returns the name of a header or the path of a field, if the part is of that kind.
func (p ReplyPart) Name(kind ReplyPart) (string, bool) {
	return strings.CutPrefix(string(p), string(kind))
}

// Keys takes the path of a field apart: "$.items[0].id" has items, 0 and id.
func Keys(path string) []string {
	return strings.FieldsFunc(strings.TrimPrefix(path, "$"), func(r rune) bool { return strings.ContainsRune(".[]", r) })
}
