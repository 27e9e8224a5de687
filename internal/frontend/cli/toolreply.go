package cli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/frontend/mcp/inprocess"
	"github.com/errand/errand/internal/frontend/session"
)

// toolReply is what a command on a session prints. Its first three members are those of a run's result.
type toolReply struct {
	Status    journal.Status `json:"status"`
	Error     *string        `json:"error"`
	Uncertain bool           `json:"uncertain"`
	Text      string         `json:"text"`
	File      string         `json:"file,omitempty"`
}

func succeeded(text string) toolReply { return toolReply{Status: journal.Succeeded, Text: text} }

func interrupted(text string) toolReply {
	return toolReply{Status: journal.Cancelled, Error: new("interrupted"), Uncertain: true, Text: text}
}

var (
	// A page cannot close these tags itself, so what is outside them is errand's own.
	pageText = regexp.MustCompile(`(?s)<page>.*?</page>`)
	// verdict matches the word with which the reply about an action or a run begins, as docs/mcp.md has them.
	verdict = regexp.MustCompile(`(?m)^(?:\d+\. |the run has ended: )?(failed|stale|needs_input|uncertain|cancelled|succeeded|not finished|the run has ended)\b`)
)

// readReply gives a tool's reply a status. A failure with no verdict is the tool's refusal to begin, and is returned as the error.
func readReply(reply session.Reply) (toolReply, error) {
	if !reply.Failed {
		return succeeded(reply.Text), nil
	}
	found := verdict.FindAllStringSubmatch(pageText.ReplaceAllString(reply.Text, "<page/>"), -1)
	says := func(word string) bool {
		return slices.ContainsFunc(found, func(v []string) bool { return v[1] == word })
	}
	if found == nil && !strings.HasPrefix(reply.Text, "<page>") {
		return toolReply{}, usageError{errors.New(reply.Text)}
	}
	// A run that succeeded is a failure when its flow could not be written.
	failure := toolReply{Status: journal.Failed, Error: &reply.Text, Uncertain: says("uncertain") || says("succeeded"), Text: reply.Text}
	if says("needs_input") {
		failure.Status = journal.NeedsInput
	}
	return failure, nil
}

var (
	toolAdvice = regexp.MustCompile(pageText.String() + `|\b[Cc]all (\w+)(?: with (\{[^{}]*\}))?`)
	asFlags    = strings.NewReplacer(`{"`, " --", `, "`, " --", `": `, " ", "}", "")
)

// inCommands rewrites a reply's advice to call a tool as advice to run its command.
func inCommands(text string, s session.Session) string {
	return toolAdvice.ReplaceAllStringFunc(text, func(advice string) string {
		parts := toolAdvice.FindStringSubmatch(advice)
		if !slices.ContainsFunc(agentTools(), func(t inprocess.Tool) bool { return t.Name == parts[1] }) {
			return advice
		}
		run := "run"
		if advice[0] == 'C' {
			run = "Run"
		}
		return run + " `" + s.Command(dashed(parts[1])+asFlags.Replace(parts[2])) + "`"
	})
}

// printReply returns the exitStatus, unless the command succeeded.
func (p *program) printReply(asJSON bool, reply toolReply) error {
	if !asJSON {
		p.stdout.line(printable(reply.Text))
	} else if err := p.printJSON(reply); err != nil {
		p.complain("could not print the result: " + err.Error())
		return exitFailed
	}
	switch reply.Status {
	case journal.Succeeded:
		return nil
	case journal.NeedsInput:
		return exitNeedsPerson
	case journal.Cancelled:
		return exitInterrupted
	}
	return exitFailed
}
