package guide

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/page"
)

// Caption is a step's sentence. It holds no markup: each format escapes it as its own.
type Caption []Span

// Span is some words of a caption.
type Span struct {
	Text string
	// Strong words are those to look for or to type.
	Strong bool
	// varies says that another run of the same step may have other words here.
	varies bool
}

func name(text string) Caption  { return Caption{{Text: oneLine(text), Strong: true}} }
func value(text string) Caption { return Caption{{Text: oneLine(text), Strong: true, varies: true}} }

// say starts a caption.
func say(words string, parts ...Caption) Caption { return Caption{}.and(words, parts...) }

func (c Caption) and(words string, parts ...Caption) Caption {
	c = append(c[:len(c):len(c)], Span{Text: words})
	for _, part := range parts {
		c = append(c, part...)
	}
	return c
}

func (c Caption) String() string {
	var text strings.Builder
	for _, span := range c {
		text.WriteString(span.Text)
	}
	return text.String()
}

// shortened comes after blurring, which could not know half of a text.
func (c Caption) shortened() Caption {
	for i := range c {
		if c[i].Strong {
			c[i].Text = page.Shorten(c[i].Text, 120)
		}
	}
	return c
}

// oneLine also drops control characters, and those that would turn the rest of a sentence around.
func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)), " ")
}

func capital(text string) string {
	if first, size := utf8.DecodeRuneInString(text); size > 0 {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return text
}
