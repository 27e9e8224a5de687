// Package tagexpr reads Cucumber's tag expressions, such as "@smoke and not (@slow or @wip)". The @ may be left out, and a comma means "or".
package tagexpr

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Expr reports whether a test with some tags is meant. The tags must be normalized.
type Expr func(tags []string) bool

// Normalize makes "@Smoke" and "smoke" one tag.
func Normalize(tag string) string {
	return strings.ToLower(strings.TrimPrefix(strings.TrimSpace(tag), "@"))
}

var token = regexp.MustCompile(`[(),]|[^\s(),]+`)

// Parse reads an expression. "not" binds more tightly than "and", and that more than "or".
func Parse(text string) (Expr, error) {
	p := &parser{rest: token.FindAllString(strings.ToLower(text), -1)}
	expr := p.or()
	if p.err == nil && len(p.rest) > 0 {
		p.err = fmt.Errorf("%q was not expected", p.rest[0])
	}
	if p.err != nil {
		return nil, fmt.Errorf(`could not read the tags %q: %w; write them like "smoke and not (slow or wip)"`, text, p.err)
	}
	return expr, nil
}

type parser struct {
	rest []string
	err  error
}

func (p *parser) take(words ...string) bool {
	found := p.err == nil && len(p.rest) > 0 && slices.Contains(words, p.rest[0])
	if found {
		p.rest = p.rest[1:]
	}
	return found
}

func (p *parser) or() Expr {
	left := p.and()
	if !p.take("or", ",") {
		return left
	}
	right := p.or()
	return func(tags []string) bool { return left(tags) || right(tags) }
}

func (p *parser) and() Expr {
	left := p.operand()
	if !p.take("and") {
		return left
	}
	right := p.and()
	return func(tags []string) bool { return left(tags) && right(tags) }
}

func (p *parser) operand() Expr {
	switch {
	case p.take("not"):
		inner := p.operand()
		return func(tags []string) bool { return !inner(tags) }
	case p.take("("):
		inner := p.or()
		if p.err == nil && !p.take(")") {
			p.err = errors.New("a parenthesis is not closed")
		}
		return inner
	case len(p.rest) == 0 || slices.Contains([]string{"and", "or", ",", ")"}, p.rest[0]):
		p.err = errors.New("a tag is missing")
		return nil
	}
	tag := Normalize(p.rest[0])
	p.rest = p.rest[1:]
	return func(tags []string) bool { return slices.Contains(tags, tag) }
}
