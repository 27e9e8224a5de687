package guard

import (
	"net/url"
	"regexp"
	"strings"
)

// robotRules are the lines of a robots.txt that apply to errand.
type robotRules []robotRule

type robotRule struct {
	pattern string
	allows  bool
}

var (
	robotsLine   = regexp.MustCompile(`(?im)^[ \t\x{feff}]*(user-agent|allow|disallow)[ \t]*:[ \t]*([^\s#]*)`)
	productToken = regexp.MustCompile(`^(\*|[A-Za-z_-]*)`)
	unescaped    = regexp.MustCompile(`[^!-~]+|["<>\[\\\]^\x60{|}]|%[[:xdigit:]]{2}`)
	delimiters   = strings.NewReplacer("%3A", ":", "%2F", "/")
)

// parseRobots joins the groups that name errand or, if none does, those for every robot (RFC 9309, 2.2.1).
func parseRobots(text string) robotRules {
	var own, general robotRules
	var named, forErrand, forAll, inRules bool
	for _, line := range robotsLine.FindAllStringSubmatch(strings.ReplaceAll(text, "\r", "\n"), -1) {
		field, value := strings.ToLower(line[1]), line[2]
		if field == "user-agent" {
			if inRules {
				forErrand, forAll, inRules = false, false, false
			}
			agent := strings.ToLower(productToken.FindString(value))
			forErrand, forAll = forErrand || agent == robotName, forAll || agent == "*"
			named = named || forErrand
			continue
		}
		inRules = true
		switch rule := (robotRule{escaped(value), field == "allow"}); {
		case value == "":
		case forErrand:
			own = append(own, rule)
		case forAll:
			general = append(general, rule)
		}
	}
	if named {
		return own
	}
	return general
}

// allow follows the longest rule that matches a path and its query, and Allow in a tie (2.2.2).
func (rules robotRules) allow(path string) bool {
	// A rule can mean these two characters themselves only by escaping them (2.2.3).
	path = strings.NewReplacer("*", "%2A", "$", "%24").Replace(escaped(path))
	best := robotRule{allows: true}
	for _, rule := range rules {
		if longer := len(rule.pattern) - len(best.pattern); (longer > 0 || longer == 0 && rule.allows) && rule.covers(path) {
			best = rule
		}
	}
	return best.allows || path == "/robots.txt"
}

// covers also matches an address within a query, whether or not either side has escaped it (2.2.2).
func (r robotRule) covers(path string) bool {
	return r.matches(path) || robotRule{pattern: plainQuery(r.pattern)}.matches(plainQuery(path))
}

func plainQuery(path string) string {
	if before, query, has := strings.Cut(path, "?"); has {
		return before + "?" + delimiters.Replace(query)
	}
	return path
}

// matches holds the pattern to the path's start. In it, * is any text, and a last $ is the path's end.
func (r robotRule) matches(path string) bool {
	pattern, toEnd := strings.CutSuffix(r.pattern, "$")
	parts := strings.Split(strings.ReplaceAll(pattern, "$", "%24"), "*")
	rest, found := strings.CutPrefix(path, parts[0])
	for i := 1; found && i < len(parts); i++ {
		if toEnd && i == len(parts)-1 {
			return strings.HasSuffix(rest, parts[i])
		}
		_, rest, found = strings.Cut(rest, parts[i])
	}
	return found && (!toEnd || rest == "")
}

// escaped spells a path in one way, so that a rule for /café holds for /caf%c3%a9.
func escaped(path string) string {
	return unescaped.ReplaceAllStringFunc(path, func(part string) string {
		if part[0] != '%' {
			return url.PathEscape(part)
		}
		if plain, _ := url.PathUnescape(part); url.QueryEscape(plain) == plain {
			return plain
		}
		return strings.ToUpper(part)
	})
}
