package credential

import (
	"net/url"
	"strings"
	"testing"
)

// In these, ‹ and › stand around each credential.
var addresses = []string{
	"https://a.test/?access_token=‹abc›&page=2",
	"https://a.test/cb#access_token=‹ya29.a0-Af_x›&token_type=bearer&expires_in=3600",
	"https://a.test/?token=‹•••rest›",
	"https://a.test/#/home?idToken=‹x1›",
	"https://a.test/cb?state=7&code=‹481516›",
	"https://a.test/cb?code=‹4f9Qx81LmZ›",
	"https://a.test/f.pdf?X-Amz-Credential=‹AK%2F2031%2Fs3›&X-Amz-Expires=60&X-Amz-Signature=‹9f86d0›",
	"https://a.test/f.pdf?sv=2031-01-01&sig=‹q1W%2Be3R4t5Y%3D›",
	"https://a.test/?PHPSESSID=‹k2j3›&api_key=‹k›&apiKey=‹k›&client-secret=‹k›&user[password]=‹k›&user%5Btoken%5D=‹k›",
	"https://a.test/?sid=‹9a8b7c6d5e›&session_id=‹9a8b7c6d5e›&ticket=‹ST-1-x8Kq2›&auth=‹abcdefghijklmnopqrstuvwxyz›",
	"https://a.test/cart;jsessionid=‹A1B2›?step=2",
	"https://a.test/?t=‹eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln›",
	"https://a.test/enter/‹eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln›",
	"https://a.test/reset-password/‹5f4dcc3b5aa765d61d8327deb882cf99›?lang=en",
	"https://a.test/accounts/reset/MQ/‹c1x9-5f4dcc3b5aa765d61d83›/",
	"https://a.test/invite/‹0b1e7c52-3d1f-4a8e-9c77-52aa10e6f001›",
	"https://a.test/?country_code=DE&code=SUMMER2031&key=PROJ-123&ticket=20311&session=morning&sort_key=name&author=ada&keyword=lamp",
	"https://a.test/docs/5f4dcc3b5aa765d61d8327deb882cf99?id=0b1e7c52-3d1f-4a8e-9c77-52aa10e6f001&token=&q=token",
	"https://a.test/login/main.5f4dcc3b5aa765d61d83.js",
	"https://a.test/reset/how-to-choose-a-password-in-2031",
	"https://ada@a.test:8080/@ada?to=ada@a.test",
}

var (
	plain   = strings.NewReplacer("‹", "", "›", "")
	covered = func(marked string) string {
		for strings.Contains(marked, "‹") {
			marked = marked[:strings.Index(marked, "‹")] + "•••" + marked[strings.Index(marked, "›")+len("›"):]
		}
		return marked
	}
)

func TestCredentialsAreCoveredWhereverTheirAddressStands(t *testing.T) {
	for _, address := range append(addresses,
		"https://ada:‹hunter@2›@a.test/", "https://‹ghx_16C7e42F292c6912E7710c8›@a.test/",
		"https://ada:{{secret.a}}@a.test/?token={{secret.b}}", "token=abc", "https://a.test/?token=…",
	) {
		for _, text := range []string{
			address, "Go to " + address + ". Click Save", "(" + address + ")", `url("` + address + `")`, address + "…",
			`<a href="` + strings.ReplaceAll(address, "&", "&amp;") + `">`, `{"to":"` + strings.ReplaceAll(address, "&", `\u0026`) + `"}`,
		} {
			if got := Cover(plain.Replace(text), "•••"); got != covered(text) {
				t.Errorf("got  %s\nwant %s", got, covered(text))
			}
		}
	}
}

func TestAnAddressWithinAnotherIsCovered(t *testing.T) {
	inner := "https://a.test/?page=2&access_token=‹abc›&lang=en"
	for range 2 {
		inner = "https://b.test/in?next=" + strings.NewReplacer("%E2%80%B9", "‹", "%E2%80%BA", "›").Replace(url.QueryEscape(inner)) + "&x=1"
		if got := Cover(plain.Replace(inner), "•••"); got != covered(inner) {
			t.Errorf("got  %s\nwant %s", got, covered(inner))
		}
	}
}

func TestNameAt(t *testing.T) {
	for text, want := range map[string]string{
		"Go to a.test/?accessToken=•••":           "access_token",
		"https://a.test/?a=1&X-Amz-Signature=•••": "x_amz_signature",
		"https://ada:•••@a.test":                  "address_password",
		"https://a.test/reset/•••":                "address_token",
		"On https://a.test/?a=1, type •••":        "",
	} {
		before, after, _ := strings.Cut(text, "•••")
		if got := NameAt(before, after); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzIn(f *testing.F) {
	for _, address := range addresses {
		f.Add(plain.Replace(address))
	}
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for _, found := range In(text) {
			if found.Start < done || found.End <= found.Start || found.End > len(text) {
				t.Fatalf("%q has %v", text, In(text))
			}
			done = found.End
		}
		NameAt(text, text)
	})
}
