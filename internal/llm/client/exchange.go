package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// exchange is all that it takes to answer one request.
type exchange struct {
	client *client
	// settings has the model's name, once that is known.
	settings config.Model
	request  llm.Request
	formats  []llm.Format
	dialect  dialect
	// repair tells the model what was wrong with its answer.
	repair string
	reply  llm.Reply
}

func (e *exchange) run(ctx context.Context) (err error) {
	if e.settings.Name, err = e.client.modelName(ctx); err != nil {
		return e.explain(ctx, err)
	}
	for aborted := false; ; {
		call, response, err := e.send(ctx)
		if err != nil {
			return e.explain(ctx, err)
		}
		if found := overflow(call, response); found != "" && !config.IsHosted(e.settings) {
			return e.overflowed(found)
		}
		switch response.Ending {
		case llm.Aborted:
			if aborted {
				return e.aborted(response)
			}
			aborted = true
			e.note(fmt.Sprintf("the reply ended with the reason %q, and is not used; asking again", e.quote(response.FinishReason)))
			continue
		case llm.Refused:
			return e.refused(cmp.Or(response.Text, response.FinishReason))
		case llm.ContextFull:
			return e.tooLong("its context filled up during the reply")
		case llm.CutOff:
			if e.dialect.has(moreTokens | noMaxTokens) {
				return e.cutOff(response)
			}
			if call.Format == llm.FormatTool && ignored(call.Format, response) {
				e.abandon(call.Format) // a model that never saw the schema can ramble on for ever
			}
			e.dialect |= moreTokens
			e.note(fmt.Sprintf("the reply was cut off; asking again with room for %d tokens", largeMaxTokens))
			continue
		}
		answer, problem := readAnswer(e.request, response)
		if problem == nil {
			e.reply.JSON = answer
			return nil
		}
		if ignored(call.Format, response) {
			e.abandon(call.Format)
		}
		if e.repair != "" {
			return e.unreadable(problem, response)
		}
		e.repair = repairPrompt(problem, response)
		e.note("the reply could not be used (" + e.quote(problem.Error()) + "); asking for a repair")
	}
}

// send falls back until the model answers. Only then is the dialect remembered, as only then is it known to be the cure.
func (e *exchange) send(ctx context.Context) (llm.Call, llm.Response, error) {
	var fallbacks []string
	for {
		call := e.call()
		response, err := e.traced(ctx, call)
		if err == nil {
			e.client.learn(e.dialect &^ badPicture)
			e.reply.Notes = append(e.reply.Notes, fallbacks...)
			e.reply.Usage.Calls++
			e.reply.Usage.Input += response.Usage.Input
			e.reply.Usage.Cached += response.Usage.Cached
			e.reply.Usage.Output += response.Usage.Output
			return call, response, nil
		}
		failure, ok := errors.AsType[*llm.Failure](err)
		if !ok {
			return call, response, err
		}
		fallback, ok := e.fallBack(call, failure.Cause())
		if !ok {
			return call, response, err
		}
		fallbacks = append(fallbacks, fallback)
	}
}

// abandon gives up a format that the server accepted and then ignored.
func (e *exchange) abandon(format llm.Format) {
	e.dialect |= e.client.learn(withoutFormat[format])
	e.note(fmt.Sprintf("the server ignored %s; asking by %s", format, e.dialect.format(e.formats)))
}

func (e *exchange) note(text string) { e.reply.Notes = append(e.reply.Notes, text) }

func (e *exchange) announce(wait string) {
	e.note(wait)
	if e.request.Notify != nil {
		e.request.Notify(wait)
	}
}
