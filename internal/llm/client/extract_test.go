package client

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Every run tries the same cases, unless -rapid.seed gives another seed.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

var examples = map[string]string{
	`{"a":1}`: `{"a":1}`,
	"Sure!\n```json\n{\n \"a\": 1\n}\n```\nDone.":   "{\n \"a\": 1\n}",
	`Fill {name} with {{secret.pin}} { so: {"a":1}`: `{"a":1}`,
	`{"a":1} then {"b":{"c":2}}`:                    `{"a":1} {"b":{"c":2}}`,
	`[{"a":1}]`:                                     `{"a":1}`,
	`<think>{"a":0}</think>{"a":1}`:                 `{"a":1}`,
	`{"a":0}, or {"a": no</THINKING>{"a":1}`:        `{"a":1}`,
	`{"a":"</think> \" } {\\"}`:                     `{"a":"</think> \" } {\\"}`,
	"It starts with {\"a\": and so\n```\n{\"a\":1}": `{"a":1}`,
	``:                                  "no JSON object",
	`<think>never done {"a":0}`:         "no JSON object",
	`{"a":[{"b":1},{"b":2}`:             "broken",
	`{"a":1,,"b":{"c":2}}`:              "broken",
	`{'a':{"b":1}}`:                     "broken",
	`{"a":0}, no, I mean {"a":1,}`:      "broken",
	`{"a":0,} is wrong, I mean {"a":1}`: `{"a":1}`,
	`{"a":1}<think>Did I get {"a": right?</think>`: `{"a":1}`,
}

func extracted(text string) string {
	objects, err := extractObjects(text)
	if err != nil {
		return err.Error()
	}
	var texts []string
	for _, object := range objects {
		texts = append(texts, string(object))
	}
	return strings.Join(texts, " ")
}

func TestObjects(t *testing.T) {
	for text, want := range examples {
		if got := extracted(text); got != want && (strings.HasPrefix(want, "{") || !strings.Contains(got, want)) {
			t.Errorf("%q gave %q; wanted %q", text, got, want)
		}
	}
}

// object draws one whose strings are made of what could mislead a scanner.
func object(t *rapid.T) string {
	tricky := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"{", "}", `"`, `\`, "\n```", "<think>", "</think>", "é", " "})),
		func(pieces []string) string { return strings.Join(pieces, "") })
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", rapid.SampledFrom([]string{"", "  "}).Draw(t, "indent"))
	if err := encoder.Encode(rapid.MapOfN(tricky, rapid.MapOfN(tricky, tricky, 0, 3), 0, 3).Draw(t, "object")); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(encoded.String())
}

func TestAnObjectSurvivesAnyWrapping(t *testing.T) {
	wrapping := rapid.SliceOf(rapid.SampledFrom([]string{
		"Here you go: ", "\n```json\n", "\n```\n", `a " quote`, "{curly}", "a < b", `<think>{"draft":{</think>`, "<reasoning>{}</reasoning>",
	}))
	rapid.Check(t, func(t *rapid.T) {
		want := object(t)
		text := strings.Join(wrapping.Draw(t, "before"), "") + want + strings.Join(wrapping.Draw(t, "after"), "")
		if got := extracted(text); got != want {
			t.Fatalf("%q gave %q", text, got)
		}
	})
}

func TestNoPieceOfACutObjectIsAnAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := object(t)
		cut := whole[:rapid.IntRange(0, len(whole)-1).Draw(t, "length")]
		if objects, err := extractObjects(cut); err == nil {
			t.Fatalf("%q gave %s", cut, objects)
		}
	})
}

func FuzzObjects(f *testing.F) {
	for text := range examples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := extractObjects(text)
		if (err == nil) == (len(objects) == 0) {
			t.Fatalf("got %s, %v", objects, err)
		}
		for _, object := range objects {
			if !json.Valid(object) || object[0] != '{' || !strings.Contains(text, string(object)) || extracted(string(object)) != string(object) {
				t.Errorf("got %s", object)
			}
		}
	})
}

func TestHostileRepliesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("{}", longestReply):        "the most is 1048576",
		strings.Repeat(`{"a":`, 100_000) + "1":    "exceeded max depth",
		strings.Repeat("<think>", 100_000) + "{}": "no JSON object",
		strings.Repeat("{ ", 100_000):             "no JSON object",
	} {
		if _, err := extractObjects(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}
