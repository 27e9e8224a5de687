package task

import "testing"

func TestAddressesOfOnePage(t *testing.T) {
	pages := map[string]string{}
	for _, spellings := range [][]string{
		{"https://shop.test", "shop.test/", "HTTPS://Shop.Test:443/", "http://www.shop.test.:80", "https://shop.test/?", "https://shop.test/#/"},
		{"https://shop.test/a/b", "https://shop.test/a/b/", "https://shop.test//a/./c/../b", "https://shop.test/%61/b#"},
		{"https://shop.test/a?x=1&y=a+b", "https://shop.test/a/?y=a%20b&x=1"},
		{"https://shop.test/#/orders", "https://shop.test#/orders/"},
		{"localhost:3000", "http://127.0.0.1:3000/", "http://[::1]:3000"},
		{"https://bücher.test", "https://xn--bcher-kva.test"},
		{"/a", "/a/"},
		{"https://shop.test/A/b"}, {"https://shop.test:8443"}, {"https://shop.test/a?x=2&y=a+b"}, {"https://ada@shop.test"}, {"localhost:3001"}, {"about:blank"}, {""},
	} {
		page := PageOf(spellings[0])
		if other, taken := pages[page]; taken {
			t.Errorf("%s is taken for %s", spellings[0], other)
		}
		pages[page] = spellings[0]
		for _, address := range spellings {
			if got := PageOf(address); got != page {
				t.Errorf("%s gives %s, and %s gives %s", address, got, spellings[0], page)
			}
		}
	}
}
