package e2e

import (
	"io"
	"net/http"
	"strconv"
	"testing"
)

func TestAStatusCheckMeansThePageOrTheLatestReply(t *testing.T) {
	t.Parallel()
	site := func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(r.URL.Path[1:]); err == nil {
			w.WriteHeader(status)
		}
		if r.URL.Query().Has("label") {
			_, _ = io.WriteString(w, `<!doctype html><p>Response status: 503</p>`)
		} else if !r.URL.Query().Has("bare") {
			_, _ = io.WriteString(w, `<!doctype html><h1>Here</h1><a href="/404">Old</a><form method="post" action="/422"><button>Save</button></form>`)
		}
	}
	const is = "\nThen the response status code should be "
	wantScenarios(t, site, map[string]scenario{
		"the page's":              {`When I go to "/help"` + is + "200", ""},
		"another than the page's": {`When I go to "/help"` + is + "404", "loaded with the status 200"},
		"an error asked for":      {"When I go to \"/404\"\nThen I should see \"Here\"" + is + "404", ""},
		"an error with no page":   {`When I go to "/403?bare"` + is + "403", ""},
		"by a link":               {`When I follow "Old"` + is + "404", ""},
		"by a form":               {`When I press "Save"` + is + "422", ""},
		"another error":           {`When I go to "/500"` + is + "404", "step 1"},
		"asked of a later page":   {"When I go to \"/404\"\nAnd I go to \"/404?again\"" + is + "404", "step 1"},
		"the reply's":             {"When I go to \"/help\"\nAnd I send a GET request to /201" + is + "201", ""},
		"a page after a reply":    {"When I send a GET request to /201\nAnd I go to \"/help\"" + is + "200", ""},
		"a label of the page":     {"When I go to \"/?label\"\nThen verify that the response status is 503", ""},
	})
}
