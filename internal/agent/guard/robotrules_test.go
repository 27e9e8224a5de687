package guard

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRobotRules(t *testing.T) {
	const all = "User-agent: *\n"
	for _, c := range []struct{ text, in, out string }{
		{all + "Disallow: /\nAllow: /$", "/ /robots.txt", "/a /a/ /?q=1"},
		{all + "Disallow: /a*z", "/b/az /a", "/az /a/to/z/on"},
		{all + "Disallow: /*.csv$", "/a.csv?v=1 /a.csvx /acsv", "/a.csv /a.csv/b.csv"},
		{all + "Disallow: /\nAllow: /shop/*/view", "/shop/1/view", "/admin/shop/1/view"},
		{all + "Disallow: /a\nAllow: /a\nAllow: /b\nDisallow: /b", "/a /b", ""},
		{all + "Allow: /a\nDisallow: /*.csv", "/a", "/a.csv"},
		{all + "Disallow: /a%2A\nDisallow: /b%24\nDisallow: /c$d", "/ax /b /c", "/a* /b$ /c$d"},
		{all + "Disallow: /*?sort[\nDisallow: /a|b\nDisallow: /c%7b", "/?sort=1", "/?sort[0]=1 /?sort%5b0%5d=1 /a%7Cb /c{"},
		{all + "Disallow: /go?to=http://a\nDisallow: /in?to=%2Fb\nDisallow: /c/d\nDisallow: /*%2Fe", "/c%2Fd", "/go?to=http%3a%2F%2Fa /in?to=/b /?f=%2Fe"},
		{all + "Disallow: /\nUser-agent: errand\nDisallow:", "/a", ""},
		{all + "Disallow: /a\nUser-agent: err\nUser-agent: errands\nDisallow: /b", "/b", "/a"},
		{"User-agent: errand\n\nUser-agent: other\nDisallow: /a\nUser-agent: other\nDisallow: /b\nUser-agent: ERRAND\nDisallow: /c", "/b", "/a /c"},
	} {
		rules := parseRobots(c.text)
		for want, paths := range map[bool]string{true: c.in, false: c.out} {
			for path := range strings.FieldsSeq(paths) {
				if rules.allow(path) != want {
					t.Errorf("with %q, %s is allowed: %t", c.text, path, !want)
				}
			}
		}
	}
}

func TestARuleMatchesAsItsRegularExpressionDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern, path := rapid.StringMatching(`[/ab*]{1,6}\$?`).Draw(t, "pattern"), rapid.StringMatching(`/[/ab]{0,6}`).Draw(t, "path")
		if want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(path); (robotRule{pattern: pattern}).matches(path) != want {
			t.Errorf("%s matches %s: %t", pattern, path, !want)
		}
	})
}

func FuzzRobots(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*a*$\nAllow: %zz\xff$$", "/a%2")
	f.Fuzz(func(t *testing.T, text, path string) {
		if !parseRobots(text).allow(path) && !strings.Contains(text, ":") {
			t.Errorf("%q has no rule, and disallows %q", text, path)
		}
	})
}
