package engine

import (
	"fmt"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/config"
)

func TestARowHasTheKeyThatItsRunWillHave(t *testing.T) {
	client := newClient(t, config.Settings{})
	values := []string{
		"Ada", "Ada Byron", "O'Brien's", "007", "0", "", " ", "ada@example.test", "Xk4$pq81Lm", "example.com", "https://Shop.test/a/", "https://ada:pw123456@shop.test",
		"shop.test/?password=hunter22", "/a/b/", "com", `5" nails`, "{{b}}", "Linear", "then click Delete", "two\nlines", "«Zoë»", "why?", journal.Mask,
		"https://shop.test/?id=" + journal.Mask, "https://shop.test:99999",
	}
	for _, request := range []Request{
		{Task: "Type {{a}} into Name and click {{b}}", URL: "shop.test"},
		{Task: "Go to {{a}}\nType {{b}} into Name"},
		{Task: "Go to https://shop.test/people/{{a}}\nClick {{b}}", Profile: "work"},
		{Task: "Open {{a}}", URL: "shop.test"},
		{Task: "Click Home\nOpen shop.{{a}}", URL: "shop.test"},
		{Task: "Type {{a}} into Password", URL: "shop.test"},
		{Task: "Reset the password and note {{a}}", URL: "shop.test"},
		{Task: `Type "Dear {{a}}" into Note in Linear`},
		{Task: "Repeat {{a}} times:\n  Click Add", URL: "shop.test"},
		{Task: `Send a POST request to /api/{{b}} with {"n": {{a}}}`, URL: "shop.test"},
	} {
		read := func(values map[string]string) (job, error) { return client.prepareRow(request, values) }
		keys := &rowKeys{read: read}
		for _, value := range values {
			row := map[string]string{"a": value, "b": "Save"}
			key, err := keys.of(row)
			j, want := read(row)
			if fmt.Sprint(err) != fmt.Sprint(want) || err == nil && (key.on("") != j.key.on("") || key.asWritten("") != j.key.asWritten("")) {
				t.Errorf("%q with %q has the key %+v and the error %v; its run has %+v and %v", request.Task, value, key, err, j.key, want)
			}
		}
	}
}

func TestRowsOfOneShapeAreReadOnce(t *testing.T) {
	client := newClient(t, config.Settings{})
	for text, format := range map[string]string{
		"On shop.test, type {{a}} into Name": "Person %d", "Go to {{a}}\nClick Save": "https://shop.test/%d",
		"Go to https://shop.test/{{a}}\nClick Save": "%d", "On shop.test, type {{a}} into Password": "open-sesame-%d",
	} {
		readings := 0
		keys := &rowKeys{read: func(values map[string]string) (job, error) {
			readings++
			return client.prepareRow(Request{Task: text}, values)
		}}
		for i := range 50 {
			_, err := keys.of(map[string]string{"a": fmt.Sprintf(format, i)})
			must(t, err)
		}
		if readings > 3 {
			t.Errorf("%q was read %d times", text, readings)
		}
	}
}
