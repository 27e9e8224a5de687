package page

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Sizes in CSS pixels.
const (
	numberSize   = 12
	labelHeight  = 14
	labelPadding = 2
	// A box no higher than this fits its text closely, and gets a thin outline.
	textHeight = 22
	// A label moves at most this many of its own sizes away to find room.
	labelReach = 12
)

// A label shares its outline's colour, which tells neighbours apart. White reads on all of them.
var markColors = []color.RGBA{
	{0xd6, 0x1f, 0x45, 0xff}, {0x1d, 0x5f, 0xe0, 0xff}, {0x0b, 0x80, 0x43, 0xff}, {0x8e, 0x30, 0xd8, 0xff},
	{0xc2, 0x50, 0x00, 0xff}, {0x00, 0x7a, 0x8a, 0xff}, {0xc0, 0x1a, 0x96, 0xff},
}

var numberFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// placedMark is a mark in the screenshot's pixels. Its label is empty when there is no room for one.
type placedMark struct {
	number     string
	box, label image.Rectangle
	color      *image.Uniform
}

// DrawMarks returns the PNG with each mark's box and number drawn on it. The
// marks are in CSS pixels, on a page that is width of them wide.
func DrawMarks(screenshot []byte, marks []Mark, width float64) ([]byte, error) {
	canvas, scale, err := canvasOf(screenshot, width)
	if err != nil {
		return nil, err
	}
	if err := paintMarks(canvas, marks, scale); err != nil {
		return nil, fmt.Errorf("could not load the font of the marks: %w", err)
	}
	return encodePNG(canvas), nil
}

// canvasOf opens a screenshot for drawing, and says how many of its pixels make one of the page.
func canvasOf(screenshot []byte, width float64) (canvas *image.RGBA, scale float64, err error) {
	decoded, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return nil, 0, fmt.Errorf("could not read the screenshot to draw its marks: %w", err)
	}
	canvas, ok := decoded.(*image.RGBA)
	if !ok {
		canvas = image.NewRGBA(decoded.Bounds())
		draw.Draw(canvas, canvas.Rect, decoded, canvas.Rect.Min, draw.Src)
	}
	if width <= 0 {
		return canvas, 1, nil
	}
	return canvas, float64(canvas.Rect.Dx()) / width, nil
}

func paintMarks(canvas *image.RGBA, marks []Mark, scale float64) error {
	typeface, err := numberFont()
	if err != nil {
		return err
	}
	// On a page that is zoomed out, the numbers keep their size.
	zoom := max(scale, 1)
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: numberSize * zoom, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return err
	}
	placed := placeMarks(marks, canvas.Rect, scale, func(number string) image.Point {
		return image.Pt(font.MeasureString(face, number).Ceil()+int(2*labelPadding*zoom), int(labelHeight*zoom))
	})
	// Lines come first, so that none crosses a number.
	for _, m := range placed {
		pen := int(math.Round(zoom))
		if float64(m.box.Dy()) <= textHeight*zoom {
			outline(canvas, m.box.Inset(-pen), pen, m.color)
		} else {
			outline(canvas, m.box, 2*pen, m.color)
		}
		if !m.label.Empty() {
			connect(canvas, m)
		}
	}
	writer := font.Drawer{Dst: canvas, Src: image.White, Face: face}
	digitHeight := face.Metrics().CapHeight.Round()
	for _, m := range placed {
		if m.label.Empty() {
			continue
		}
		draw.Draw(canvas, m.label.Inset(-1), image.White, image.Point{}, draw.Src)
		draw.Draw(canvas, m.label, m.color, image.Point{}, draw.Src)
		writer.Dot = fixed.P(m.label.Min.X+int(labelPadding*zoom), m.label.Min.Y+(m.label.Dy()+digitHeight+1)/2)
		writer.DrawString(m.number)
	}
	return nil
}

// placeMarks gives each mark a label that overlaps no other, and covers as little of the controls as it can.
func placeMarks(marks []Mark, bounds image.Rectangle, scale float64, measure func(string) image.Point) []placedMark {
	var placed []placedMark
	pixel := func(css float64) int { return int(math.Round(css * scale)) }
	for _, m := range marks {
		box := image.Rect(pixel(m.Box.X), pixel(m.Box.Y), pixel(m.Box.Right()), pixel(m.Box.Bottom())).Intersect(bounds)
		if !box.Empty() {
			ink := image.NewUniform(markColors[len(placed)%len(markColors)])
			placed = append(placed, placedMark{number: strconv.Itoa(m.Number), box: box, color: ink})
		}
	}
	// Small controls have the fewest good places, so they choose first.
	slices.SortStableFunc(placed, func(a, b placedMark) int { return cmp.Compare(area(a.box), area(b.box)) })
	boxes, labels := bands{}, bands{}
	for _, m := range placed {
		boxes.add(m.box)
	}
	for i := range placed {
		m := &placed[i]
		size := measure(m.number)
		for ring := 0; ring <= labelReach && m.label.Empty(); ring++ {
			least := math.MaxInt
			for rank, spot := range labelSpots(m.box, size, ring) {
				label := image.Rectangle{spot, spot.Add(size)}
				if !label.In(bounds) || labels.covered(label.Inset(-1), nil) > 0 {
					continue
				}
				// Covering a neighbour hides it and misleads; covering the control itself only hides.
				hidden := 3*boxes.covered(label, m.box.In) + area(label.Intersect(m.box))
				if cost := hidden + rank; cost < least {
					least, m.label = cost, label
				}
			}
		}
		labels.add(m.label)
	}
	return placed
}

// labelSpots lists the top left corners to try, best first: in ring 0 those
// that touch the box, and in each further ring those one label's size further out.
func labelSpots(box image.Rectangle, size image.Point, ring int) []image.Point {
	left, right := box.Min.X, box.Max.X-size.X
	top, bottom := box.Min.Y, box.Max.Y-size.Y
	if ring == 0 {
		above, below, before, after := top-size.Y, box.Max.Y, left-size.X, box.Max.X
		return []image.Point{
			{left, above}, {before, top}, {right, above}, {after, top}, {left, below}, {right, below},
			{right, top}, {right, bottom}, {left, top}, {left, bottom},
		}
	}
	var spots []image.Point
	for distance := 0; distance <= ring; distance++ {
		for _, offset := range []image.Point{{distance, ring}, {ring, distance}} {
			dx, dy := offset.X*(size.X+1), offset.Y*(size.Y+1)
			spots = append(spots, image.Pt(left+dx, top-dy), image.Pt(left-dx, top-dy), image.Pt(left+dx, top+dy), image.Pt(left-dx, top+dy))
		}
	}
	return spots
}

// bands sorts rectangles into horizontal strips, so that a long page is not searched whole for each label.
type bands map[int][]image.Rectangle

const bandHeight = 32

func (b bands) add(r image.Rectangle) {
	for band := r.Min.Y / bandHeight; band*bandHeight < r.Max.Y; band++ {
		b[band] = append(b[band], r)
	}
}

// covered sums the area that r shares with each rectangle, leaving out those to ignore.
func (b bands) covered(r image.Rectangle, ignore func(image.Rectangle) bool) int {
	total := 0
	for band := r.Min.Y / bandHeight; band*bandHeight < r.Max.Y; band++ {
		strip := r.Intersect(image.Rect(r.Min.X, band*bandHeight, r.Max.X, (band+1)*bandHeight))
		for _, other := range b[band] {
			if strip.Overlaps(other) && (ignore == nil || !ignore(other)) {
				total += area(strip.Intersect(other))
			}
		}
	}
	return total
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func outline(canvas *image.RGBA, box image.Rectangle, width int, ink image.Image) {
	inner := box.Inset(width)
	for _, edge := range []image.Rectangle{
		{box.Min, image.Pt(box.Max.X, inner.Min.Y)}, {image.Pt(box.Min.X, inner.Max.Y), box.Max},
		{box.Min, image.Pt(inner.Min.X, box.Max.Y)}, {image.Pt(inner.Max.X, box.Min.Y), box.Max},
	} {
		draw.Draw(canvas, edge, ink, image.Point{}, draw.Src)
	}
}

// connect draws a line from a label to the nearest point of its box. The label hides it when the two touch.
func connect(canvas *image.RGBA, m placedMark) {
	from := m.label.Min.Add(m.label.Max).Div(2)
	to := image.Pt(min(max(from.X, m.box.Min.X), m.box.Max.X-1), min(max(from.Y, m.box.Min.Y), m.box.Max.Y-1))
	way := to.Sub(from)
	length := max(way.X, -way.X, way.Y, -way.Y)
	for i := range length {
		at := from.Add(way.Mul(i).Div(length))
		canvas.Set(at.X, at.Y, m.color.C)
	}
}
