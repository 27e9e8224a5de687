// Package keyboard says which keys a step's chord stands for on each system, so that a flow means the same on all.
// A system is named as runtime.GOOS names it.
package keyboard

import (
	"slices"
	"strings"
)

// Modifiers is a set of held keys, as the DevTools protocol counts them.
type Modifiers int64

// The modifiers. Meta is a Mac's Command.
const (
	Alt Modifiers = 1 << iota
	Control
	Meta
	Shift
)

// names is in the order of the bits.
var names = []string{"Alt", "Control", "Meta", "Shift"}

// Modifier returns the modifier of this name, or 0 for any other key.
func Modifier(name string) Modifiers {
	if at := slices.Index(names, name); at >= 0 {
		return 1 << at
	}
	return 0
}

func (m Modifiers) String() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return m&Modifier(name) == 0 }), "+")
}

// On gives shortcuts the system's own modifier, whichever of Control and Meta was named. Named together, both are meant.
func (m Modifiers) On(system string) Modifiers {
	switch named := m & (Control | Meta); {
	case named == 0, named == Control|Meta && system == "darwin":
		return m
	case system == "darwin":
		return m&^Control | Meta
	}
	return m&^Meta | Control
}

// Chord is a key and the modifiers that are held for it.
type Chord struct {
	Held Modifiers
	Key  string
}

// Parse reads a chord such as "Control+Shift+k".
func Parse(text string) (c Chord) {
	for {
		name, rest, _ := strings.Cut(text, "+")
		if Modifier(name) == 0 || rest == "" {
			c.Key = text
			return c
		}
		text, c.Held = rest, c.Held|Modifier(name)
	}
}

func (c Chord) String() string {
	if c.Held == 0 {
		return c.Key
	}
	return c.Held.String() + "+" + c.Key
}

// On returns the chord to press on a system. InText says that the keyboard is in a field or an editor.
func (c Chord) On(system string, inText bool) Chord {
	if system == "darwin" && c.Held&^Shift == Control {
		if own, found := macTextChords[c.Key]; found && inText {
			return Chord{own.Held | c.Held&Shift, own.Key}
		}
		if slices.Contains(keptByMacOS, c.Key) {
			return c
		}
	}
	return Chord{c.Held.On(system), c.Key}
}
