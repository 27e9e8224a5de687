package grammar

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// The clauses that send a request, or answer the page's. A method or a path marks them, so they have no other reading.

const (
	requestNouns english.Terms = "request|requests|call|calls"
	toAddress    english.Terms = "to|at|on|for|the|url|address|endpoint|path|:"
	beforePart   english.Terms = "with|and|,|the|a|an|using|containing|:"
	bodyNouns    english.Terms = "body|json|payload|data|text|form|of"
	outages      english.Terms = "network failure|network error|connection failure|connection error|no connection|failure"
)

var methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}

// IsHTTP reports whether a step opens by sending or answering a request, which no model can do in its place.
func IsHTTP(step string) bool { return opensHTTP(english.Read(step)) }

// RequestsIn returns the requests and mocks of a step, also of one that has a condition or a loop before them.
func RequestsIn(text string) (requests []step.HTTP) {
	words := english.Read(text)
	for at := 0; at < len(words); at++ {
		if !opensHTTP(words[at:]) {
			continue
		}
		readings, err := Parse(words[at:].String())
		Walk(readings, func(c Command) {
			if c.HTTP != nil {
				requests = append(requests, *c.HTTP)
			}
		})
		if err == nil {
			break
		}
		// A condition may also follow it.
		for _, s := range words[at:].Splits("if|unless|until|while|otherwise|else|for each|for every") {
			commands, _ := httpClause(cut{words: s.Left})
			for _, c := range commands {
				requests = append(requests, *c.HTTP)
			}
		}
	}
	return requests
}

func opensHTTP(p phrase) bool {
	_, _, opens := httpOpening(p)
	return opens
}

// httpClause reads a clause that opensHTTP. Without a command, it may say what is wrong.
func httpClause(c cut) (commands []Command, doubt string) {
	command, rest, _ := httpOpening(c.words.Drop(fillerPhrases))
	h := command.HTTP
	switch {
	case h == nil:
		return nil, ""
	case command.Intent != Unmock && h.URL == "":
		return nil, "a request needs an address that starts with / or http, as in: Send a GET request to /api/projects"
	case command.Intent == SendRequest && h.Method == "":
		return nil, "name the request's method, as in: Send a GET request to " + h.URL
	case continuesHTTP(c.rest):
		return nil, ""
	}
	for len(rest) > 0 {
		after, read := httpPart(&command, rest.Skip(beforePart))
		switch text := rest.Skip(beforePart).Skip(bodyNouns).String(); {
		case read:
			rest = after
		case strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["):
			return nil, `its body is not valid JSON; write it like {"name": "Apollo", "size": 3}, with double quotes and no comma at the end`
		case rest.StartsWith(joiners):
			return nil, "" // another clause may start there
		default:
			return nil, fmt.Sprintf(`%q is no body, header or status; write those like: with {"name": "Apollo"} and the header "X-Team: red", expecting 201`, rest.String())
		}
	}
	if command.Intent == Mock && h.Status == 0 && command.Phrase == "" {
		if h.Status = http.StatusOK; h.Body == "" {
			return nil, `say what to answer with, as in: with 500, with {"items": []} or with a network failure`
		}
	}
	command.Value, command.Phrase = h.String(), ""
	return []Command{command}, ""
}

// httpOpening reads up to the address. A mock that is to fail the request has a Phrase.
func httpOpening(p phrase) (c Command, rest phrase, opens bool) {
	p = p.Skip(fillerWords)
	if rest, stops := p.After("stop answering|stop mocking|stop stubbing|stop intercepting|stop blocking|stop failing|unmock"); stops {
		h, rest, marked := httpTarget(rest)
		return Command{Intent: Unmock, HTTP: &h}, rest.Skip("in the server's place"), marked && (h.URL != "" || len(rest) == 0 || rest.StartsWith(joiners))
	}
	if c, rest, opens = sendOpening(p); opens {
		return c, rest, true
	}
	rest, answers := p.Skip("the server").After("answer|answers|mock|mocks|stub|stubs|intercept|respond to|responds to|reply to|make|let")
	if !answers {
		if rest, answers = p.After("fail|abort|block"); !answers {
			return c, nil, false
		}
		c.Phrase = "fail"
	}
	h, rest, _ := httpTarget(rest)
	if after, fails := rest.After("fail|to fail"); fails {
		c.Phrase, rest = "fail", after
	}
	c.Intent, c.HTTP = Mock, &h
	return c, rest.Skip("as|to|return|returning|respond|answer|in the server's place"), h.URL != ""
}

// sendOpening reads "Send a POST request to /a" and "POST /a". Without the word "request", only capitals tell the method from a verb.
func sendOpening(p phrase) (c Command, rest phrase, opens bool) {
	rest, spoken := p.After("send|sends|sent|make|makes|made|issue|perform|do|call")
	if rest = rest.Skip("a|an|http|api|:"); len(rest) < 2 {
		return c, nil, false
	}
	h := step.HTTP{Method: methodOf(rest[0])}
	capitals := h.Method == rest[0].Text
	if h.Method != "" {
		rest = rest[1:]
	}
	rest, named := rest.After("request|call")
	if len(rest) > 2 && rest[1].Word == "to" && english.IsJSON(rest[0].Text) {
		h.Body, rest = rest[0].Text, rest[1:]
	}
	if rest = rest.Skip(toAddress); len(rest) > 0 && isEndpoint(rest[0].Text, spoken && h.Method != "") {
		h.URL, rest = rest[0].Text, rest[1:]
	}
	// "Make GET /a fail" is a mock.
	isMock := p.StartsWith("make") && rest.StartsWith("fail|to fail|return|respond|answer")
	return Command{Intent: SendRequest, HTTP: &h}, rest, !isMock && (h.URL != "" && (capitals || spoken && named) || capitals && spoken && named)
}

// httpTarget reads which requests a mock is for: "the next POST request to /a". Marked says that the words are plainly about requests.
func httpTarget(p phrase) (h step.HTTP, rest phrase, marked bool) {
	rest, h.Once = p.Skip("the|any|every|all|each|page's").After("next|first")
	if len(rest) > 0 && methodOf(rest[0]) != "" {
		h.Method, rest = methodOf(rest[0]), rest[1:]
	}
	rest, named := rest.Skip("http|api|network").After(requestNouns)
	if after := rest.Skip(toAddress); len(after) > 0 && (isEndpoint(after[0].Text, named || h.Method != "") || strings.HasPrefix(after[0].Text, "**/")) {
		h.URL, rest = after[0].Text, after[1:]
	}
	return h, rest, named || h.URL != ""
}

func methodOf(t english.Token) string {
	if name := strings.ToUpper(t.Text); slices.Contains(methods, name) {
		return name
	}
	return ""
}

// isEndpoint takes a bare host or a variable only where the other words leave no doubt, as either could name a record.
func isEndpoint(text string, plainly bool) bool {
	variable := strings.HasPrefix(text, "{{")
	return strings.HasPrefix(text, "/") || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") ||
		variable && strings.Contains(text, "/") || plainly && (variable || IsAddress(text))
}

// continuesHTTP reports whether the words after a conjunction are more of the request, and no clause of their own.
func continuesHTTP(p phrase) bool {
	p = p.Skip(beforePart)
	if len(p) > 1 && (p[1].Word == ":" || p[1].Word == "header") || p.StartsWith("header|headers|body|json|payload|bearer token|as|once") {
		return true
	}
	_, _, isStatus := statusIn(p.Skip("expect|expecting"))
	return isStatus || len(p) > 0 && p[0].Quoted
}

// httpPart reads a status, a header, a user or a body, and returns the words after it.
func httpPart(c *Command, p phrase) (rest phrase, read bool) {
	h, mocks := c.HTTP, c.Intent == Mock
	if len(p) == 0 || c.Intent == Unmock {
		return p, false
	}
	if words, expects := p.After("expect|expecting"); expects != mocks && h.Status == 0 {
		if h.Status, rest, read = statusIn(words); read {
			return rest, true
		}
	}
	if rest, found := p.After("error|server error"); found && mocks && h.Status == 0 {
		h.Status = http.StatusInternalServerError
		return rest, true
	}
	if rest, found := p.After(outages); found && mocks {
		c.Phrase = "fail"
		return rest, true
	}
	if rest, found := p.After("once|only once"); found && mocks {
		h.Once = true
		return rest, true
	}
	if rest, found := p.After("as"); found && !mocks && len(rest) > 2 {
		if password, given := rest[1:].Skip(beforePart).After("password"); given && len(password) > 0 {
			h.User, h.Password = rest[0].Text, password[0].Text
			return password[1:], true
		}
	}
	if headers, rest := headersIn(p, h.Headers != nil); headers != nil {
		h.Headers = append(h.Headers, headers...)
		return rest, true
	}
	body := p.Skip(bodyNouns + "|:")
	if len(body) > 0 && h.Body == "" && (body[0].Quoted || english.IsJSON(body[0].Text) || english.IsForm(body[0].Text) || variableAlone(body[0])) {
		h.Body = body[0].Text
		return body[1:].Skip("as the body|as its body|as json"), true
	}
	return p, false
}

// statusIn reads "500", "a 404 Not Found" and "the status code 201".
func statusIn(p phrase) (status int, rest phrase, found bool) {
	if p = p.Skip("a|an|the|http|status|code|of"); len(p) == 0 {
		return 0, p, false
	}
	status, err := strconv.Atoi(p[0].Text)
	if err != nil || status < http.StatusOK || status > 599 {
		return 0, p, false
	}
	rest, _ = p[1:].After(english.List(strings.ToLower(http.StatusText(status))))
	return status, rest.Skip("status|code|error|response|reply"), true
}

// headersIn reads `header "A: b"`, "header A: b", "A header set to b", `headers {"A": "b"}` and "bearer token b".
// In a list of headers, the later ones can do without the noun.
func headersIn(p phrase, listed bool) (headers []step.Header, rest phrase) {
	name, named := p.After("header|headers")
	if token, bearer := p.After("bearer token"); bearer && len(token) > 0 {
		return []step.Header{{Name: "Authorization", Value: "Bearer " + token[0].Text}}, token[1:]
	}
	if name = name.Skip(colon); len(name) == 0 {
		return nil, p
	}
	var fields map[string]string
	if named && json.Unmarshal([]byte(name[0].Text), &fields) == nil {
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			headers = append(headers, step.Header{Name: key, Value: fields[key]})
		}
		return headers, name[1:]
	}
	if key, value, whole := strings.Cut(name[0].Text, ":"); whole && (named || listed && !english.IsJSON(name[0].Text)) {
		return []step.Header{{Name: strings.TrimSpace(key), Value: strings.TrimSpace(value)}}, name[1:]
	}
	rest, follows := name[1:].After("header")
	if !named && !follows && (!listed || !rest.StartsWith(colon) || name.StartsWith(bodyNouns)) {
		return nil, p
	}
	var words []string
	for rest = rest.Skip(":|=|set to|of|to"); len(rest) > 0 && !rest.StartsWith(joiners+"|with|expecting"); rest = rest[1:] {
		words = append(words, rest[0].Text)
	}
	if words == nil {
		return nil, p
	}
	return []step.Header{{Name: name[0].Text, Value: strings.Join(words, " ")}}, rest
}
