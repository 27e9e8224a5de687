package step

// Modifier is how a click is made. Journals and plans store it as the click's value.
type Modifier string

// The modifiers. The zero Modifier is a plain click.
const (
	InNewTab    Modifier = "in a new tab"
	ToDownload  Modifier = "to download" // a file that the browser would show is saved instead
	WithShift   Modifier = "holding Shift"
	WithControl Modifier = "holding Control"
	WithAlt     Modifier = "holding Alt"
)

var heldKeys = map[Modifier]string{WithShift: "Shift", WithControl: "Control", WithAlt: "Alt"}

// Key is the key that is held down, or "".
func (m Modifier) Key() string { return heldKeys[m] }

// Known reports whether it is one of the modifiers.
func (m Modifier) Known() bool { return m == InNewTab || m == ToDownload || m.Key() != "" }
