package rest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

// Problem is the body of every error.
type Problem struct {
	Message string `json:"error" doc:"What went wrong, and what to do"`
	Code    string `json:"code" enum:"bad_request,unauthorized,forbidden,not_found,method_not_allowed,conflict,too_large,queue_full,internal,unavailable"`
	Field   string `json:"field,omitempty" doc:"The member of the request that is at fault, if that is known: such as url, name or vars.NAME"`

	status int
}

var codes = map[int]string{
	http.StatusUnauthorized: "unauthorized", http.StatusForbidden: "forbidden", http.StatusNotFound: "not_found",
	http.StatusMethodNotAllowed: "method_not_allowed", http.StatusConflict: "conflict", http.StatusRequestEntityTooLarge: "too_large",
	http.StatusTooManyRequests: "queue_full", http.StatusInternalServerError: "internal", http.StatusServiceUnavailable: "unavailable",
}

func problem(status int, message string) *Problem {
	return &Problem{Message: message, Code: cmp.Or(codes[status], "bad_request"), status: status}
}

func (p *Problem) Error() string { return p.Message }

// GetStatus makes a Problem a huma.StatusError.
func (p *Problem) GetStatus() int { return p.status }

// GetHeaders makes a Problem a huma.HeadersError.
func (p *Problem) GetHeaders() http.Header {
	switch p.status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {"10"}}
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	}
	return http.Header{}
}

func (p *Problem) write(w http.ResponseWriter) {
	for name, values := range p.GetHeaders() {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(p.status)
	_ = json.NewEncoder(w).Encode(p) // the client may have left
}

func tooLarge() *Problem {
	return problem(http.StatusRequestEntityTooLarge, fmt.Sprintf("the request's body is too large; send at most %d bytes", MaxBodyBytes))
}

// This variable is the only way to give huma's own errors another shape.
func init() { huma.NewError = invalid }

// invalid words what huma found wrong with a request. It leaves out the values, which may be passwords.
func invalid(status int, message string, causes ...error) huma.StatusError {
	if status == http.StatusRequestEntityTooLarge {
		return tooLarge()
	}
	const mostFaults = 5
	var faults []string
	for _, cause := range causes[:min(len(causes), mostFaults)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			faults = append(faults, strings.TrimPrefix(strings.TrimPrefix(detail.Location, "body.")+": "+detail.Message, ": "))
		}
	}
	if status == http.StatusUnprocessableEntity {
		status = http.StatusBadRequest
	}
	if status < http.StatusInternalServerError {
		message = "could not read the request: " + cmp.Or(strings.Join(faults, "; "), message) + "; /openapi.json says what it takes"
	}
	return problem(status, message)
}

func (s *server) explain(ctx context.Context, err error) *Problem {
	if known, ok := errors.AsType[*Problem](err); ok {
		return known
	}
	status := http.StatusInternalServerError
	switch {
	case errors.Is(err, queue.ErrNotFound), errors.Is(err, store.ErrNoSuchFile), errors.Is(err, store.ErrNoSuchFlow):
		status = http.StatusNotFound
	case errors.Is(err, queue.ErrConflict):
		status = http.StatusConflict
	case errors.Is(err, queue.ErrFull):
		status = http.StatusTooManyRequests
	case errors.Is(err, store.ErrUnavailable):
		status = http.StatusServiceUnavailable
	case errors.Is(err, engine.ErrUsage):
		status = http.StatusBadRequest
	case ctx.Err() != nil:
		return problem(http.StatusServiceUnavailable, "errand stopped before it could answer; ask again when it is back")
	default:
		s.Log.Error(err.Error())
	}
	p := problem(status, adviceFor(err))
	if fault, ok := errors.AsType[engine.FieldError](err); ok {
		p.Field = fault.Field
	}
	return p
}
