package guide

import (
	"bytes"
	"cmp"
	"image/png"
	"math"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// Lengths in CSS pixels.
const (
	// A picture shows this much of the page's width: on a desk or on paper, and on a phone.
	nearWidth, closeWidth = 760, 420
	// The ring stands this far off its target, and the picture's edge at least this far.
	ringGap, margin = 3, 36
	// A place on a canvas is shown as a box of this size.
	pointSize = 28
)

// Picture is a screenshot with a place to look at. Its boxes are in CSS pixels.
type Picture struct {
	// Page is the whole screenshot, and Ring the highlight, if there is one.
	Page page.Box
	Ring *page.Box

	// context is worth keeping in view: the field that a list belongs to.
	context *page.Box
	seen    *journal.Event
	blurred []page.Box
}

// pictureOf returns nil if there is no screenshot that can be read.
func pictureOf(seen *journal.Event, spot *page.Box) *Picture {
	if seen == nil {
		return nil
	}
	size, err := png.DecodeConfig(bytes.NewReader(seen.Screenshot))
	if err != nil {
		return nil
	}
	width := widthOf(float64(size.Width), seen.Width)
	p := &Picture{Page: page.Box{Width: width, Height: width * float64(size.Height) / float64(size.Width)}, seen: seen}
	if spot != nil {
		gap := float64(ringGap)
		if spot.Width == 0 && spot.Height == 0 {
			gap = pointSize / 2
		}
		if ring := within(grown(*spot, gap), grown(p.Page, -3)); ring.Width > 0 && ring.Height > 0 {
			p.Ring = &ring
		}
	}
	return p
}

// widthOf returns how much of the page's width a screenshot has. One of a whole page lacks the scroll bar,
// and taking that for another density would put a blur far down the page beside its text.
func widthOf(pixels, viewport float64) float64 {
	const widestBar = 20
	if width := pixels / (math.Ceil(4*pixels/viewport) / 4); viewport > 0 && viewport-width <= widestBar {
		return width
	}
	return cmp.Or(viewport, pixels)
}

// View returns the part of the page to show at about this size. It is larger for a target that needs it, and all of the width without one.
func (p *Picture) View(width, height float64) page.Box {
	if p.Ring == nil {
		return p.frame(p.Page.Width, p.Page.Width*height/width)
	}
	wanted := max(width, p.Ring.Width+2*margin, min(p.Ring.Height+2*margin, p.Page.Height)*width/height)
	wanted = min(wanted, p.Page.Width)
	return p.frame(wanted, wanted*height/width)
}

// whole is the screenshot, or a screenful of one that has a whole long page.
func (p *Picture) whole() page.Box {
	if p.Page.Height > 2.5*p.Page.Width || p.Page.Width > 1000 && p.Page.Height > p.Page.Width {
		return p.frame(p.Page.Width, p.Page.Width*10/16)
	}
	return p.Page
}

func (p *Picture) near() page.Box {
	if p.Ring == nil {
		return p.whole()
	}
	return p.View(nearWidth, nearWidth*9/16)
}

// close does not widen for a long field, whose start is what matters, as its text would get too small.
func (p *Picture) close() page.Box {
	if p.Ring == nil {
		return p.whole()
	}
	return p.frame(closeWidth, closeWidth*3/4)
}

// frame places a box of this size around the target, inside the page.
func (p *Picture) frame(width, height float64) page.Box {
	view := page.Box{Width: min(width, p.Page.Width), Height: min(height, p.Page.Height)}
	if p.Ring == nil {
		return view
	}
	focus := *p.Ring
	if p.context != nil {
		if both := around(focus, *p.context); both.Width+margin <= view.Width && both.Height+margin <= view.Height {
			focus = both
		}
	}
	place := func(start, length, room, all float64) float64 {
		return float64(int(max(0, min(start-max((room-length)/2, margin/2), all-room))))
	}
	view.X, view.Y = place(focus.X, focus.Width, view.Width, p.Page.Width), place(focus.Y, focus.Height, view.Height, p.Page.Height)
	return view
}

func grown(b page.Box, by float64) page.Box {
	return page.Box{X: b.X - by, Y: b.Y - by, Width: b.Width + 2*by, Height: b.Height + 2*by}
}

func within(a, b page.Box) page.Box {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return page.Box{X: x, Y: y, Width: min(a.Right(), b.Right()) - x, Height: min(a.Bottom(), b.Bottom()) - y}
}

func around(a, b page.Box) page.Box {
	x, y := min(a.X, b.X), min(a.Y, b.Y)
	return page.Box{X: x, Y: y, Width: max(a.Right(), b.Right()) - x, Height: max(a.Bottom(), b.Bottom()) - y}
}
