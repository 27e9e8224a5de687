package video

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"
	"time"
	"unicode/utf8"

	xdraw "golang.org/x/image/draw"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/export/guide"
)

// The viewport shows most pictures pixel for pixel, which keeps their text sharp. The caption is under it.
var (
	bounds   = image.Rect(0, 0, 880, 624)
	viewport = image.Rect(0, 0, 880, 550)

	dark  = color.RGBA{R: 0x17, G: 0x20, B: 0x33, A: 0xff}
	pale  = color.RGBA{R: 0xc9, G: 0xd0, B: 0xdc, A: 0xff}
	white = color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	green = color.RGBA{R: 0x15, G: 0x80, B: 0x3d, A: 0xff}
)

// film draws one scene after another.
type film struct {
	*typesetter
	show screen
	// scene is the frame without the pointer.
	scene, frame *image.RGBA
	pointer      image.Point
	// view is the part of the page that is on the viewport.
	view page.Box
}

func play(ctx context.Context, g guide.Guide, show screen) error {
	t, err := newTypesetter()
	if err != nil {
		return err
	}
	f := &film{typesetter: t, scene: image.NewRGBA(bounds), frame: image.NewRGBA(bounds), pointer: viewport.Max.Div(2)}
	f.show = func(frame *image.RGBA, ticks int) error { return cmp.Or(context.Cause(ctx), show(frame, ticks)) }
	// A preview shows the first frame, so the title goes under a picture and not on a blank card.
	cover := g.Outcome
	if len(g.Steps) > 0 && g.Steps[0].Picture != nil {
		cover = g.Steps[0].Picture
	}
	if err := f.titleScene(g, cover); err != nil {
		return err
	}
	for i, step := range g.Steps {
		for _, block := range g.Opens(i) {
			if err := f.blockScene(*block, step.Picture); err != nil {
				return err
			}
		}
		if err := f.stepScene(step, i+1, len(g.Steps)); err != nil {
			return err
		}
	}
	return f.lastScene(g)
}

func (f *film) titleScene(g guide.Guide, cover *guide.Picture) error {
	paint(f.scene, bounds, dark)
	if _, err := f.place(cover); err != nil {
		return err
	}
	f.caption(guide.Caption{{Text: g.Title, Strong: true}}, "", dark, 0)
	return f.show(f.scene, reading(g.Title)*2/3)
}

// blockScene says what the steps that follow are for, over the picture of the first.
func (f *film) blockScene(block guide.Block, first *guide.Picture) error {
	if _, err := f.place(first); err != nil {
		return err
	}
	caption := guide.Caption{{Text: block.Caption.String(), Strong: true}, {Text: " " + block.Extent()}}
	f.caption(caption, "", dark, 0)
	return f.show(f.scene, reading(caption.String()))
}

func (f *film) stepScene(step guide.Step, number, steps int) error {
	target, err := f.place(step.Picture)
	if err != nil {
		return err
	}
	caption := step.Caption
	if step.Detail != "" {
		caption = append(caption[:len(caption):len(caption)], guide.Span{Text: ": " + step.Detail})
	}
	f.caption(caption, strconv.Itoa(number), guide.Accent, float64(number)/float64(steps))
	if target == nil {
		return f.show(f.scene, reading(caption.String()))
	}
	const moves = 10
	from, way := f.pointer, target.Sub(f.pointer)
	for i := 1; i <= moves && err == nil; i++ {
		eased := 1 - math.Pow(1-float64(i)/moves, 3)
		f.pointer = from.Add(image.Pt(int(float64(way.X)*eased), int(float64(way.Y)*eased)))
		copy(f.frame.Pix, f.scene.Pix)
		drawPointer(f.frame, f.pointer)
		err = f.show(f.frame, 1)
	}
	return cmp.Or(err, f.show(f.frame, reading(caption.String())-moves))
}

func (f *film) lastScene(g guide.Guide) error {
	caption, ink := guide.Caption{{Text: "Done", Strong: true}}, green
	switch {
	case g.Warning != "":
		caption, ink = guide.Caption{{Text: g.Warning}}, dark
	case g.Answer != "":
		caption = guide.Caption{{Text: g.Answer, Strong: true}}
	case g.Outcome == nil:
		return nil
	}
	if _, err := f.place(g.Outcome); err != nil {
		return err
	}
	if f.caption(caption, "", ink, 1); ink == green {
		drawTick(f.scene, badge)
	}
	return f.show(f.scene, reading(caption.String())+int(time.Second/tick))
}

// place puts a picture on the viewport, and returns where to point. With no picture the last one stays.
func (f *film) place(picture *guide.Picture) (*image.Point, error) {
	if picture == nil {
		return nil, nil
	}
	view := picture.View(float64(viewport.Dx()), float64(viewport.Dy()))
	if f.canStay(view, picture) {
		view = f.view
	}
	f.view = view
	drawn, err := picture.Draw(view)
	if err != nil {
		return nil, err
	}
	scale := min(float64(viewport.Dx())/view.Width, float64(viewport.Dy())/view.Height)
	size := image.Pt(int(math.Round(view.Width*scale)), int(math.Round(view.Height*scale)))
	area := image.Rectangle{Max: size}.Add(viewport.Max.Sub(size).Div(2))
	if paint(f.scene, viewport, dark); size == drawn.Rect.Size() {
		draw.Draw(f.scene, area, drawn, drawn.Rect.Min, draw.Src)
	} else {
		xdraw.CatmullRom.Scale(f.scene, area, drawn, drawn.Rect, draw.Src, nil)
	}
	if picture.Ring == nil {
		return nil, nil
	}
	// Towards a corner, the pointer hides little of the target's words.
	ring := picture.Ring
	x, y := ring.Right()-min(ring.Width/2, 16), ring.Bottom()-min(ring.Height/2, 14)
	return new(area.Min.Add(image.Pt(int((x-view.X)*scale), int((y-view.Y)*scale)))), nil
}

// canStay reports whether the last view will do for this picture too. A camera that holds still is easier to follow.
func (f *film) canStay(view page.Box, picture *guide.Picture) bool {
	const room = 60
	last, ring := f.view, picture.Ring
	return ring != nil && last.Width == view.Width && last.Height == view.Height &&
		last.Right() <= picture.Page.Width && last.Bottom() <= picture.Page.Height &&
		min(ring.X-last.X, ring.Y-last.Y, last.Right()-ring.Right(), last.Bottom()-ring.Bottom()) >= room
}

var badge = image.Rect(20, viewport.Max.Y+20, 58, viewport.Max.Y+58)

// caption fills the bar: a line for the share that is done, a badge unless its ink is the bar's own, and the words.
func (f *film) caption(words guide.Caption, label string, ink color.RGBA, done float64) {
	bar := image.Rect(0, viewport.Max.Y, bounds.Max.X, bounds.Max.Y)
	paint(f.scene, bar, dark)
	paint(f.scene, image.Rect(0, bar.Min.Y, int(done*float64(bar.Dx())), bar.Min.Y+4), ink)
	room := image.Rect(badge.Min.X, bar.Min.Y+4, bar.Max.X-badge.Min.X, bar.Max.Y)
	if ink != dark {
		drawDisc(f.scene, badge, ink)
		f.centre(f.scene, badge, label)
		room.Min.X = badge.Max.X + 14
	}
	f.write(f.scene, room, words)
}

// reading is the number of ticks that it takes to read a caption and find its target.
func reading(text string) int {
	return int(min(1200*time.Millisecond+time.Duration(utf8.RuneCountInString(text))*30*time.Millisecond, 5*time.Second) / tick)
}

func paint(canvas *image.RGBA, area image.Rectangle, ink color.RGBA) {
	draw.Draw(canvas, area, image.NewUniform(ink), image.Point{}, draw.Src)
}
