package llm

import "testing"

func TestCause(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		want   Cause
	}{
		{500, `{"error":{"message":"The server had an error while processing your image."}}`, Busy},
		{502, `<html><head><style>.image{}</style></head>Bad gateway</html>`, Busy},
		{503, `{"error":{"message":"Loading model"}}`, Busy},
		{429, `{"error":{"message":"Too many tokens, please wait."}}`, Busy},
		{429, `{"error":{"message":"Limit reached.","details":{"error_code":"enforced_spend_limit_reached"}}}`, QuotaSpent},
		{402, `{"error":{"message":"Insufficient credits"}}`, QuotaSpent},
		{429, `{"error":{"message":"Request too large for gpt-4o on tokens per min: Limit 3000, Requested 5000."}}`, TooLong},
		{413, ``, TooLong},
		{400, `{"error":{"message":"request (5100 tokens) exceeds the available context size (1024 tokens)"}}`, TooLong},
		{400, `{"message":"This model's maximum context length is 8192 tokens (5000 in the messages, 4096 in the completion)."}`, MaxTokensTooHigh},
		{404, `{"error":"model 'llava' not found"}`, NotFound},
		{403, `{"error":{"code":"model_not_found","message":"The project has no access."}}`, NotFound},
		{404, `{"error":{"message":"No endpoints found that support image input"}}`, NoPictures},
		{500, `{"error":{"message":"image input is not supported - hint: you may need to provide the mmproj"}}`, NoPictures},
		{500, `{"error":{"message":"this model is missing data required for image input"}}`, NoPictures},
		{400, `{"error":{"message":"messages[1].content must be a string"}}`, NoPictures},
		{400, `{"error":{"message":"You uploaded an unsupported image."}}`, BadPicture},
		{500, `{"error":{"message":"tools param requires --jinja flag"}}`, NoFormat},
		{400, `{"error":{"message":"llama3.2-vision:latest does not support tools"}}`, NoFormat},
		{400, `{"error":{"message":"JSON mode is not enabled for models/gemma-3"}}`, NoFormat},
		{400, `{"error":{"message":"Developer instruction is not enabled for models/gemma-3"}}`, NoSystem},
		{422, `{"detail":[{"loc":["body","max_completion_tokens"],"msg":"Extra inputs are not permitted"}]}`, NoMaxTokensField},
		{400, `{"error":{"message":"This key is for no one workspace, so send anthropic-workspace-id."}}`, BadWorkspace},
		{404, `{"error":{"message":"Workspace wrkspc_2 not found."}}`, BadWorkspace},
		{400, `{"error":{"message":"You have reached your specified workspace API usage limits."}}`, QuotaSpent},
		{400, `{"error":{"message":"Ask support.","details":{"error_code":"organization_on_hold"}}}`, Barred},
		{400, `{"error":{"message":"User location is not supported for the API use.","status":"FAILED_PRECONDITION"}}`, Barred},
		{400, `{"error":{"message":"system.0.cache_control: Extra inputs are not permitted"}}`, NoCacheMarks},
		{400, `nope`, Unexplained},
	} {
		if got := (&Failure{Status: c.status, Body: []byte(c.body)}).Cause(); got != c.want {
			t.Errorf("%d %s gave cause %d; wanted %d", c.status, c.body, got, c.want)
		}
	}
}

func TestMessage(t *testing.T) {
	for _, body := range []string{`{"error":{"message":"No."}}`, `{"error":"No."}`, `{"message":"No."}`, `{"detail":"No."}`, `No.`} {
		if got := (&Failure{Body: []byte(body)}).Message(); got != "No." {
			t.Errorf("%s gave %q", body, got)
		}
	}
}
