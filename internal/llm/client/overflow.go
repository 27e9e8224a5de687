package client

import (
	"fmt"

	"github.com/errand/errand/internal/llm"
)

// overflow says how a server's counts show that its context was too small, or returns "". Ollama drops the start of such a
// request, where the instructions and the task are, and answers as if all were well.
//
// A low count alone proves nothing, as some servers leave out what they had cached, or count badly.
func overflow(call llm.Call, response llm.Response) string {
	read, written, sent := response.Usage.Input, response.Usage.Output, estimateInput(call)
	switch {
	case read == sent:
		return "" // the server gave no count
	case atContextSize(read) && (read < sent || response.Truncates), response.Truncates && read < estimateText(call)*2/3:
		return fmt.Sprintf("the server read only %d tokens of the request, and dropped the rest", read)
	case response.Ending == llm.CutOff && atContextSize(read+written) && written < call.MaxTokens:
		return fmt.Sprintf("the server's context of %d tokens filled up during the reply", read+written)
	}
	return ""
}

// atContextSize reports a count that is what a usual context would leave. Ollama cuts a request to the size of its
// context or one token less, and later versions cut it to half that size and two or three tokens.
func atContextSize(tokens int) bool {
	const smallest, step, below, above = 2048, 1024, 1, 3
	return tokens >= smallest-below && (tokens+below)%step <= below+above
}
