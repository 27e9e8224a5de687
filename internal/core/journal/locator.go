package journal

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
