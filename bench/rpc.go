//go:build linux

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// object is JSON on its way out.
type object = map[string]any

// server is a process that speaks JSON-RPC on its standard input and output, one call at a time.
type server struct {
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
	log   string
	calls int
}

func startServer(w workplace, program string, args ...string) (*server, error) {
	s := &server{cmd: w.command(context.Background(), program, args...), log: w.path("stderr.log")}
	log, err := os.Create(s.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	s.cmd.Stderr = log
	if s.in, err = s.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := s.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	s.out = bufio.NewReaderSize(out, 1<<20)
	return s, s.cmd.Start()
}

func (s *server) pid() int { return s.cmd.Process.Pid }

func (s *server) close() {
	stopFamily(s.pid(), func() { _ = s.in.Close() })
	_ = s.cmd.Wait()
}

func (s *server) send(message object) error {
	message["jsonrpc"] = "2.0"
	return json.NewEncoder(s.in).Encode(message)
}

// call kills the server if the context ends first.
func call[Result any](ctx context.Context, s *server, method string, params object) (none Result, err error) {
	defer context.AfterFunc(ctx, func() { kill(family(s.pid(), nil)) })()
	s.calls++
	err = s.send(object{"id": s.calls, "method": method, "params": params})
	for err == nil {
		var line []byte
		var reply struct {
			ID     int
			Method string
			Result Result
			Error  *struct{ Message string }
		}
		if line, err = s.out.ReadBytes('\n'); err == nil {
			err = json.Unmarshal(line, &reply)
		}
		switch {
		case err != nil || reply.ID != s.calls || reply.Method != "":
		case reply.Error != nil:
			return none, errors.New(reply.Error.Message)
		default:
			return reply.Result, nil
		}
	}
	if ctx.Err() != nil {
		return none, context.Cause(ctx)
	}
	log, _ := os.ReadFile(s.log)
	return none, fmt.Errorf("%s got no reply: %w: %s", method, err, tail(string(log)))
}

// startMCP starts a server of the Model Context Protocol. One small client serves for all, so it costs each the same.
func startMCP(ctx context.Context, w workplace, program string, args ...string) (*server, error) {
	s, err := startServer(w, program, args...)
	if err != nil {
		return nil, err
	}
	hello := object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"}}
	if _, err = call[struct{}](ctx, s, "initialize", hello); err == nil {
		err = s.send(object{"method": "notifications/initialized"})
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// use calls an MCP tool, and returns its text.
func (s *server) use(ctx context.Context, tool string, arguments object) (string, error) {
	result, err := call[struct {
		Content []struct{ Text string }
		IsError bool
	}](ctx, s, "tools/call", object{"name": tool, "arguments": arguments})
	var text strings.Builder
	for _, part := range result.Content {
		text.WriteString(part.Text)
	}
	if result.IsError {
		return "", fmt.Errorf("%s: %.800s", tool, text.String())
	}
	return text.String(), err
}
