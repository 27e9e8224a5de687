package credential

import "testing"

func TestCredentialsInData(t *testing.T) {
	for text, want := range map[string]string{
		`{"user":"ada","password":"a \"b\" c","n":1}`:                 `{"user":"ada","password":"#","n":1}`,
		`{"data": {"accessToken": "abc", "pin": 1234}}`:               `{"data": {"accessToken": "#", "pin": #}}`,
		`{"body":"{\"api_key\":\"k-1\",\"a\":2}"}`:                    `{"body":"{\"api_key\":\"#\",\"a\":2}"}`,
		`{"apiKeys": ["a1b2", "c3d4"]}`:                               `{"apiKeys": [#]}`,
		`[{"name": "secret", "value": "s"}]`:                          `[{"name": "secret", "value": "#"}]`,
		`user%5Bpassword%5D=p%20w&remember=1`:                         `user%5Bpassword%5D=#&remember=1`,
		"Content-Disposition: form-data; name=\"pwd\"\r\n\r\nx y\r\n": "Content-Disposition: form-data; name=\"pwd\"\r\n\r\n#\r\n",
		`<input type=hidden name="_token" value="t0k">`:               `<input type=hidden name="_token" value="#">`,
		`<meta content="t0k" name="csrf-token">`:                      `<meta content="#" name="csrf-token">`,
		`<Password>p</Password>`:                                      `<Password>#</Password>`,
		`sent Authorization: Basic YTpi to it`:                        `sent Authorization: # to it`,
		`with Bearer abcdef123456 and eyJhbGc.eyJzdWI.c2ln`:           `with Bearer # and #`,
		`{"refresh_token": "cut sho…`:                                 `{"refresh_token": "#`,

		`{"code": "INSUFFICIENT_FUNDS_ERROR", "token": null, "key": "title", "status": 404}`: "",
		`TypeError: x is not a function at http://localhost:3000/app.js:12:3`:                "",
	} {
		if want == "" {
			want = text
		}
		if got := CoverAt(text, InData(text), "#"); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestCredentialsInHeaders(t *testing.T) {
	for _, c := range [][3]string{
		{"cookie", "theme=dark; sid=a=b; bare", "theme=#; sid=#;#"},
		{"Set-Cookie", "sid=1; Path=/; HttpOnly\nb=\"2\"", "sid=#; Path=/; HttpOnly\nb=\"#\""},
		{"Authorization", "Basic YTpi", "Basic #"},
		{"X-Api-Key", "k", "#"},
		{"Location", "/in?token=t", "/in?token=#"},
		{"Access-Control-Allow-Headers", "content-type, authorization", "content-type, authorization"},
	} {
		if got := CoverAt(c[1], InHeader(c[0], c[1]), "#"); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func FuzzInData(f *testing.F) {
	f.Add(`{"token":"a\"", pin=1&<secret>b</secret> Bearer abcdefgh1`)
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for _, at := range InData(text) {
			if at.Start < done || at.End < at.Start || at.End > len(text) {
				t.Fatalf("%v is out of order", at)
			}
			done = at.End
		}
	})
}
