package step

import (
	"regexp"
	"testing"
)

func TestWhichAddressesAMockAnswers(t *testing.T) {
	for _, c := range []struct {
		pattern, address string
		want             bool
	}{
		{"/api/projects", "http://a.test:3000/api/projects", true},
		{"/api/projects", "https://api.a.test/api/projects/?page=2", true},
		{"/api/projects", "http://a.test/api/projects/7", false},
		{"/api/projects", "http://a.test/v2/api/projects", false},
		{"/api/projects", "http://a.test/?next=/api/projects", false},
		{"/api/*/archive", "http://a.test/api/7/archive", true},
		{"/api/*", "http://a.test/api/7/archive", false},
		{"/api/**", "http://a.test/api/7/archive", true},
		{"**/archive", "http://a.test/api/7/archive", true},
		{"/", "http://a.test/", true},
		{"/", "http://a.test/a", false},
		{"/a.json", "http://a.test/aXjson", false},
		{"/list?page=2", "http://a.test/list?size=5&page=2", true},
		{"/list?page=2", "http://a.test/list?page=20", false},
		{"/list?page=*&size=5", "http://a.test/list?page=3&sort=up&size=5", true},
		{"ads.test", "https://ads.test/a/b?c", true},
		{"ads.test", "https://ads.test.a.test/", false},
		{"https://a.test/save", "http://a.test/save", false},
	} {
		if got := regexp.MustCompile(HTTP{URL: c.pattern}.Pattern()).MatchString(c.address); got != c.want {
			t.Errorf("%s answers %s: %t", c.pattern, c.address, got)
		}
	}
}
