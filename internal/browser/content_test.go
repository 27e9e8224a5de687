package browser

import (
	"testing"
	"time"
)

func TestOnlyItsContentShowsThatAPostReads(t *testing.T) {
	for body, want := range map[string]bool{
		`{"query": "query Issues { issues { id } }", "variables": {}}`:      false,
		`{"query": "{ me { name } }"}`:                                      false,
		`[{"query": "query A { a }"}, {"query": "fragment F on T { b }"}]`:  false,
		`{"query": "mutation { close(id: 4) { id } }"}`:                     true,
		`{"query": "query A { a } mutation B { b }", "operationName": "B"}`: true,
		`[{"query": "query A { a }"}, {"query": "mutation { b }"}]`:         true,
		`{"name": "My search", "query": "{ status }"}`:                      true,
		`{"query": "query of the day"}`:                                     true,
		`{"extensions": {"persistedQuery": {}}}`:                            true,
		`search=latch`:                                                      true,
		`[]`:                                                                true,
		``:                                                                  true,
	} {
		if got := writes("POST", []byte(body)); got != want {
			t.Errorf("%s writes: %t", body, got)
		}
	}
}

func TestAHeartbeatSaysNothingElse(t *testing.T) {
	for text, want := range map[string]bool{
		`2`: true, `ping`: true, `{"type":"ping","ts":1712}`: true, `[null,"7","phoenix","heartbeat",{}]`: true,
		`{"type":"ping","user":"ada"}`: false, `{"action":"join"}`: false, `{"id":1}`: false, `[4,17]`: false,
	} {
		if got := isHeartbeat(text); got != want {
			t.Errorf("%s is a heartbeat: %t", text, got)
		}
	}
}

func TestARefusalBesideASuccessIsPartial(t *testing.T) {
	for reply, want := range map[string]bool{
		`{"id": 7, "error": "could not send the receipt"}`:              true,
		`{"data": {"pay": {"id": 7}}, "errors": [{"message": "mail"}]}`: true,
		`{"status": "ok", "payment": {"id": 8}, "errors": ["mail"]}`:    true,
		`["1", "5", "room", "reply", {"status": "error"}]`:              false,
		`{"results": [{"id": 1}, {"error": "locked"}]}`:                 true,
		`{"data": {"pay": null}, "errors": [{"message": "no"}]}`:        false,
		`{"data": {"pay": {"userErrors": [{"message": "no"}]}}}`:        false,
		`{"status": "fail", "data": {"coupon": "inactive"}}`:            false,
		`{"jsonrpc": "2.0", "id": 1, "error": {"message": "no"}}`:       false,
	} {
		if got := tellsOfSuccess([]byte(reply)); got != want || refusalIn(reply) == "" {
			t.Errorf("%s is partial: %t, with the refusal %q", reply, got, refusalIn(reply))
		}
	}
}

func TestRetryAfter(t *testing.T) {
	const date = "Wed, 01 Jan 2031 10:00:00 GMT"
	for value, want := range map[string]time.Duration{"12": 12 * time.Second, "Wed, 01 Jan 2031 10:01:00 GMT": time.Minute, "Wed, 01 Jan 2031 09:00:00 GMT": 0, "soon": 0, "-3": 0} {
		if got := retryAfter(headers{"retry-after": value, "Date": date}); got != want {
			t.Errorf("%q gave %s; want %s", value, got, want)
		}
	}
}

func FuzzContent(f *testing.F) {
	for _, seed := range []string{`{"query": "{ a }"}`, `[{"error": [[]]}]`, `42["x", {"ok": false}]`, `{"payload": null}`, `{"errors": null}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _, _, _ = refusalIn(text), tellsOfSuccess([]byte(text)), isHeartbeat(text), messageWrites(text)
		if !writes("DELETE", []byte(text)) {
			t.Error("a DELETE was taken for a read")
		}
	})
}
