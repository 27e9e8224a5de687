package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// useNetwork sends a request, or starts or ends a mock.
func (h *stepExecutor) useNetwork(ctx context.Context, c grammar.Command) (err error) {
	request := *c.HTTP
	for _, text := range request.Texts() {
		*text = h.fillIn(*text)
	}
	if request.URL, err = task.FillAddress(c.HTTP.URL, h.variables); err != nil {
		return planner.FatalError{Err: err}
	}
	request.Body = task.FillBody(c.HTTP.Body, h.variables)
	if c.Intent == grammar.SendRequest && request.Status == 0 {
		request.Status, request.Or2xx = h.statusCheckedNext()
	}
	h.networked, h.pageActionsAtReply = true, h.Last().Number
	return h.do(ctx, journal.Action{Verb: c.Intent.Verb(), Value: request.String(), HTTP: &request}, nil)
}

// statusCheckedNext returns the status that the next clause asks of the reply, or 0. An error that it looks for is no failure.
// A condition only asks whether it is that status.
func (h *stepExecutor) statusCheckedNext() (status int, onlyAsks bool) {
	for _, reading := range h.next {
		for _, claim := range reading.Claims {
			if claim.Reply == step.ReplyStatus && claim.Test == step.Equals && !claim.Not && claim.Bound == "" {
				status, _ = strconv.Atoi(claim.Value)
				onlyAsks = reading.Intent != grammar.Expect
			}
		}
	}
	return status, onlyAsks
}

var errNoReply = errors.New(`no step has sent a request whose reply this could mean; put it after one, such as: Send a GET request to /api/projects`)

// meansReply reports whether there is a reply for some words to mean. "Its" means one only until something is done on the page.
func (h *stepExecutor) meansReply(loose bool) bool {
	return h.Reply() != nil && (!loose || h.pageActionsAtReply == h.Last().Number)
}

func (h *stepExecutor) replyPart(part step.ReplyPart, loose bool) (string, error) {
	if !h.meansReply(loose) {
		return "", errNoReply
	}
	return h.Reply().Part(part)
}

// aboutReplyOrPage keeps the readings of a check that are about the reply if there is one, and else the others.
func (h *stepExecutor) aboutReplyOrPage(claims []grammar.Claim) []grammar.Claim {
	if own := h.aboutPageStatus(claims); own != nil {
		return own
	}
	meant := slices.ContainsFunc(claims, func(c grammar.Claim) bool { return c.Reply != "" && h.meansReply(c.Loose) })
	if kept := slices.DeleteFunc(slices.Clone(claims), func(c grammar.Claim) bool { return (c.Reply != "") != meant }); len(kept) > 0 {
		return kept
	}
	return claims
}

// keepReply gives a variable a part of the reply.
func (h *stepExecutor) keepReply(ctx context.Context, c grammar.Command) error {
	text, err := h.replyPart(c.Reply, c.Loose)
	if _, isField := c.Reply.Name(step.ReplyField); err == nil && isField && text == "null" {
		err = fmt.Errorf("the reply's %s is null, so there is nothing to keep; %s", c.Reply, h.Reply().Start())
	}
	if err != nil {
		return err
	}
	if task.IsSecretName(c.Value) || task.IsCredentialName(string(c.Reply)) {
		h.Hide(text)
	}
	if err := h.do(ctx, journal.Action{Verb: step.Read, Value: text, Kept: &journal.Kept{Part: c.Reply, Name: c.Value}}, nil); err != nil {
		return err
	}
	if h.keep(c.Value, text); h.final() {
		h.Answer(text)
	}
	h.reading = text
	return nil
}

// testReply is testOffPage for a claim about the reply.
func (h *stepExecutor) testReply(claim grammar.Claim) (holds bool, found string, err error) {
	if claim.Reply == step.PageStatus {
		return h.testPageStatus(claim)
	}
	text, err := h.replyPart(claim.Reply, claim.Loose)
	switch {
	case err != nil:
		return false, "", err
	case claim.Reply == step.ReplyBody || claim.Reply == step.ReplyStatus:
		found = fmt.Sprintf("the status is %d, and %s", h.Reply().Status, h.Reply().Start())
	default:
		found = fmt.Sprintf("the reply's %s is %s", claim.Reply, quoted(text))
	}
	holds, err = testValue(text, claim)
	if h.Reply().IsString(claim.Reply) {
		holds, err = testString(text, claim)
	} else if english.IsJSON(text) && english.IsJSON(claim.Value) && claim.Test == step.Equals {
		holds = sameJSON(text, claim.Value)
	}
	return holds, found, err
}
