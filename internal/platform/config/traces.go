package config

import (
	"errors"
	"net/url"
	"strings"
)

// Traces say where OpenTelemetry spans are sent, by OTLP over HTTP.
type Traces struct {
	// Endpoint is the collector's full address, as in http://127.0.0.1:4318/v1/traces. Without it nothing is sent.
	Endpoint string
	// Headers go with each export, written as name=value,name=value with percent-encoded values. They are never printed.
	Headers string `json:"-"`
	// JSON sends spans as JSON instead of Protocol Buffers.
	JSON bool
	// Service is the name that the spans appear under. Default: "errand".
	Service string
}

// String names the collector's host and nothing more, as the rest can hold a key.
func (t Traces) String() string {
	if address, err := url.Parse(t.Endpoint); err == nil && address.Host != "" {
		return address.Host
	}
	return "none"
}

// GoString keeps the headers out of %#v.
func (t Traces) GoString() string { return t.String() }

// HeadersOf returns the headers by name.
func HeadersOf(t Traces) (map[string]string, error) {
	headers := map[string]string{}
	for pair := range strings.SplitSeq(t.Headers, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		name, encoded, found := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		value, err := url.PathUnescape(strings.TrimSpace(encoded))
		if !found || err != nil || name == "" || strings.ContainsAny(name, " :") {
			return nil, errors.New("write the headers as name=value,name=value, with % as %25")
		}
		headers[name] = value
	}
	return headers, nil
}

var traceVariables = [][]variable{
	{
		{name: "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", apply: collector(""), private: true},
		{name: "OTEL_EXPORTER_OTLP_ENDPOINT", apply: collector("v1/traces"), private: true},
	},
	{
		{name: "OTEL_EXPORTER_OTLP_TRACES_HEADERS", apply: applyHeaders, private: true},
		{name: "OTEL_EXPORTER_OTLP_HEADERS", apply: applyHeaders, private: true},
	},
	{
		{name: "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", apply: applyProtocol},
		{name: "OTEL_EXPORTER_OTLP_PROTOCOL", apply: applyProtocol},
	},
	{{name: "OTEL_SERVICE_NAME", apply: verbatim(func(s *Settings) *string { return &s.Traces.Service })}},
}

var traceSwitch = [][]variable{{{name: "OTEL_SDK_DISABLED", apply: boolean(func(s *Settings, disabled bool) {
	if disabled {
		s.Traces = Traces{}
	}
})}}}

// takeTraces minds a bad value only if spans are to be sent.
func (s *Settings) takeTraces(sources []source) error {
	endpoint, others := traceVariables[:1], traceVariables[1:]
	err := s.take(endpoint, sources)
	if err != nil && s.Traces.Endpoint == "" {
		return err // its line could not be read
	}
	err = errors.Join(err, s.take(others, sources), s.take(traceSwitch, sources))
	if s.Traces.Endpoint == "" {
		s.Traces = Traces{}
		return nil
	}
	return err
}

func collector(path string) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		s.Traces.Endpoint = value
		address, err := url.Parse(value)
		if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
			return errors.New("give the collector's address, as in http://127.0.0.1:4318")
		}
		if path != "" {
			s.Traces.Endpoint = address.JoinPath(path).String()
		}
		return nil
	}
}

func applyHeaders(s *Settings, value string) error {
	s.Traces.Headers = value
	_, err := HeadersOf(s.Traces)
	return err
}

func applyProtocol(s *Settings, value string) error {
	protocol := strings.ToLower(value)
	if s.Traces.JSON = protocol == "http/json"; !s.Traces.JSON && protocol != "http/protobuf" {
		return errors.New("use http/protobuf or http/json with the collector's HTTP port, usually 4318, or set OTEL_SDK_DISABLED=true")
	}
	return nil
}
