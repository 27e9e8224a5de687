package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/llm/wire"
)

const longestQuote = 300

// explain turns an adapter's error into one of llm's. It never wraps the original, which can hold the key.
func (e *exchange) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("stopped waiting for %s: %w", e.who(), ctx.Err())
	}
	if failure, ok := errors.AsType[*wire.Failure](err); ok {
		return e.turnedDown(failure)
	}
	baseURL := llm.NamesOf(e.config.Provider).BaseURL
	if request, ok := errors.AsType[*url.Error](err); ok {
		advice := "check the network"
		if e.config.BaseURL != "" {
			advice = "check that the server is running, and that " + baseURL + " is its address"
		}
		return e.fail(llm.ErrUnavailable, e.quote(request.Err.Error()), advice)
	}
	return e.fail(llm.ErrSettings, "the reply is not in this provider's protocol ("+e.quote(err.Error())+")", "check "+baseURL)
}

func unreachable(err error) bool {
	_, ok := errors.AsType[*url.Error](err)
	return ok || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

func (e *exchange) turnedDown(failure *wire.Failure) error {
	found := "it answered " + failure.Error()
	if message := e.quote(failure.Message()); message != "" {
		found += " (" + message + ")"
	}
	names := llm.NamesOf(e.config.Provider)
	switch failure.Cause() {
	case wire.Busy:
		if failure.Patience != "" {
			found += ", and " + failure.Patience
		}
		return e.fail(llm.ErrUnavailable, found, "try again later, or choose another model with --model")
	case wire.QuotaSpent:
		return e.fail(llm.ErrUnavailable, found, "the quota is used up, so check the account's plan and billing, or choose another model with --model")
	case wire.BadKey:
		return e.fail(llm.ErrSettings, found, "set "+names.Key+" to a key that may use this model")
	case wire.NotFound:
		return e.fail(llm.ErrSettings, found, e.whereToLook())
	case wire.Filtered:
		return e.refused(found)
	case wire.TooLong, wire.TooMuchRoom:
		return e.tooLong(found)
	}
	return e.fail(llm.ErrSettings, found+", even to the plainest request", "check that this is a chat model, or choose another with --model")
}

func (e *exchange) whereToLook() string {
	switch provider := e.config.Provider; {
	case provider == llm.Azure:
		return "check AZURE_OPENAI_DEPLOYMENT_NAME, AZURE_OPENAI_API_VERSION and the endpoint"
	case e.config.BaseURL == "":
		return fmt.Sprintf("name a model that the key may use, with --model %s:NAME", provider)
	case provider == llm.OpenAI:
		return "name one of the server's models with --model openai:NAME, and check OPENAI_BASE_URL, which usually ends in /v1"
	default:
		return fmt.Sprintf("name one of the server's models with --model %s:NAME, and check %s", provider, llm.NamesOf(provider).BaseURL)
	}
}

func (e *exchange) refused(why string) error {
	return e.fail(llm.ErrRefused, e.quote(why), "reword the task, write it as steps, or choose another model with --model")
}

func (e *exchange) tooLong(found string) error {
	return e.fail(llm.ErrTooLong, found, "lower ERRAND_PAGE_TOKENS, or use a model with a longer context")
}

func (e *exchange) cutOff(response wire.Response) error {
	return e.fail(llm.ErrCutOff, fmt.Sprintf("it was stopped after %d tokens, with all the room that it can be given", response.Usage.Output),
		"ask for less at once, give the server a longer context, or choose another model with --model")
}

func (e *exchange) unreadable(problem error, response wire.Response) error {
	return e.fail(llm.ErrUnreadable, fmt.Sprintf("after a repair it said %q, but %s", e.quote(said(response)), e.quote(problem.Error())),
		"choose a more capable model with --model")
}

func (e *exchange) fail(kind error, found, advice string) error {
	return fmt.Errorf("%w: asked %s; %s; %s", kind, e.who(), found, advice)
}

// who leaves out all of the address but its host, as gateways take keys in the rest.
func (e *exchange) who() string {
	who := e.config.String()
	if address, err := url.Parse(e.config.BaseURL); err == nil && address.Host != "" {
		who += " at " + address.Host
	}
	return e.redact(who)
}

// quote makes another's words fit for a message: one short line, without the key or a terminal's control codes.
func (e *exchange) quote(text string) string {
	words := strings.FieldsFunc(e.redact(text), func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 })
	return shorten(strings.Join(words, " "), longestQuote)
}

func (e *exchange) redact(text string) string {
	// Local servers are given stand-ins such as "x", which would blot out ordinary letters.
	const shortestKey = 4
	if len(e.config.APIKey) < shortestKey {
		return text
	}
	return strings.NewReplacer(e.config.APIKey, "[key]", url.QueryEscape(e.config.APIKey), "[key]").Replace(text)
}
