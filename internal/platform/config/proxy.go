package config

// Proxy says how the browser reaches sites. An address may have a name and password in it: http://name:password@host:3128.
type Proxy struct {
	// URL is the proxy for all sites, those on this machine too, or "none". It wins over HTTP and HTTPS.
	URL string `json:"-"`
	// HTTP and HTTPS are the proxies for the addresses of each scheme, other than those on this machine.
	HTTP, HTTPS string `json:"-"`
	// Bypass lists the hosts that are reached directly, as NO_PROXY does.
	Bypass string
}

// A bad value is reported when a browser is wanted, as most of these are set for other programs too.
var proxyVariables = [][]variable{
	anyOf(func(s *Settings) *string { return &s.Proxy.URL }, "ERRAND_PROXY"),
	anyOf(func(s *Settings) *string { return &s.Proxy.HTTP }, "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"),
	anyOf(func(s *Settings) *string { return &s.Proxy.HTTPS }, "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"),
	anyOf(func(s *Settings) *string { return &s.Proxy.Bypass }, "no_proxy", "NO_PROXY"),
}

func anyOf(field func(*Settings) *string, names ...string) (alternatives []variable) {
	for _, name := range names {
		alternatives = append(alternatives, variable{name: name, apply: verbatim(field), private: true})
	}
	return alternatives
}
