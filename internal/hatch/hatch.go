// Package hatch lets errand's own packages reach inside a public type, and no other program.
//
// A public type embeds a [Hatch] under an unexported name. Its one method is unexported too, so it
// is in no documentation and no promise, and only [Open] can call it.
package hatch

// Hatch holds the inside of the type that embeds it.
type Hatch[T any] struct{ inside T }

// To returns a hatch that opens on a value.
func To[T any](inside T) Hatch[T] { return Hatch[T]{inside} }

func (h Hatch[T]) open() T { return h.inside }

// Open returns what is behind the hatch of a value that embeds one.
func Open[T any](outside interface{ open() T }) T { return outside.open() }
