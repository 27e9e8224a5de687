package page

import "math"

// Box is a rectangle in CSS pixels, measured from the top left of the viewport.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Right is the box's right edge.
func (b Box) Right() float64 { return b.X + b.Width }

// Bottom is the box's bottom edge.
func (b Box) Bottom() float64 { return b.Y + b.Height }

// Center is the middle of the box.
func (b Box) Center() (x, y float64) { return b.X + b.Width/2, b.Y + b.Height/2 }

// Overlaps reports whether the boxes share any area.
func (b Box) Overlaps(o Box) bool {
	return b.X < o.Right() && o.X < b.Right() && b.Level(o)
}

// Level reports whether the boxes share a line, however far apart they are on it.
func (b Box) Level(o Box) bool { return b.Y < o.Bottom() && o.Y < b.Bottom() }

// Gap is the distance between the nearest edges, and 0 for boxes that touch.
func (b Box) Gap(o Box) float64 {
	return math.Hypot(max(0, b.X-o.Right(), o.X-b.Right()), max(0, b.Y-o.Bottom(), o.Y-b.Bottom()))
}
