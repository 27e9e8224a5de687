package guide

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"github.com/errand/errand/internal/core/page"
)

// Accent is the colour of highlights, as in guide.css.
var Accent = color.RGBA{R: 0xf2, G: 0x5c, B: 0x05, A: 0xff}

// pixels returns the screenshot, blurred, and how many of its pixels make one of the page.
func (p *Picture) pixels() (canvas *image.RGBA, scale float64, err error) {
	decoded, err := png.Decode(bytes.NewReader(p.seen.Screenshot))
	if err != nil {
		return nil, 0, fmt.Errorf("the screenshot of event %d is damaged (%w); run the task again", p.seen.Seq, err)
	}
	canvas, ok := decoded.(*image.RGBA)
	if !ok {
		canvas = image.NewRGBA(decoded.Bounds())
		draw.Draw(canvas, canvas.Rect, decoded, canvas.Rect.Min, draw.Src)
	}
	scale = float64(canvas.Rect.Dx()) / p.Page.Width
	for _, box := range p.blurred {
		blur(canvas, rectangle(grown(box, 1), scale), scale)
	}
	return canvas, scale, nil
}

// png returns the whole screenshot. With nothing to blur that costs nothing, which lets every run have its guide.
func (p *Picture) png() ([]byte, error) {
	if len(p.blurred) == 0 {
		return p.seen.Screenshot, nil
	}
	canvas, _, err := p.pixels()
	if err != nil {
		return nil, err
	}
	return encode(canvas, png.BestSpeed), nil
}

// Draw returns a part of the page, with its target lit up. It has the screenshot's density.
func (p *Picture) Draw(view page.Box) (*image.RGBA, error) {
	canvas, scale, err := p.pixels()
	if err != nil {
		return nil, err
	}
	part := canvas.SubImage(rectangle(view, scale)).(*image.RGBA)
	if p.Ring != nil {
		highlight(part, rectangle(*p.Ring, scale), scale)
	}
	return part, nil
}

func encode(picture image.Image, level png.CompressionLevel) []byte {
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: level}).Encode(&file, picture) // memory takes any picture that is not empty
	return file.Bytes()
}

func rectangle(b page.Box, scale float64) image.Rectangle {
	return image.Rect(int(b.X*scale), int(b.Y*scale), int(math.Ceil(b.Right()*scale)), int(math.Ceil(b.Bottom()*scale)))
}

// blur paints a soft bar on the box's background. A real blur or mosaic can be undone for short texts; this keeps no pixel of them.
func blur(canvas *image.RGBA, box image.Rectangle, scale float64) {
	area := box.Intersect(canvas.Rect)
	counts, background := map[color.RGBA]int{}, color.RGBA{}
	each(area, func(x, y int) {
		c := canvas.RGBAAt(x, y)
		if counts[c]++; counts[c] > counts[background] {
			background = c
		}
	})
	bar := box.Inset(min(box.Dx(), box.Dy(), int(40*scale)) / 4)
	each(area, func(x, y int) {
		strength := clamp(0.6 - Distance(bar, 4*scale, x, y)/(6*scale))
		canvas.SetRGBA(x, y, Mix(background, color.RGBA{R: 0x80, G: 0x86, B: 0x92, A: 0xff}, 0.5*strength))
	})
}

// highlight shades all but the target, and rings that.
func highlight(canvas *image.RGBA, ring image.Rectangle, scale float64) {
	const radius, pen, shade = 8, 3, 0.08
	each(canvas.Rect, func(x, y int) {
		outside := Distance(ring, radius*scale, x, y)
		c := Mix(canvas.RGBAAt(x, y), color.RGBA{R: 0x0f, G: 0x17, B: 0x2a, A: 0xff}, shade*clamp(outside))
		canvas.SetRGBA(x, y, Mix(c, Accent, clamp(outside+0.5)*clamp(pen*scale-outside+0.5)))
	})
}

func each(area image.Rectangle, visit func(x, y int)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			visit(x, y)
		}
	}
}

// Distance is how far a pixel's middle is outside a box with round corners. Inside, it is negative.
func Distance(box image.Rectangle, radius float64, x, y int) float64 {
	radius = min(radius, float64(box.Dx())/2, float64(box.Dy())/2)
	dx := max(float64(box.Min.X-x)-0.5, float64(x-box.Max.X)+0.5) + radius
	dy := max(float64(box.Min.Y-y)-0.5, float64(y-box.Max.Y)+0.5) + radius
	if dx > 0 && dy > 0 {
		return math.Sqrt(dx*dx+dy*dy) - radius
	}
	return max(dx, dy) - radius
}

// Mix lays a share of one colour over another.
func Mix(under, over color.RGBA, share float64) color.RGBA {
	share = clamp(share)
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA{R: channel(under.R, over.R), G: channel(under.G, over.G), B: channel(under.B, over.B), A: 0xff}
}

func clamp(share float64) float64 { return max(0, min(1, share)) }
