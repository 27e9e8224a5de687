package journal

import (
	"context"
	"fmt"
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

// Picker shows the user a problem and some steps that would get round it. It returns the number of the one picked, from 1, or 0.
type Picker = func(ctx context.Context, problem string, steps []string) (int, error)

// Choice is a suggested step that was done in place of a clause.
type Choice struct {
	Clause string `json:"clause"`
	Step   string `json:"step"`
	// Remembered says that the user picked it in an earlier run.
	Remembered bool `json:"remembered"`
}

func (c Choice) String() string {
	text := fmt.Sprintf("`%s` in place of `%s`", c.Step, c.Clause)
	if c.Remembered {
		text += ", as chosen in an earlier run"
	}
	return text
}
