package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

const longestQuote = 300

// explain turns an adapter's error into one of llm's. It never wraps the original, which can hold the key.
func (e *exchange) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("stopped waiting for %s: %w", e.who(), ctx.Err())
	}
	if failure, ok := errors.AsType[*llm.Failure](err); ok {
		return e.turnedDown(failure)
	}
	if listed, ok := errors.AsType[noSingleModel](err); ok {
		return e.fail(llm.ErrSettings, "no model is named, and "+e.quote(listed.Error()), "name a chat model in OPENAI_MODEL, or with --model openai:NAME")
	}
	baseURL := config.SettingsOf(e.settings.Provider).BaseURL
	if request, ok := errors.AsType[*url.Error](err); ok {
		advice := "check the network"
		if e.settings.BaseURL != "" {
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

func (e *exchange) turnedDown(failure *llm.Failure) error {
	found := "it answered " + failure.Error()
	if message := e.quote(failure.Message()); message != "" {
		found += " (" + message + ")"
	}
	names := config.SettingsOf(e.settings.Provider)
	switch failure.Cause() {
	case llm.Busy:
		if failure.GaveUp != "" {
			found += ", and " + failure.GaveUp
		}
		return e.fail(llm.ErrUnavailable, found, "try again later, or choose another model with --model")
	case llm.QuotaSpent:
		return e.fail(llm.ErrUnavailable, found, "the quota is used up, so check the account's plan and billing, or choose another model with --model")
	case llm.BadKey:
		return e.fail(llm.ErrSettings, found, "set "+names.Key+" to a key that may use this model")
	case llm.BadWorkspace:
		return e.fail(llm.ErrSettings, found, "set ANTHROPIC_WORKSPACE_ID to the ID of a workspace that the key may use, or use a key that belongs to one workspace")
	case llm.Barred:
		return e.fail(llm.ErrSettings, found, "this account may not use the model from here, so ask the provider, or choose another model with --model")
	case llm.OldAPIVersion:
		return e.fail(llm.ErrSettings, found, "set AZURE_OPENAI_API_VERSION to v1, or to the version that it names")
	case llm.NotFound:
		return e.fail(llm.ErrSettings, found, e.whereToLook())
	case llm.Filtered:
		return e.refused(found)
	case llm.TooLong, llm.MaxTokensTooHigh:
		return e.tooLong(found)
	}
	return e.fail(llm.ErrSettings, found+", even to the plainest request", "check that this is a chat model, or choose another with --model")
}

func (e *exchange) whereToLook() string {
	switch provider := e.settings.Provider; {
	case provider == config.Azure:
		return "check AZURE_OPENAI_DEPLOYMENT_NAME, AZURE_OPENAI_API_VERSION and the endpoint"
	case config.IsHosted(e.settings):
		return fmt.Sprintf("name a model that the key may use, with --model %s:NAME", provider)
	case provider == config.OpenAI:
		return "name one of the server's models with --model openai:NAME, and check OPENAI_BASE_URL, which usually ends in /v1"
	default:
		return fmt.Sprintf("name one of the server's models with --model %s:NAME, and check %s", provider, config.SettingsOf(provider).BaseURL)
	}
}

func (e *exchange) refused(why string) error {
	return e.fail(llm.ErrRefused, e.quote(why), "reword the task, write it as steps, or choose another model with --model")
}

func (e *exchange) tooLong(found string) error {
	return e.fail(llm.ErrTooLong, found, "lower ERRAND_PAGE_TOKENS, or use a model with a longer context")
}

// overflowed also leaves a note, as the caller may get by with a shorter request and never show the error.
func (e *exchange) overflowed(found string) error {
	const advice = "give the server a context of 16384 tokens or more (for Ollama, restart it with OLLAMA_CONTEXT_LENGTH=16384)"
	e.note(found + "; " + advice)
	return e.fail(llm.ErrTooLong, found, advice)
}

func (e *exchange) aborted(response llm.Response) error {
	return e.fail(llm.ErrUnreadable, fmt.Sprintf("a second reply was no use either, as it ended with the reason %q", e.quote(response.FinishReason)),
		"try again later, or choose another model with --model")
}

func (e *exchange) cutOff(response llm.Response) error {
	return e.fail(llm.ErrCutOff, fmt.Sprintf("it was stopped after %d tokens, with all the room that it can be given", response.Usage.Output),
		"ask for less at once, give the server a longer context, or choose another model with --model")
}

func (e *exchange) unreadable(problem error, response llm.Response) error {
	return e.fail(llm.ErrUnreadable, fmt.Sprintf("after a repair it said %q, but %s", e.quote(said(response)), e.quote(problem.Error())),
		"choose a more capable model with --model")
}

func (e *exchange) fail(kind error, found, advice string) error {
	return fmt.Errorf("%w: asked %s; %s; %s", kind, e.who(), found, advice)
}

// who leaves out all of the address but its host, as gateways take keys in the rest.
func (e *exchange) who() string {
	who := e.settings.String()
	if address, err := url.Parse(e.settings.BaseURL); err == nil && address.Host != "" {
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
	if len(e.settings.APIKey) < shortestKey {
		return text
	}
	return strings.NewReplacer(e.settings.APIKey, "[key]", url.QueryEscape(e.settings.APIKey), "[key]").Replace(text)
}
