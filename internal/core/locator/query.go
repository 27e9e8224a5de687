// Package locator goes from words to an element, and from an element to a description of it.
//
// A [Query] is what a person's words may mean, and a [Finder] finds its element or declines when none or several fit.
// A [Fingerprint] describes an element so that a plan can find it again, and a [Selector] so that other tools can.
package locator

import "slices"

// Query is how a step names an element. Words can often be read in
// several ways ("Add to cart"), so it holds each reading, and the page decides.
type Query struct {
	Words        string
	Alternatives []Alternative
}

// Alternative is one way to take a description. The name finds; the rest narrows.
type Alternative struct {
	Name string
	// Quoted says that the user gave the name letter for letter. Literal, for errand's own names, only rules out synonyms and typos.
	Quoted, Literal bool
	// Noun is a word beside the name for what sort of thing it is: "order" in "order ORD-1003". The page must bear it out.
	Noun string
	// Action says that the name starts with a verb, and asks for the control that does it.
	Action bool
	// Markup, if it is given, finds in place of the name.
	Markup Markup
	// Partial says that the name is only some of the element's words: "the issue about refunds".
	Partial bool
	// Loose says that the words describe a control and are not its label: "the icon that adds a branch".
	Loose bool
	// Newest says that it is the one which appeared last: "the new row".
	Newest bool
	Kind   Kind
	// Ordinal counts from 1, and from the end if negative.
	Ordinal   int
	Relations []Relation
	// Doubt is taken off the score of a reading that leaves words unexplained.
	Doubt float64
}

// Relation places an element by another.
type Relation struct {
	Position Position
	Of       Query
}

// Position is where an element is, seen from another.
type Position int

// The positions that prepositions come down to.
const (
	In Position = iota
	Near
	// Beside is Near for a control that has no words of its own: on the same line, or in the same record.
	Beside
	// For is Near for a verb's object, which must be named in full: "delete Budget".
	For
	Under
	Above
	LeftOf
	RightOf
)

// Kind is the sort of element that a noun names.
type Kind string

// The kinds of control, text and place.
const (
	Button   Kind = "button"
	Link     Kind = "link"
	Field    Kind = "field"
	Box      Kind = "box" // to type in, or to tick
	Checkbox Kind = "checkbox"
	Radio    Kind = "radio"
	Dropdown Kind = "dropdown"
	Option   Kind = "option"
	Tab      Kind = "tab"
	Slider   Kind = "slider"
	Icon     Kind = "icon"
	Handle   Kind = "handle"

	Heading   Kind = "heading"
	Title     Kind = "title"
	Body      Kind = "body"
	Text      Kind = "text"
	Line      Kind = "line"
	EmptyLine Kind = "empty line"
	Image     Kind = "image"
	Cell      Kind = "cell"
	Column    Kind = "column"
	Row       Kind = "row"
	Result    Kind = "result"
	Message   Kind = "message"
	// Thing is a noun that says nothing of how it is shown, and Pronoun what the previous action was about.
	Thing   Kind = "thing"
	Pronoun Kind = "it"

	Section     Kind = "section"
	Dialog      Kind = "dialog"
	Menu        Kind = "menu"
	List        Kind = "list"
	Table       Kind = "table"
	Form        Kind = "form"
	Toolbar     Kind = "toolbar"
	Sidebar     Kind = "sidebar"
	Main        Kind = "main content"
	Navigation  Kind = "navigation"
	Header      Kind = "header"
	Footer      Kind = "footer"
	Frame       Kind = "frame"
	Page        Kind = "page"
	Top         Kind = "top"
	Bottom      Kind = "bottom"
	Left        Kind = "left"
	Right       Kind = "right"
	TopLeft     Kind = "top left"
	TopRight    Kind = "top right"
	BottomLeft  Kind = "bottom left"
	BottomRight Kind = "bottom right"
)

// IsPlace reports whether the kind is a part of the page that holds other things.
func (k Kind) IsPlace() bool {
	return k.isSide() || slices.Contains([]Kind{Section, Dialog, Menu, List, Table, Form, Toolbar, Sidebar, Main, Navigation, Header, Footer, Frame, Page}, k)
}

var sides = []Kind{TopLeft, TopRight, BottomLeft, BottomRight, Top, Bottom, Left, Right}

func (k Kind) isSide() bool { return slices.Contains(sides, k) }

// Named describes an element by any of some names, the likeliest first.
func Named(names ...string) Query {
	d := Query{Words: names[0]}
	for i, name := range names {
		d.Alternatives = append(d.Alternatives, Alternative{Name: name, Literal: true, Doubt: float64(i) / 1000})
	}
	return d
}

// Some describes any element of a kind.
func Some(kind Kind) Query {
	return Query{Words: "the " + string(kind), Alternatives: []Alternative{{Kind: kind}}}
}

// Empty reports whether the description says nothing.
func (d Query) Empty() bool { return len(d.Alternatives) == 0 }

// Is reports whether the description can be read as just a kind, with no name.
func (d Query) Is(kinds ...Kind) bool {
	return slices.ContainsFunc(d.Alternatives, func(r Alternative) bool { return r.Name == "" && slices.Contains(kinds, r.Kind) })
}

// With narrows the description by a relation.
func (d Query) With(position Position, of Query) Query {
	d.Alternatives = slices.Clone(d.Alternatives)
	for i := range d.Alternatives {
		d.Alternatives[i].Relations = append(slices.Clone(d.Alternatives[i].Relations), Relation{position, of})
	}
	return d
}

// Or adds the readings of another description, at some doubt.
func (d Query) Or(other Query, doubt float64) Query {
	d.Alternatives = slices.Clone(d.Alternatives)
	for _, r := range other.Alternatives {
		r.Doubt += doubt
		d.Alternatives = append(d.Alternatives, r)
	}
	return d
}

// Core is the shortest name in any reading: what is left without nouns and places.
func (d Query) Core() string {
	core := ""
	for _, r := range d.Alternatives {
		if r.Name != "" && r.Doubt < 0.1 && r.Noun == "" && (core == "" || len(r.Name) < len(core)) {
			core = r.Name
		}
	}
	return core
}

// Expand rewrites the names in the description.
func (d Query) Expand(expand func(string) string) Query {
	d.Words, d.Alternatives = expand(d.Words), slices.Clone(d.Alternatives)
	for i := range d.Alternatives {
		r := &d.Alternatives[i]
		r.Quoted = r.Quoted || expand(r.Name) != r.Name
		r.Name, r.Markup.Text, r.Relations = expand(r.Name), expand(r.Markup.Text), slices.Clone(r.Relations)
		for j := range r.Relations {
			r.Relations[j].Of = r.Relations[j].Of.Expand(expand)
		}
	}
	return d
}

// Names reports whether the reading says which element it is, and not where in today's order.
func (r Alternative) Names() bool {
	return r.Name != "" && r.Ordinal == 0 && !r.Newest && !slices.ContainsFunc(r.Relations, func(relation Relation) bool {
		return slices.ContainsFunc(relation.Of.Alternatives, func(of Alternative) bool { return of.Ordinal != 0 || of.Newest || of.Kind == Pronoun })
	})
}
