package page

import (
	"image"
	"image/color"
	"image/draw"
)

// Spotlight returns the PNG dimmed, but for a ring around one box. The box is in CSS pixels, on a page that is width of them wide.
func Spotlight(screenshot []byte, box Box, width float64) ([]byte, error) {
	canvas, scale, err := canvasOf(screenshot, width)
	if err != nil {
		return nil, err
	}
	const margin, ring = 8, 3
	pixels := func(length float64) int { return int(length * scale) }
	spot := image.Rect(pixels(box.X), pixels(box.Y), pixels(box.Right()), pixels(box.Bottom())).Inset(-pixels(margin))
	lit := image.NewRGBA(spot)
	draw.Draw(lit, spot, canvas, spot.Min, draw.Src)
	draw.Draw(canvas, canvas.Rect, image.NewUniform(color.RGBA{A: 110}), image.Point{}, draw.Over)
	draw.Draw(canvas, spot, lit, spot.Min, draw.Src)
	outline(canvas, spot, pixels(ring), image.NewUniform(color.RGBA{R: 255, G: 122, A: 255}))
	return encodePNG(canvas), nil
}
