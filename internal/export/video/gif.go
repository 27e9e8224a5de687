package video

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"time"
)

// encodeGIF stores of each frame only what differs from the last, in colours of its own and without dithering.
// Pages are mostly flat colour and text, which that keeps small and sharp.
func encodeGIF(film func(screen) error) ([]byte, error) {
	const hundredth = 10 * time.Millisecond
	animation := gif.GIF{Config: image.Config{Width: bounds.Dx(), Height: bounds.Dy()}}
	shown := image.NewRGBA(bounds) // transparent, so that all of the first frame differs
	err := film(func(frame *image.RGBA, ticks int) error {
		if area := changed(shown, frame); !area.Empty() {
			animation.Image = append(animation.Image, patch(shown, frame, area))
			animation.Delay, animation.Disposal = append(animation.Delay, 0), append(animation.Disposal, gif.DisposalNone)
			copy(shown.Pix, frame.Pix)
		}
		animation.Delay[len(animation.Delay)-1] += ticks * int(tick/hundredth)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = gif.EncodeAll(&file, &animation)
	return file.Bytes(), err
}

func changed(before, after *image.RGBA) (area image.Rectangle) {
	for y := range bounds.Dy() {
		if row := y * before.Stride; bytes.Equal(before.Pix[row:row+before.Stride], after.Pix[row:row+before.Stride]) {
			continue
		}
		for x := range bounds.Dx() {
			if before.RGBAAt(x, y) != after.RGBAAt(x, y) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

// patch draws an area of the frame. Index 0 is transparent, and leaves a pixel as it was.
func patch(shown, frame *image.RGBA, area image.Rectangle) *image.Paletted {
	counts, differing := map[color.RGBA]int{}, 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if counts[frame.RGBAAt(x, y)]++; frame.RGBAAt(x, y) != shown.RGBAAt(x, y) {
				differing++
			}
		}
	}
	// Where most has changed, the few holes would only break up the runs that compress well.
	sparse := differing < area.Dx()*area.Dy()/2
	palette, indexes := quantize(counts)
	picture := image.NewPaletted(area, palette)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := frame.RGBAAt(x, y); !sparse || c != shown.RGBAAt(x, y) {
				picture.SetColorIndex(x, y, indexes[c])
			}
		}
	}
	return picture
}

// quantize keeps the colours of large areas exactly, and of the rest, which are mostly the edges of letters, only those that stand apart.
func quantize(counts map[color.RGBA]int) (color.Palette, map[color.RGBA]uint8) {
	const flat, mostFlat, most = 400, 64, 255
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B))
	})
	var kept []color.RGBA
	for apart := 20; kept == nil || len(kept) > most; apart += apart / 2 {
		kept = kept[:0]
		for i := 0; i < len(colours) && len(kept) <= most; i++ {
			if _, gap := nearest(kept, colours[i]); gap > apart*apart || i < mostFlat && counts[colours[i]] >= flat {
				kept = append(kept, colours[i])
			}
		}
	}
	palette, indexes := color.Palette{color.RGBA{}}, make(map[color.RGBA]uint8, len(colours))
	for _, c := range kept {
		palette = append(palette, c)
	}
	for _, c := range colours {
		index, _ := nearest(kept, c)
		indexes[c] = uint8(index + 1)
	}
	return palette, indexes
}

// nearest returns the most alike of the colours, and the square of its distance.
func nearest(colours []color.RGBA, c color.RGBA) (index, gap int) {
	gap = 1 << 30
	for i, other := range colours {
		r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B)
		if distance := r*r + g*g + b*b; distance < gap {
			index, gap = i, distance
		}
	}
	return index, gap
}
