package cli

import (
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/errand/errand/internal/core/page"
)

// style is the parameter of an ANSI escape.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// terminal is an output stream, which a person may be watching.
type terminal struct {
	out io.Writer
	// width is 0 unless the stream is a terminal that can redraw a line.
	width   int
	color   bool
	pending bool
}

func newTerminal(out io.Writer) *terminal {
	t := &terminal{out: out}
	if file, ok := out.(*os.File); ok && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd())) && enableEscapes(file) {
		t.width, _, _ = term.GetSize(int(file.Fd()))
		t.color = os.Getenv("NO_COLOR") == ""
	}
	return t
}

// paint makes text printable, and gives it a style.
func (t *terminal) paint(s style, text string) string {
	if text = printable(text); !t.color || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (t *terminal) write(text string) {
	if t.pending {
		text, t.pending = "\r\x1b[K"+text, false
	}
	_, _ = io.WriteString(t.out, text)
}

func (t *terminal) line(text string) { t.write(text + "\n") }

// meanwhile shows what is under way, until the next line takes its place.
func (t *terminal) meanwhile(indent, text string) {
	// Only one row can be erased, and a character can be two columns wide.
	room := t.width - len(indent) - 1
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		room /= 2
	}
	if room > 4 {
		t.write(indent + t.paint(dim, page.Shorten("… "+oneLine(text), room)))
		t.pending = true
	}
}

// printable drops the characters with which a page's text could drive the terminal or reorder a line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
}

func oneLine(text string) string { return printable(strings.Join(strings.Fields(text), " ")) }

// hang indents every line of the text but the first.
func hang(indent, text string) string { return strings.ReplaceAll(text, "\n", "\n"+indent) }
