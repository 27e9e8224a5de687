package llm

import "errors"

// What can go wrong, for [errors.Is]. The message that wraps each says what was tried and what to do.
var (
	// ErrSettings is a key, a model's name or an address that the provider does not accept.
	ErrSettings = errors.New("the model's settings are wrong")
	// ErrRefused is a request that the model or a content filter declined.
	ErrRefused = errors.New("the model refused")
	// ErrCutOff is a reply that ran out of room, even when given more.
	ErrCutOff = errors.New("the model's reply was cut off")
	// ErrTooLong is a request that does not fit the model's context. A shorter one may.
	ErrTooLong = errors.New("the request is too long for the model")
	// ErrUnreadable is a reply that was still no valid answer, or was aborted again, at the second asking.
	ErrUnreadable = errors.New("the model's reply could not be read")
	// ErrUnavailable is a provider that cannot be reached, or stays overloaded.
	ErrUnavailable = errors.New("the model is unavailable")
)
