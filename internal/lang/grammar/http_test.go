package grammar

import (
	"fmt"
	"strings"
	"testing"
)

func TestRequestsAndMocks(t *testing.T) {
	for text, want := range map[string]string{
		`GET /a?b=1&c=2`:                         `send_request {GET /a?b=1&c=2 []    0 false}`,
		`When I send a "DELETE" request to "/a"`: `send_request {DELETE /a []    0 false}`,
		`Make a post call to https://a.test/b with body '{"c": 1}' and expect status 201 Created`: `send_request {POST https://a.test/b [] {"c": 1}   201 false}`,
		`POST {"a": [1, 2]} to {{base}}/b`:                            `send_request {POST {{base}}/b [] {"a": [1, 2]}   0 false}`,
		`Send PUT /a with {} and header X-Key: b c`:                   `send_request {PUT /a [{X-Key b c}] {}   0 false}`,
		`GET /a with headers "A: b" and "C: d", expecting a 404`:      `send_request {GET /a [{A b} {C d}]    404 false}`,
		`GET /a with headers {"A": "b"} and the bearer token {{t}}`:   `send_request {GET /a [{A b} {Authorization Bearer {{t}}}]    0 false}`,
		`GET /a with the Accept header set to "text/csv"`:             `send_request {GET /a [{Accept text/csv}]    0 false}`,
		`POST /a as ada with password "x y" with {"b": 1}`:            `send_request {POST /a [] {"b": 1} ada x y 0 false}`,
		`Answer POST /a with a 500 error`:                             `mock {POST /a []    500 false}`,
		`Respond to requests to /a/* with status 404 and body "No"`:   `mock { /a/* [] No   404 false}`,
		`Stub GET /a to return []`:                                    `mock {GET /a [] []   200 false}`,
		`Answer GET /a with 429 and the header "Retry-After: 5" once`: `mock {GET /a [{Retry-After 5}]    429 true}`,
		`Make the next POST request to /a fail`:                       `mock {POST /a []    0 true}`,
		`Make GET /a return 503`:                                      `mock {GET /a []    503 false}`,
		`Block requests to ads.test`:                                  `mock { ads.test []    0 false}`,
		`When the server answers PUT /a with an error`:                `mock {PUT /a []    500 false}`,
		`Stop mocking /a`:                                             `unmock { /a []    0 false}`,
	} {
		readings, err := Parse(text)
		if err != nil || len(readings) != 1 || readings[0].HTTP == nil || readings[0].Then != nil {
			t.Errorf("%s is read as %+v (%v)", text, readings, err)
			continue
		}
		h := readings[0].HTTP
		if got := fmt.Sprintf("%s {%s %s %v %s %s %s %d %t}", readings[0].Intent, h.Method, h.URL, h.Headers, h.Body, h.User, h.Password, h.Status, h.Once); got != want {
			t.Errorf("%s is read as\n%s; want\n%s", text, got, want)
		}
	}
}

func TestARequestThatCannotBeReadSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		`POST /a with {name: "b"}`: "not valid JSON", `POST /a with {"a": 1,}`: "not valid JSON", `Send a GET request to api`: "starts with /",
		`Send a request to /a`: "name the request's method", `Answer GET /a`: "say what to answer with", `GET /a twice`: `"twice" is no body`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s fails with %v; want %q", text, err, want)
		}
	}
}

func TestStepsOnThePageAreNoRequests(t *testing.T) {
	for _, text := range []string{
		`Send a request`, `Send a delete request to Ada`, `Post "Hello"`, `DELETE example.com`, `Delete /tmp/a.txt`, `Block example.com`, `Answer {{question}} with 5`,
		`Answer the prompt with "/a"`, `Make the first request urgent`, `Stop answering requests from Ada`, `Get the Total`,
	} {
		if IsHTTP(text) {
			t.Errorf("%s is read as a request", text)
		}
	}
}

func TestClaimsOffThePage(t *testing.T) {
	for text, want := range map[string]string{
		`no errors were logged to the console`: "not a console error", `the browser console has no errors`: "not a console error", `no JS errors occurred`: "not a console error",
		`the page is free of console errors`: "not a console error", `there aren't any console errors`: "not a console error", `a JavaScript error was thrown`: "a console error",
		`there are no network errors`: "not a failed request", `no API calls failed`: "not a failed request", `none of the requests failed`: "not a failed request",
		`all network requests were successful`: "not a failed request", `a request failed`: "a failed request", `all images load correctly`: "not a broken image",
		`there is a broken image`: "a broken image", `a success toast appeared saying "Saved"`: "a toast Saved", `no toast was shown`: "not a toast",
		`the page loads without console errors`: "not a console error", `the browser says "Too short" for Name`: "a validation message Too short",
		`the Email field is not valid`: "a validation message", `there are no console errors and no failed requests`: "not a console error",
	} {
		readings, err := Parse("Verify that " + text)
		if err != nil {
			t.Error(err)
			continue
		}
		claims := Plainest(readings).Claims
		if got := strings.TrimSpace(map[bool]string{true: "not "}[claims[0].Not] + string(claims[0].Test) + " " + claims[0].Value); len(claims) != 1 || got != want {
			t.Errorf("%s is read as %+v; want only %s", text, claims, want)
		}
	}
	for _, text := range []string{`the page shows Failed requests`, `all requests failed`, `the request succeeded`, `"no console errors" is shown`, `no leave requests failed`} {
		readings, _ := Parse("Verify that " + text)
		Walk(readings, func(c Command) {
			if len(c.Claims) > 0 && c.Claims[0].Test.IsInspected() {
				t.Errorf("%s is read as %+v", text, c.Claims)
			}
		})
	}
}

func FuzzRequestsIn(f *testing.F) {
	f.Add(`If it is late, POST /a with {"b": [{{c}}]} and headers A: b, expecting 201 and keep its id as d`)
	f.Add(`Answer the next GET /a with 500 and header`)
	f.Add(`Verify that the validation message of is ⟨⟩ except`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Parse(text)
		for _, request := range RequestsIn(text) {
			if request.Status != 0 && (request.Status < 200 || request.Status > 599) {
				t.Errorf("%q has the status %d", text, request.Status)
			}
		}
	})
}
