package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/platform/disk"
)

// Plain is a browser with no automation, on a profile folder that lasts. It is a person's to use.
type Plain struct {
	path, folder string
	noSandbox    bool
	command      *exec.Cmd
	output       tail
	exited       chan struct{}
	failure      error
}

// quitTimeout is how long a browser may take to write its profile out.
const quitTimeout = 30 * time.Second

// OpenPlain shows an address in the browser at the options' path.
func OpenPlain(options Options, folder, address string) (*Plain, error) {
	path := options.Path
	// With the system's password store, reading the cookies afterwards would ask the person for it.
	list := []string{
		"--user-data-dir=" + folder, "--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain",
		"--disable-background-mode", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--hide-crash-restore-bubble",
	}
	list = slices.Concat(list, options.sandboxFlags(), options.routeFlags(), systemFlags(runtime.GOOS, true, os.Getenv))
	if err := seedProfile(runtime.GOOS, folder); err != nil {
		return nil, disk.Explain(err, "make the browser's profile", folder, "ERRAND_HOME")
	}
	p := &Plain{path: path, folder: folder, noSandbox: options.NoSandbox, command: exec.Command(path, append(list, "--", address)...), exited: make(chan struct{})}
	p.command.Stderr, p.command.WaitDelay = &p.output, time.Second
	if err := p.command.Start(); err != nil {
		return nil, fmt.Errorf("starting the browser at %s: %w; check ERRAND_BROWSER, or run errand setup", path, err)
	}
	go func() {
		defer close(p.exited)
		if _ = p.command.Wait(); !p.command.ProcessState.Success() {
			p.failure = fmt.Errorf("the browser ended with %s (it said %q); close any other that has %s open, or run errand doctor",
				p.command.ProcessState, p.output.String(), folder)
		}
	}()
	return p, nil
}

// Closed is closed once the browser has quit.
func (p *Plain) Closed() <-chan struct{} { return p.exited }

// Quit ends the browser in good order, unless the person has.
func (p *Plain) Quit() error {
	if !isClosed(p.exited) {
		askToQuit(p.command.Process)
	}
	select {
	case <-p.exited:
	case <-time.After(quitTimeout):
		_ = p.command.Process.Kill()
		<-p.exited
	}
	return p.failure
}

// SignIn reads the profile of a browser that has quit: all its cookies, and what these origins have stored.
// That takes a headless browser on the same folder, which shows no page of any site.
func (p *Plain) SignIn(ctx context.Context, origins []string) (state storagestate.State, lacks []string, err error) {
	// Only a browser that restores the last session keeps the cookies that end with one.
	process, transport, err := launchIn("", p.path, append(flags(p.folder, Options{NoSandbox: p.noSandbox}), "--restore-last-session"))
	if err != nil {
		return state, nil, err
	}
	b := &Browser{process: process, root: newConn(transport).session("")}
	defer func() {
		_ = send(context.WithoutCancel(ctx), b.root, cdpbrowser.Close, cdp.Empty{})
		select {
		case <-process.exited:
		case <-time.After(quitTimeout):
		}
		_ = b.Close()
	}()
	w := &Window{browser: b, closed: make(chan struct{}), changed: make(chan struct{})}
	b.windows = []*Window{w}
	b.listen()
	_ = w.restoreSignIn(ctx).wait()
	if err = context.Cause(ctx); err == nil {
		err = w.readCookies(allowing(ctx, quitTimeout))
	}
	if err == nil {
		err = w.readOrigins(ctx, origins)
	}
	if err != nil {
		return state, nil, fmt.Errorf("could not read the browser's profile in %s: %w", p.folder, err)
	}
	w.NoteSignIn()
	state, lacks = w.latestSignIn()
	return state, lacks, nil
}
