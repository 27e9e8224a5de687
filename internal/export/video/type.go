package video

import (
	"errors"
	"image"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/errand/errand/internal/export/guide"
)

const (
	textSize, lineHeight = 21, 27
	mostLines            = 2
)

// typesetter sets captions in the Go fonts, which have Latin, Greek and Cyrillic.
type typesetter struct{ regular, bold font.Face }

type letter struct {
	char   rune
	strong bool
}

func newTypesetter() (*typesetter, error) {
	load := func(file []byte) (font.Face, error) {
		typeface, err := opentype.Parse(file)
		if err != nil {
			return nil, err
		}
		return opentype.NewFace(typeface, &opentype.FaceOptions{Size: textSize, DPI: 72, Hinting: font.HintingFull})
	}
	regular, regularErr := load(goregular.TTF)
	bold, boldErr := load(gobold.TTF)
	return &typesetter{regular, bold}, errors.Join(regularErr, boldErr)
}

func (t *typesetter) face(l letter) font.Face {
	if l.strong {
		return t.bold
	}
	return t.regular
}

// letters has one "[…]" for each run of characters that the fonts lack. The picture still shows them.
func (t *typesetter) letters(caption guide.Caption) (letters []letter) {
	for _, span := range caption {
		var text strings.Builder
		for _, char := range span.Text {
			if _, known := t.regular.GlyphAdvance(char); unicode.IsSpace(char) {
				if !strings.HasSuffix(text.String(), " ") {
					text.WriteByte(' ')
				}
			} else if known {
				text.WriteRune(char)
			} else if !unicode.In(char, unicode.Mn, unicode.C) && !strings.HasSuffix(strings.TrimRight(text.String(), " "), "[…]") {
				text.WriteString("[…]")
			}
		}
		for _, char := range text.String() {
			letters = append(letters, letter{char, span.Strong})
		}
	}
	return letters
}

// wrap breaks lines at spaces where it can, and ends in an ellipsis what does not fit.
func (t *typesetter) wrap(letters []letter, width int) (lines [][]letter) {
	for len(letters) > 0 && len(lines) < mostLines {
		end, space := 0, 0
		for used := fixed.I(0); end < len(letters); end++ {
			advance, _ := t.face(letters[end]).GlyphAdvance(letters[end].char)
			if used += advance; used > fixed.I(width-textSize) {
				break
			}
			if letters[end].char == ' ' {
				space = end + 1
			}
		}
		if end < len(letters) && space > end/2 {
			end = space
		}
		lines, letters = append(lines, slices.Clip(letters[:end])), letters[end:]
	}
	if len(letters) > 0 {
		lines[mostLines-1] = append(lines[mostLines-1], letter{char: '…'})
	}
	return lines
}

func (t *typesetter) write(canvas *image.RGBA, room image.Rectangle, caption guide.Caption) {
	lines := t.wrap(t.letters(caption), room.Dx())
	top := room.Min.Y + (room.Dy()-len(lines)*lineHeight)/2
	for i, line := range lines {
		pen := font.Drawer{Dst: canvas, Dot: fixed.P(room.Min.X, top+i*lineHeight+textSize)}
		for _, l := range line {
			if pen.Face, pen.Src = t.face(l), image.NewUniform(pale); l.strong {
				pen.Src = image.White
			}
			pen.DrawString(string(l.char))
		}
	}
}

func (t *typesetter) centre(canvas *image.RGBA, box image.Rectangle, label string) {
	x := box.Min.X + (box.Dx()-font.MeasureString(t.bold, label).Round())/2
	y := box.Min.Y + (box.Dy()+t.bold.Metrics().CapHeight.Round())/2
	(&font.Drawer{Dst: canvas, Src: image.White, Face: t.bold, Dot: fixed.P(x, y)}).DrawString(label)
}
