package journal

import (
	"context"
	"slices"
	"strings"
)

// Question is something that a run needs of the user.
type Question struct {
	Text string `json:"text"`
	// Secret says that the answer is kept as a password is, and should not be shown as it is typed.
	Secret bool `json:"secret,omitempty"`
	// Approval says that it asks leave for an action. The answer "yes" gives it, and any other refuses.
	Approval bool `json:"approval,omitempty"`
}

// Asker puts a question to the user, and returns the answer.
type Asker = func(context.Context, Question) (string, error)

// Approves reports whether an answer gives leave.
func Approves(answer string) bool {
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}
