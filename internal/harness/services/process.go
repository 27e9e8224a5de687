package services

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/errand/errand/internal/platform/disk"
)

const waitTimeout = 2 * time.Minute

// launch starts a server in a folder of its own, and waits until it is ready.
func (s *Set) launch(ctx context.Context, name string, server *exec.Cmd, ready func() bool) error {
	server.Dir = filepath.Join(s.Data, name)
	if err := os.MkdirAll(server.Dir, 0o700); err != nil {
		return err
	}
	log, err := os.OpenFile(server.Dir+".log", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	server.Stdout, server.Stderr = log, log
	if err := detach(server, log); err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return fmt.Errorf("could not start %s: %w", name, err)
	}
	if err := os.WriteFile(server.Dir+".pid", []byte(strconv.Itoa(server.Process.Pid)), 0o600); err != nil {
		return err
	}
	ctx, ended := context.WithCancel(ctx)
	go func() { _ = server.Wait(); ended() }()
	if !Await(ctx, ready) {
		output, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%s did not start; it said:\n%s", name, output[max(0, len(output)-2000):])
	}
	return nil
}

// process returns a server's, or nil. It holds a lock on its log, so a process that has got its id since is not mistaken for it.
func (s *Set) process(name string) *os.Process {
	text, _ := os.ReadFile(filepath.Join(s.Data, name+".pid"))
	id, err := strconv.Atoi(string(text))
	if err != nil || !disk.Held(filepath.Join(s.Data, name+".log")) {
		return nil
	}
	process, _ := os.FindProcess(id)
	return process
}

func (s *Set) stop(name string, signal os.Signal) error {
	if process := s.process(name); process != nil {
		_ = process.Signal(signal) // it may just have ended
		if !Await(context.Background(), func() bool { return s.process(name) == nil }) {
			return fmt.Errorf("%s did not stop; kill process %d", name, process.Pid)
		}
	}
	return nil
}

// Await reports whether done came true before the context ended or the time ran out.
func Await(ctx context.Context, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, waitTimeout)
	defer cancel()
	for !done() {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(100 * time.Millisecond):
		}
	}
	return true
}
