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
		counted.Input = estimate(call.System)
		if call.Format <= llm.FormatSchema {
			counted.Input += estimate(string(call.Schema))
		}
		for _, part := range call.Parts {
			counted.Input += estimate(part.Text)
			if part.Picture != nil {
				counted.Input += tokensPerPicture
			}
		}
	}
	if counted.Output == 0 {
		counted.Output = estimate(said(response))
	}
	return counted
}

func estimate(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }
