// Package lazy has regular expressions that are compiled when they are first used.
// errand has some two hundred, and a command that needs a few must not pay for all of them to start.
package lazy

import (
	"errors"
	"regexp"
	"sync"
)

// Pattern has those methods of regexp.Regexp that errand uses.
type Pattern struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

var declared []*Pattern

// Regexp declares a pattern, and is only for the initialisers of package variables. A pattern
// that is put together at run time belongs to package regexp.
func Regexp(source string) *Pattern {
	p := &Pattern{source: source}
	declared = append(declared, p)
	return p
}

// Check compiles every declared pattern, so that a test finds a faulty one before a user does.
func Check() (count int, err error) {
	for _, p := range declared {
		_, fault := regexp.Compile(p.source)
		err = errors.Join(err, fault)
	}
	return len(declared), err
}

func (p *Pattern) regexp() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.source) })
	return p.compiled
}

func (p *Pattern) String() string { return p.source }

func (p *Pattern) Match(b []byte) bool { return p.regexp().Match(b) }

func (p *Pattern) MatchString(s string) bool { return p.regexp().MatchString(s) }

func (p *Pattern) FindString(s string) string { return p.regexp().FindString(s) }

func (p *Pattern) FindStringIndex(s string) []int { return p.regexp().FindStringIndex(s) }

func (p *Pattern) FindStringSubmatch(s string) []string { return p.regexp().FindStringSubmatch(s) }

func (p *Pattern) FindAllString(s string, n int) []string { return p.regexp().FindAllString(s, n) }

func (p *Pattern) FindAllStringIndex(s string, n int) [][]int {
	return p.regexp().FindAllStringIndex(s, n)
}

func (p *Pattern) FindAllStringSubmatch(s string, n int) [][]string {
	return p.regexp().FindAllStringSubmatch(s, n)
}

func (p *Pattern) ReplaceAllString(s, with string) string {
	return p.regexp().ReplaceAllString(s, with)
}

func (p *Pattern) ReplaceAllLiteralString(s, with string) string {
	return p.regexp().ReplaceAllLiteralString(s, with)
}

func (p *Pattern) ReplaceAllStringFunc(s string, with func(string) string) string {
	return p.regexp().ReplaceAllStringFunc(s, with)
}

func (p *Pattern) Split(s string, n int) []string { return p.regexp().Split(s, n) }

func (p *Pattern) FindSubmatch(b []byte) [][]byte { return p.regexp().FindSubmatch(b) }

func (p *Pattern) ReplaceAll(b, with []byte) []byte { return p.regexp().ReplaceAll(b, with) }
