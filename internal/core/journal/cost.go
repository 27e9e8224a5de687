package journal

// Call is one question to a model, with any repair that it took.
type Call struct {
	// Purpose is "start", "turn" or "judge".
	Purpose string `json:"purpose"`
	Model   string `json:"model,omitempty"`
	// Requests counts those that the model answered.
	Requests   int    `json:"requests"`
	Tokens     Tokens `json:"tokens"`
	DurationMS int64  `json:"duration_ms"`
}

// Tokens counts what was sent to a model and received from it.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
	// Cached is the part of Input that the provider had cached.
	Cached int `json:"cached,omitempty"`
}

// Phases says where a run's time went, in milliseconds.
type Phases struct {
	// Model is waiting for the model.
	Model int64 `json:"model"`
	// Seeing is opening the first page, and taking snapshots and screenshots between actions.
	Seeing int64 `json:"seeing"`
	// Finding is matching targets and waiting for them.
	Finding int64 `json:"finding"`
	// Acting is giving input, and waiting until its outcome can be checked.
	Acting int64 `json:"acting"`
}

func (r *Result) spend(call *Call) {
	r.ModelCalls += call.Requests
	r.Tokens.Input += call.Tokens.Input
	r.Tokens.Output += call.Tokens.Output
	r.Tokens.Cached += call.Tokens.Cached
	r.TimeMS.Model += call.DurationMS
}
