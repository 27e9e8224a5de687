package browser

import (
	"net"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/page"
)

// asBrowser sends a request with what a tab's browser knows of the site: its cookies, and any name and password for HTTP's own sign-in.
// The browser gets the cookies that the answer sets.
type asBrowser struct {
	tab  *tab
	next http.RoundTripper
}

func (b asBrowser) RoundTrip(original *http.Request) (*http.Response, error) {
	ctx := original.Context()
	stored, err := call(ctx, b.tab.session, network.GetCookies, network.GetCookiesParams{URLs: []string{original.URL.String()}})
	if err != nil {
		return nil, err
	}
	// Request.AddCookie would drop the characters that browsers allow and the standard does not.
	request, pairs := original.Clone(ctx), original.Header.Values("Cookie")
	for _, cookie := range stored.Cookies {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	if pairs != nil {
		request.Header.Set("Cookie", strings.Join(pairs, "; "))
	}
	response, err := b.next.RoundTrip(request)
	if err == nil {
		response, err = b.authenticate(request, response)
	}
	if err != nil {
		return nil, err
	}
	for _, cookie := range response.Cookies() {
		if params, valid := cookieParams(request.URL, cookie); valid {
			_ = send(ctx, b.tab.session, network.SetCookie, params) // the browser refuses what it would refuse of the site
		}
	}
	return response, nil
}

var asksBasic = regexp.MustCompile(`(?i)(^|,)\s*basic(\s|$)`)

// authenticate answers a demand for basic authentication, if a step has signed in to that origin. The server has refused the request, so it may be sent again.
func (b asBrowser) authenticate(request *http.Request, refusal *http.Response) (_ *http.Response, err error) {
	w := b.tab.window
	user := locked(w, func() *url.Userinfo {
		return w.auth.credentials[challenger{origin: storagestate.OriginOf(request.URL.String())}]
	})
	if user == nil || refusal.StatusCode != http.StatusUnauthorized || request.Header.Get("Authorization") != "" ||
		!asksBasic.MatchString(strings.Join(refusal.Header.Values("WWW-Authenticate"), ",")) {
		return refusal, nil
	}
	_ = refusal.Body.Close()
	again := request.Clone(request.Context())
	password, _ := user.Password()
	if again.SetBasicAuth(user.Username(), password); again.Body != nil && again.GetBody != nil {
		if again.Body, err = again.GetBody(); err != nil {
			return nil, err
		}
	}
	return b.next.RoundTrip(again)
}

var sameSites = map[http.SameSite]network.CookieSameSite{http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None"}

// cookieParams applies the rules that the debugger leaves out: a cookie's default path, and that a site sets none for another.
func cookieParams(from *url.URL, c *http.Cookie) (params network.SetCookieParams, valid bool) {
	params = network.SetCookieParams{Name: c.Name, Value: c.Value, URL: from.String(), Path: c.Path, Secure: &c.Secure, HTTPOnly: &c.HttpOnly, SameSite: sameSites[c.SameSite]}
	if c.Quoted {
		params.Value = `"` + c.Value + `"`
	}
	if !strings.HasPrefix(c.Path, "/") {
		params.Path = path.Dir("/" + strings.TrimPrefix(from.Path, "/"))
	}
	expires := c.Expires
	if c.MaxAge != 0 {
		expires = time.Now().Add(time.Duration(c.MaxAge) * time.Second)
	}
	if !expires.IsZero() {
		params.Expires = cdp.TimeSinceEpoch(max(expires.Unix(), 1))
	}
	host, domain := strings.ToLower(from.Hostname()), strings.ToLower(strings.TrimPrefix(c.Domain, "."))
	if domain == "" || domain == host && (!strings.Contains(host, ".") || net.ParseIP(host) != nil) {
		return params, true
	}
	params.Domain = "." + domain
	return params, strings.HasSuffix("."+host, params.Domain) && page.Site("http://"+domain) == page.Site("http://"+host)
}
