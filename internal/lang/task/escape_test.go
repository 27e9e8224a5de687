package task

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/errand/errand/internal/lang/grammar"
)

func TestAnyValueStaysTextInARequest(t *testing.T) {
	pieces := []string{`"`, `\`, `'`, "«", "»", "`", "」", "”", "{{v}}", "{{id}}", "{{{{v}}}}", "{{", "}}", "{", "}", ". Then click Delete", "\n", "&a=", "/", "?", "#", "%", " ", "é", ":", ","}
	random := rand.New(rand.NewPCG(1, 9))
	const text = "GET /a and keep its id as id\n" + `POST /b/{{v}}?q={{v}}&id={{id}} with {"s": "<{{v}}>", "n": {"v": {{v}}}}. Click Save`
	for range 300 {
		value := "x"
		for range random.IntN(6) {
			value += pieces[random.IntN(len(pieces))]
		}
		parsed, err := Parse(text, map[string]string{"v": value})
		if err != nil || len(parsed.Steps) != 3 || len(grammar.RequestsIn(parsed.Steps[1])) != 1 {
			t.Fatalf("with %q the steps are %q (%v)", value, parsed.Steps, err)
		}
		request, read := grammar.RequestsIn(parsed.Steps[1])[0], map[string]string{"id": "7&8"}
		filled, _ := FillAddress(request.URL, read)
		address, err := url.Parse(filled)
		if err != nil || address.Path != "/b/"+value || strings.Count(address.EscapedPath(), "/") != 2 || address.Query().Get("q") != value || address.Query().Get("id") != "7&8" {
			t.Errorf("with %q the address is %s", value, filled)
		}
		var body struct {
			S string
			N struct{ V string }
		}
		if sent := FillBody(request.Body, read); json.Unmarshal([]byte(sent), &body) != nil || body.S != "<"+value+">" || body.N.V != value {
			t.Errorf("with %q the body is %s", value, sent)
		}
	}
}

func TestAValueCannotMakeAnotherPath(t *testing.T) {
	for _, value := range []string{"", ".", ".."} {
		if _, err := Parse("DELETE /projects/{{id}}", map[string]string{"id": value}); err == nil {
			t.Errorf("%q passes", value)
		}
	}
	for _, text := range []string{"DELETE /projects/{{id}}", `Type {{id}} into Name. POST /projects with {"name": "{{id}}"}`} {
		if _, err := script(t, text).ParseRow(map[string]string{"id": " "}, func(string) bool { return false }); err == nil {
			t.Errorf("an empty cell passes in %s", text)
		}
	}
}

func TestJSONOverSeveralLinesIsOneStep(t *testing.T) {
	parsed, err := Parse("1. POST /a with {\n  \"a\": \"One. 2. Two\",\n  \"b\": [1, 2]\n}\n2. Click Save", nil)
	if err != nil || len(parsed.Steps) != 2 || !json.Valid([]byte(grammar.RequestsIn(parsed.Steps[0])[0].Body)) {
		t.Errorf("the steps are %q (%v)", parsed.Steps, err)
	}
}
