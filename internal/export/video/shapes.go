package video

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/vector"

	"github.com/errand/errand/internal/export/guide"
)

type outline [][2]float32

var (
	pointerEdge = outline{{0, 0}, {0, 26}, {6.5, 20.5}, {10.5, 29.5}, {16.5, 27}, {12.5, 18.5}, {20, 18.5}}
	pointerFill = outline{{2, 4.5}, {2, 21.7}, {7.2, 17.2}, {11.5, 26.9}, {13.9, 25.9}, {9.4, 16.5}, {15, 16.5}}
	tickMark    = outline{{9, 20}, {16, 27}, {29, 14}, {26.5, 11.5}, {16, 22}, {11.5, 17.5}}
)

func drawPointer(canvas *image.RGBA, tip image.Point) {
	pointerEdge.fill(canvas, tip, white)
	pointerFill.fill(canvas, tip, dark)
}

func drawTick(canvas *image.RGBA, box image.Rectangle) { tickMark.fill(canvas, box.Min, white) }

func (o outline) fill(canvas *image.RGBA, at image.Point, ink color.RGBA) {
	mask := image.NewAlpha(image.Rect(0, 0, 40, 40))
	path := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	path.MoveTo(o[0][0], o[0][1])
	for _, corner := range o[1:] {
		path.LineTo(corner[0], corner[1])
	}
	path.ClosePath()
	path.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(canvas, mask.Rect.Add(at), image.NewUniform(ink), image.Point{}, mask, image.Point{}, draw.Over)
}

func drawDisc(canvas *image.RGBA, box image.Rectangle, ink color.RGBA) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			canvas.SetRGBA(x, y, guide.Mix(canvas.RGBAAt(x, y), ink, 0.5-guide.Distance(box, float64(box.Dx()), x, y)))
		}
	}
}
