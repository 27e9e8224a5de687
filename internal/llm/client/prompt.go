package client

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/llm"
)

const (
	schemaPrompt   = "Answer with one JSON object and nothing else. It must fit this JSON Schema:\n"
	pictureLeftOut = "[A picture was left out here, because it cannot be shown to you. Go by the text.]"
	longestEcho    = 2000
)

// call words the request in the dialect.
func (e *exchange) call() llm.Call {
	call := llm.Call{
		Model: e.settings.Name, Name: cmp.Or(e.request.Name, "answer"), System: e.request.System, Schema: e.request.Schema,
		Format: e.dialect.format(e.formats), MaxTokens: e.dialect.maxTokens(), LegacyMaxTokens: e.dialect.has(legacyMaxTokens),
		CacheMarks: !e.dialect.has(noCacheMarks) && e.client.adapter.TakesCacheMarks(e.settings.Name),
	}
	// A server that has fallen short once may hold the model to a response schema without showing it.
	if call.Format != e.formats[0] || call.Format >= llm.FormatObject {
		call.System = strings.TrimSpace(call.System + "\n\n" + schemaPrompt + string(call.Schema))
	}
	if e.dialect.has(noSystem) && call.System != "" {
		call.Parts, call.System = []llm.Part{{Text: call.System}}, ""
	}
	for _, part := range e.request.Parts {
		call.Parts = appendPart(call.Parts, part, e.dialect.has(noPictures|badPicture))
	}
	if e.repair != "" {
		call.Parts = append(call.Parts, llm.Part{Text: e.repair})
	}
	return call
}

// appendPart leaves adapters only parts that are either text or a picture, as providers refuse empty ones.
func appendPart(parts []llm.Part, part llm.Part, textOnly bool) []llm.Part {
	if strings.TrimSpace(part.Text) != "" {
		parts = append(parts, llm.Part{Text: part.Text})
	}
	switch {
	case len(part.Picture) > 0 && textOnly:
		parts = append(parts, llm.Part{Text: pictureLeftOut})
	case len(part.Picture) > 0:
		parts = append(parts, llm.Part{Picture: part.Picture})
	}
	if part.Stable && len(parts) > 0 {
		parts[len(parts)-1].Stable = true
	}
	return parts
}

// repairPrompt goes at the end of the same message: every server accepts that, and the cached prefix stays.
func repairPrompt(problem error, response llm.Response) string {
	return fmt.Sprintf("You have answered this once, with:\n%s\n\nThat answer cannot be used: %v\nGive the whole answer again, corrected.",
		cmp.Or(shorten(said(response), longestEcho), "(nothing)"), problem)
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
