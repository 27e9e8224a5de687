package page

import (
	"image"
	"image/color"
	"image/draw"
)

// Mask stands for the content of a field that is Masked.
const Mask = "•••"

// Cover returns the PNG with the boxes painted over. They are in CSS pixels, on a page that is width of them wide.
func Cover(screenshot []byte, boxes []Box, width float64) ([]byte, error) {
	if len(boxes) == 0 {
		return screenshot, nil
	}
	canvas, scale, err := canvasOf(screenshot, width)
	if err != nil {
		return nil, err
	}
	// A blur could be undone, and letters can reach a little beyond their box.
	const margin = 2
	pixels := func(length float64) int { return int(length * scale) }
	for _, box := range boxes {
		area := image.Rect(pixels(box.X), pixels(box.Y), pixels(box.Right()), pixels(box.Bottom())).Inset(-pixels(margin))
		draw.Draw(canvas, area, image.NewUniform(color.RGBA{R: 60, G: 64, B: 72, A: 255}), image.Point{}, draw.Src)
	}
	return encodePNG(canvas), nil
}
