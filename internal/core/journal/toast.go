package journal

// Toast is a notice that the page showed during an action, for long enough to be read.
type Toast struct {
	Text string `json:"text"`
	// Direct says that the action's own event handlers put it up.
	Direct bool `json:"direct"`
	// Alone says that it has left nothing in its place, and that nothing else in the page came and went.
	Alone bool `json:"alone"`
	// ErrorStyled and Warning are as the states of an element.
	ErrorStyled bool `json:"errorStyled"`
	Warning     bool `json:"warning"`
}
