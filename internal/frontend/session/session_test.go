package session

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// fixture is a client whose sessions are goroutines. A lock is held by an open file, so they exclude each other as processes do.
type fixture struct {
	Client
	t *testing.T
	// launches has the flags of each start, and ended is told of each end.
	launches [][]string
	ended    chan struct{}
	warnings []string
	// prepare may change a server before it serves.
	prepare func(*Server)
	// entered and left are told as the tool "hang" begins and ends.
	entered, left chan struct{}
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, ended: make(chan struct{}, 8), prepare: func(*Server) {}, entered: make(chan struct{}, 1), left: make(chan struct{}, 1)}
	f.Client = Client{Session: Find(t.TempDir(), t.TempDir(), DefaultName), Launch: f.launch, Warn: func(w string) { f.warnings = append(f.warnings, w) }}
	t.Cleanup(func() { _, _ = f.Close(context.Background()) })
	return f
}

func (f *fixture) launch(flags []string) error {
	server, err := f.Listen(flags)
	if err != nil {
		return err
	}
	f.launches = append(f.launches, flags)
	f.prepare(server)
	go func() {
		server.Serve(context.Background(), time.Hour, f.handle)
		server.Close()
		f.ended <- struct{}{}
	}()
	return nil
}

func (f *fixture) handle(ctx context.Context, tool string, arguments json.RawMessage) (Reply, error) {
	if tool == "hang" {
		f.entered <- struct{}{}
		<-ctx.Done()
		f.left <- struct{}{}
	}
	return Reply{Text: string(arguments), Failed: tool == "fail"}, ctx.Err()
}

func (f *fixture) call(tool string) (scratch string) {
	f.t.Helper()
	reply, scratch, err := f.Call(f.t.Context(), tool, json.RawMessage(`{"a":1}`))
	if err != nil || reply.Text != `{"a":1}` {
		f.t.Errorf("got %+v, %v", reply, err)
	}
	return scratch
}

func (f *fixture) wantNothingLeft(scratch string) {
	f.t.Helper()
	if files, _ := os.ReadDir(folderIn(f.home)); len(files) > 0 || exists(scratch) {
		f.t.Errorf("left behind: %v; the socket's folder: %t", files, exists(scratch))
	}
}

func (f *fixture) wantConflict(err error, words string) {
	f.t.Helper()
	if _, is := errors.AsType[*ConflictError](err); !is || !strings.Contains(err.Error(), words) {
		f.t.Errorf("got %v; want a conflict over %q", err, words)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFirstCommandsAtOnceStartOneSession(t *testing.T) {
	f := newFixture(t)
	var commands sync.WaitGroup
	var launches atomic.Int32
	f.prepare = func(*Server) { launches.Add(1) }
	for range 8 {
		commands.Go(func() { f.call("echo") })
	}
	commands.Wait()
	scratch := f.call("echo")
	if list, _ := List(f.home); len(list) != 1 || list[0].State != Running {
		t.Errorf("got the sessions %+v", list)
	}
	if info, err := os.Stat(scratch); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder is %v (%v)", info, err)
	}
	if running, err := f.Close(t.Context()); !running || err != nil || launches.Load() != 1 {
		t.Errorf("got %t, %v, after %d starts", running, err, launches.Load())
	}
	f.wantNothingLeft(scratch)
}

func TestOnlyAFailedFirstCallEndsTheSession(t *testing.T) {
	f := newFixture(t)
	scratch := f.call("fail")
	<-f.ended
	f.wantNothingLeft(scratch)
	if f.call("echo") != f.call("fail") || f.call("echo") == scratch || len(f.launches) != 2 {
		t.Errorf("there were %d sessions", len(f.launches))
	}
}

func TestAnIdleSessionEndsAndKeepsItsFlags(t *testing.T) {
	f, flags := newFixture(t), []string{"--allow=localhost"}
	server, err := f.Listen(flags)
	check(t, err)
	server.Serve(t.Context(), time.Millisecond, f.handle)
	server.Close()
	if list, _ := List(f.home); len(list) != 1 || list[0].State != Ended || exists(server.record.Scratch) {
		t.Errorf("got the sessions %+v", list)
	}
	_, err = f.Listen(nil)
	f.wantConflict(err, "--allow=localhost")

	scratch := f.call("echo")
	if !slices.Equal(f.launches[0], flags) || f.warnings != nil {
		t.Errorf("it started again with %q, and warned %q", f.launches[0], f.warnings)
	}
	check(t, f.Start(t.Context(), flags))
	f.wantConflict(f.Start(t.Context(), []string{"--headed=true"}), "other flags")
	_, err = f.Close(t.Context())
	check(t, err)
	f.wantNothingLeft(scratch)
}

func TestACrashIsNoticedAndClearedAway(t *testing.T) {
	f := newFixture(t)
	server, err := f.Listen(nil)
	check(t, err)
	check(t, os.WriteFile(f.file(logFile), []byte("a warning\npanic: out of luck\n\ngoroutine 1"), 0o600))
	check(t, server.listener.Close())
	server.alive.Release()
	if list, _ := List(f.home); len(list) != 1 || list[0].State != Crashed {
		t.Errorf("got the sessions %+v", list)
	}
	if f.call("echo"); len(f.warnings) != 1 || !strings.HasSuffix(f.warnings[0], "panic: out of luck") || exists(server.record.Scratch) {
		t.Errorf("got the warnings %q", f.warnings)
	}
}

func TestASessionOfAnotherBuildCanOnlyBeClosed(t *testing.T) {
	f := newFixture(t)
	f.prepare = func(s *Server) { s.greeting.Binary = "older" }
	_, _, err := f.Call(t.Context(), "echo", nil)
	f.wantConflict(err, "another build")
	if running, err := f.Close(t.Context()); !running || err != nil {
		t.Errorf("got %t, %v", running, err)
	}
}

func TestASettingThatTheSessionLacksIsNotIgnored(t *testing.T) {
	f := newFixture(t)
	t.Setenv("ERRAND_SECRET_SHOP", "first-value")
	f.call("echo")
	if stored, _ := os.ReadFile(f.file(recordFile)); strings.Contains(string(stored), "SHOP") || strings.Contains(string(stored), "first-value") {
		t.Errorf("the record is %s", stored)
	}
	t.Setenv("ERRAND_SECRET_SHOP", "")
	f.call("echo")
	t.Setenv("ERRAND_SECRET_SHOP", "second-value")
	_, _, err := f.Call(t.Context(), "echo", nil)
	f.wantConflict(err, "ERRAND_SECRET_SHOP")
}

func TestACallEndsWithItsCommandOrItsSession(t *testing.T) {
	f := newFixture(t)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	for _, end := range []func(){leave, func() { _, _ = f.Close(t.Context()) }} {
		var ending sync.WaitGroup
		ending.Go(func() {
			<-f.entered
			end()
		})
		if _, _, err := f.Call(ctx, "hang", nil); !errors.Is(err, ErrNoReply) {
			t.Errorf("got %v", err)
		}
		<-f.left
		ending.Wait()
		ctx = t.Context()
	}
	if len(f.launches) != 1 {
		t.Errorf("there were %d sessions", len(f.launches))
	}
}

func TestASessionIsFoundFromBelowOnlyWithinItsRepository(t *testing.T) {
	home, top := t.TempDir(), t.TempDir()
	for _, folder := range []string{"shop/.git", "shop/web", "shop/vendored/.git", "notes"} {
		check(t, os.MkdirAll(filepath.Join(top, folder), 0o700))
	}
	for _, folder := range []string{".", "shop"} {
		check(t, record{Session: Session{DefaultName, filepath.Join(top, folder), home}}.save())
	}
	for _, c := range []struct{ from, name, want string }{
		{"shop/web", DefaultName, "shop"}, {"shop/web", "other", "shop/web"}, {"shop/vendored", DefaultName, "shop/vendored"}, {"notes", DefaultName, "notes"},
	} {
		if got := Find(home, filepath.Join(top, c.from), c.name); got.Folder != filepath.Join(top, c.want) {
			t.Errorf("%+v: got %s", c, got.Folder)
		}
	}
}
