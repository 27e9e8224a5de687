package client

import (
	"slices"

	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// dialect is the set of ways in which a server must be asked differently. It only grows, so falling back ends.
type dialect uint

const (
	noTool dialect = 1 << iota
	noSchema
	noObject
	noPictures
	noSystem
	noCacheMarks
	legacyMaxTokens
	noMaxTokens
	moreTokens
	// badPicture is about one request, and is not remembered.
	badPicture
)

// Limits on a reply. A model's thinking counts towards it.
const usualMaxTokens, largeMaxTokens = 4096, 16384

var withoutFormat = map[llm.Format]dialect{llm.FormatTool: noTool, llm.FormatSchema: noSchema, llm.FormatObject: noObject}

func (d dialect) has(some dialect) bool { return d&some != 0 }

func (d dialect) format(formats []llm.Format) llm.Format {
	for _, format := range formats {
		if !d.has(withoutFormat[format]) {
			return format
		}
	}
	return llm.FormatPrompt
}

func (d dialect) maxTokens() int {
	switch {
	case d.has(noMaxTokens):
		return 0
	case d.has(moreTokens):
		return largeMaxTokens
	}
	return usualMaxTokens
}

// fallback is one thing to do without.
type fallback struct {
	cause   llm.Cause
	dialect dialect
	// applies is false if the call did not use the thing.
	applies bool
	note    string
}

// fallBack gives up what the server objected to. If it did not say what, or named something that the
// call did not use, things are given up in the order in which they would be missed the least.
func (e *exchange) fallBack(call llm.Call, cause llm.Cause) (note string, ok bool) {
	if cause < llm.BadPicture {
		return "", false
	}
	pictures := slices.ContainsFunc(call.Parts, func(part llm.Part) bool { return part.Picture != nil })
	nextFormat := e.dialect | withoutFormat[call.Format]
	const limitNote = "the server refused the limit on the reply's length; leaving it to the server"
	fallbacks := slices.DeleteFunc([]fallback{
		{llm.NoCacheMarks, noCacheMarks, call.CacheMarks, "the server refused the marks for its cache; sending none"},
		{llm.NoFormat, nextFormat, call.Format != llm.FormatPrompt,
			"the server refused " + call.Format.String() + "; asking by " + nextFormat.format(e.formats).String()},
		{llm.NoMaxTokensField, legacyMaxTokens, call.MaxTokens > 0 && !call.LegacyMaxTokens && e.speaksChatCompletions(),
			"the server refused max_completion_tokens; sending max_tokens"},
		{llm.MaxTokensTooHigh, noMaxTokens, call.MaxTokens > 0, limitNote},
		{llm.NoMaxTokensField, noMaxTokens, call.MaxTokens > 0, limitNote},
		{llm.NoSystem, noSystem, call.System != "", "the server refused a system prompt; putting it in the message"},
		{llm.NoPictures, noPictures, pictures, "the server refused pictures; sending text only"},
		{llm.BadPicture, badPicture, pictures, "the server could not use a picture; sending this request as text only"},
	}, func(c fallback) bool { return !c.applies })
	named := slices.IndexFunc(fallbacks, func(c fallback) bool { return c.cause == cause })
	if len(fallbacks) == 0 || named < 0 && cause == llm.MaxTokensTooHigh {
		return "", false
	}
	chosen := fallbacks[max(named, 0)]
	e.dialect |= chosen.dialect
	return chosen.note, true
}

func (e *exchange) speaksChatCompletions() bool {
	return e.settings.Provider == config.OpenAI || e.settings.Provider == config.Azure
}
