package client

import (
	"github.com/errand/errand/internal/llm"
)

// Rules of thumb. Providers charge about this much for a screenshot of the default viewport.
const bytesPerToken, tokensPerPicture = 4, 1100

// usage is the server's count, with estimates where it gave none.
func usage(call llm.Call, response llm.Response) llm.Usage {
	counted := response.Usage
	if counted.Input == 0 {
		counted.Input = estimateInput(call)
	}
	if counted.Output == 0 {
		counted.Output = estimate(said(response))
	}
	return counted
}

func estimateInput(call llm.Call) int {
	tokens := estimateText(call)
	if call.Format <= llm.FormatSchema {
		tokens += estimate(string(call.Schema))
	}
	for _, part := range call.Parts {
		if part.Picture != nil {
			tokens += tokensPerPicture
		}
	}
	return tokens
}

// estimateText leaves out the schema and the pictures, which servers count in very different ways.
func estimateText(call llm.Call) int {
	tokens := estimate(call.System)
	for _, part := range call.Parts {
		tokens += estimate(part.Text)
	}
	return tokens
}

func estimate(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }
