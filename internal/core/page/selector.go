package page

// Selector names elements by the page's markup, and not by what it shows. Only the browser can match one.
type Selector struct {
	Syntax Syntax `json:"syntax"`
	Text   string `json:"text"`
}

// Syntax is how a selector is written.
type Syntax string

// The syntaxes.
const (
	CSS    Syntax = "css"
	XPath  Syntax = "xpath"
	TestID Syntax = "test id"
)

// Matches is what the browser made of a selector.
type Matches struct {
	// Numbers are those of the elements that it matches and that are drawn.
	Numbers []int
	Invalid bool
}

// Matching returns the elements that a selector matches, in document order. It knows only those in the snapshot's Matches.
func (s *Snapshot) Matching(selector Selector) []*Element {
	matched := map[int]bool{}
	for _, number := range s.Matches[selector].Numbers {
		matched[number] = true
	}
	return s.All(func(e *Element) bool { return matched[e.Number] })
}
