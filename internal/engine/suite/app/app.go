// Package app starts the application under test, and sees to it that it stops again.
package app

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"
)

// Options say how to run an app.
type Options struct {
	// Start and Stop are lines for the shell, which runs them in Folder. Stop is for an app that Start leaves running elsewhere, as in a container.
	Start, Stop, Folder string
	// URL answers once the app is ready, which may take up to Timeout.
	URL     string
	Timeout time.Duration
}

// App is an app that has been started.
type App struct {
	options Options
	process *process
}

const (
	probeEvery = 100 * time.Millisecond
	// An app has this long to end by itself, and a stop command to do its work.
	grace, stopTimeout = 5 * time.Second, time.Minute
)

// Start runs the command and waits until the app answers. After an error nothing is left running.
func Start(ctx context.Context, options Options) (*App, error) {
	p, err := run(options.Start, options.Folder)
	if err != nil {
		return nil, fmt.Errorf("could not start the app: %w", err)
	}
	a := &App{options, p}
	if err := a.await(ctx); err != nil {
		stopErr := a.Stop()
		return nil, errors.Join(p.explain(err), stopErr)
	}
	return a, nil
}

func (a *App) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, a.options.Timeout,
		fmt.Errorf("the app did not answer at its url within %s; check the url, or raise start_timeout", a.options.Timeout))
	defer cancel()
	exited := a.process.exited
	for !Answers(ctx, a.options.URL) {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case err := <-exited:
			if err != nil {
				return fmt.Errorf("the start command ended (%w) before the app answered; run it yourself to see why", err)
			}
			exited = nil // it has left the app running in the background
		case <-time.After(probeEvery):
		}
	}
	return nil
}

// Stop runs any stop command, and ends all that the start command has left running.
func (a *App) Stop() error {
	defer a.process.end()
	if a.options.Stop == "" {
		return nil
	}
	p, err := run(a.options.Stop, a.options.Folder)
	if err != nil {
		return fmt.Errorf("could not run the stop command: %w", err)
	}
	select {
	case err = <-p.exited:
	case <-time.After(stopTimeout):
		err = fmt.Errorf("it took longer than %s", stopTimeout)
	}
	if p.end(); err != nil {
		return p.explain(fmt.Errorf("the stop command failed (%w); stop the app yourself", err))
	}
	return nil
}

// Answers reports whether a server is ready at an address. A gateway whose app is not up yet is not.
func Answers(ctx context.Context, address string) bool {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return false
	}
	reply, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		// Whether to trust it is the browser's business.
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
		return untrusted
	}
	_ = reply.Body.Close()
	return reply.StatusCode < http.StatusBadGateway
}

// process is a shell's line, with all that it has started.
type process struct {
	group group
	// exited tells how the shell ended, and silent is closed once nothing holds its output open.
	exited chan error
	silent chan struct{}
	output tail
}

func run(line, folder string) (*process, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = writer.Close() }()
	p := &process{exited: make(chan error, 1), silent: make(chan struct{})}
	go func() {
		_, _ = io.Copy(&p.output, reader)
		_ = reader.Close()
		close(p.silent)
	}()
	if p.group, err = startGroup(line, folder, writer); err != nil {
		return nil, err
	}
	go func() { p.exited <- p.group.shell.Wait() }()
	return p, nil
}

func (p *process) end() {
	p.group.terminate()
	select {
	case <-p.silent:
	case <-time.After(grace):
	}
	p.group.kill()
}

func (p *process) explain(err error) error {
	if output := p.output.String(); output != "" {
		return fmt.Errorf("%w. Its last output:\n%s", err, output)
	}
	return err
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(more []byte) (int, error) {
	const room = 2000
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, more...)
	t.kept = t.kept[max(len(t.kept)-room, 0):]
	return len(more), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
}
