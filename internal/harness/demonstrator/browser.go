// Package demonstrator plays someone who works in a browser, with real input from a CDP client that shares nothing with errand's.
package demonstrator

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
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// Browser is a Chromium with a debugging port, as a person might start their own.
type Browser struct {
	// URL is what ERRAND_CDP_URL takes.
	URL string

	process *exec.Cmd
	socket  *websocket.Conn

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan reply
}

type reply struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }
}

// object is the parameters of a command.
type object = map[string]any

// Start starts a browser that keeps its profile in a folder.
func Start(ctx context.Context, path, folder string) (*Browser, error) {
	b := &Browser{waiting: map[int]chan reply{}}
	b.process = exec.CommandContext(ctx, path, "--headless", "--no-sandbox", "--remote-debugging-port=0", "--window-size=1280,800", "--site-per-process",
		"--disable-background-networking", "--disable-component-update", "--no-first-run", "--user-data-dir="+folder, "about:blank")
	said, err := b.process.StderrPipe()
	if err == nil {
		err = b.process.Start()
	}
	if err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(said); b.URL == "" && lines.Scan(); {
		_, b.URL, _ = strings.Cut(lines.Text(), "DevTools listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, said) }()
	if b.socket, _, err = websocket.Dial(ctx, b.URL, nil); err != nil {
		return nil, errors.Join(err, b.process.Process.Kill(), b.process.Wait())
	}
	b.socket.SetReadLimit(-1)
	go b.read()
	return b, nil
}

// Close ends the browser.
func (b *Browser) Close() {
	_ = b.process.Process.Signal(os.Interrupt)
	b.send(context.Background(), "", "Browser.close", nil)
	_, _ = b.process.Wait(), b.socket.CloseNow()
}

func (b *Browser) read() {
	for {
		var r reply
		if wsjson.Read(context.Background(), b.socket, &r) != nil {
			return
		}
		b.mu.Lock()
		if waiting := b.waiting[r.ID]; waiting != nil {
			delete(b.waiting, r.ID)
			waiting <- r
		}
		b.mu.Unlock()
	}
}

func (b *Browser) send(ctx context.Context, session, method string, params object) <-chan reply {
	answer := make(chan reply, 1)
	b.mu.Lock()
	b.lastID++
	message := object{"id": b.lastID, "method": method}
	b.waiting[b.lastID] = answer
	b.mu.Unlock()
	if params != nil {
		message["params"] = params
	}
	if session != "" {
		message["sessionId"] = session
	}
	// A context that ends would close the socket. If the browser has gone, the answer never comes.
	_ = wsjson.Write(context.WithoutCancel(ctx), b.socket, message)
	return answer
}

func call[R any](ctx context.Context, b *Browser, session, method string, params object) (result R, err error) {
	select {
	case r := <-b.send(ctx, session, method, params):
		if r.Error != nil {
			return result, fmt.Errorf("%s: %s", method, r.Error.Message)
		}
		return result, json.Unmarshal(r.Result, &result)
	case <-ctx.Done():
		return result, fmt.Errorf("%s: %w", method, ctx.Err())
	}
}

type target struct{ TargetID, Type, URL string }

// tabs returns those that show a site.
func (b *Browser) tabs(ctx context.Context) (tabs []target) {
	all, _ := call[struct{ TargetInfos []target }](ctx, b, "", "Target.getTargets", nil)
	for _, t := range all.TargetInfos {
		if t.Type == "page" && strings.HasPrefix(t.URL, "http") {
			tabs = append(tabs, t)
		}
	}
	return tabs
}
