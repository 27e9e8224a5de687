package journal

// Locator says where an action's target was, in terms that other tools have too.
type Locator struct {
	Role string `json:"role"`
	// Name is the accessible name. Text is what an element without one shows.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// Counted says that the numbers in those are counts.
	Counted bool   `json:"counted,omitempty"`
	Type    string `json:"type,omitempty"`
	TestID  string `json:"test_id,omitempty"`
	// Within narrows it to a frame, a dialog or a row, outermost first. A row has its telling words as Text.
	Within []Scope `json:"within,omitempty"`
	// Nth is its place, from 1, if all that still leaves several.
	Nth int `json:"nth,omitempty"`
}

// Scope is a part of the page that holds a target. Nth counts from 1.
type Scope struct {
	Role string `json:"role"`
	Text string `json:"text,omitempty"`
	Nth  int    `json:"nth,omitempty"`
}

// CountClaim is the Test of a Claim that counts things.
const CountClaim = "count"

// Claim is what an Assert saw to hold: of its target, or without one of the page.
type Claim struct {
	// Test is one of the grammar's, such as "contains" or "is checked".
	Test  string `json:"test"`
	Value string `json:"value,omitempty"`
	Not   bool   `json:"not,omitempty"`
	// Bound, such as "at least", makes Value a limit.
	Bound string `json:"bound,omitempty"`
}
