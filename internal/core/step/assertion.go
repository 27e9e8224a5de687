package step

import "strings"

// Assertion is a condition on an element, or without one on the page.
// The grammar reads it from a step, the journal records that it held, and the exports check it again.
type Assertion struct {
	Test  Matcher `json:"test"`
	Value string  `json:"value,omitempty"`
	Not   bool    `json:"not,omitempty"`
	// Bound makes the Value of Equals or HasCount a limit.
	Bound Bound `json:"bound,omitempty"`
	Edge  Edge  `json:"-"`
	// Exact makes Equals hold only of the very characters.
	Exact bool `json:"-"`
	// Reply, if it is set, is the part of a request's answer that it is about.
	Reply ReplyPart `json:"reply,omitempty"`
	// Except has, one a line, the texts by which an inspected fault is passed over.
	Except string `json:"except,omitempty"`
}

// Matcher is what an Assertion says.
type Matcher string

// The matchers. Without a target, Contains is of the whole page.
const (
	Shown      Matcher = "is shown"
	Contains   Matcher = "contains"
	Equals     Matcher = "is"
	Checked    Matcher = "is checked"
	Enabled    Matcher = "is enabled"
	HasCount   Matcher = "count"
	InAddress  Matcher = "address contains"
	InTitle    Matcher = "title contains"
	ShowsError Matcher = "an error is shown"
)

// The matchers of the run's downloads. FileNamed and FileContains are of the latest one.
const (
	Downloaded    Matcher = "a downloaded file is named"
	DownloadCount Matcher = "the count of downloads is"
	FileNamed     Matcher = "the downloaded file is named"
	FileContains  Matcher = "the downloaded file contains"
)

// IsOfFiles reports whether the matcher is about downloads, and not about the page.
func (m Matcher) IsOfFiles() bool {
	return m == Downloaded || m == DownloadCount || m == FileNamed || m == FileContains
}

// The matchers of what a snapshot does not have. Each says that there is such a thing, which has Value in its text if that is set.
const (
	ConsoleError  Matcher = "a console error"
	FailedRequest Matcher = "a failed request"
	BrokenImage   Matcher = "a broken image"
	Toasted       Matcher = "a toast"
	Invalid       Matcher = "a validation message" // of a field
)

// OfVariable is what the journal has of any check of a variable, which says nothing about the page.
const OfVariable Matcher = "a variable"

// IsInspected reports whether the browser must be asked.
func (m Matcher) IsInspected() bool {
	return m == ConsoleError || m == FailedRequest || m == BrokenImage || m == Toasted || m == Invalid
}

// Bound is how a number on the page must stand to that of an assertion. The zero Bound is equality.
type Bound string

// The bounds.
const (
	MoreThan Bound = "more than"
	LessThan Bound = "less than"
	AtLeast  Bound = "at least"
	AtMost   Bound = "at most"
)

// Holds reports whether a number keeps the bound.
func (b Bound) Holds(number, limit float64) bool {
	return map[Bound]bool{"": number == limit, MoreThan: number > limit, LessThan: number < limit, AtLeast: number >= limit, AtMost: number <= limit}[b]
}

// Opposite is the bound that holds when this one does not.
func (b Bound) Opposite() Bound {
	return map[Bound]Bound{MoreThan: AtMost, AtMost: MoreThan, LessThan: AtLeast, AtLeast: LessThan}[b]
}

// Edge says where in a text, address or title the Value of an assertion must stand. The zero Edge is anywhere.
type Edge string

// The edges.
const (
	AtStart Edge = "start"
	AtEnd   Edge = "end"
	Whole   Edge = "whole"
)

// Holds reports whether the text has the part there.
func (e Edge) Holds(text, part string) bool {
	return map[Edge]bool{"": strings.Contains(text, part), AtStart: strings.HasPrefix(text, part), AtEnd: strings.HasSuffix(text, part), Whole: text == part}[e]
}
