package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/rogpeppe/go-internal/robustio"
)

const profilePrefix = "errand-profile-"

// process is a browser that errand started. It speaks over a pipe, and so exits when errand does.
type process struct {
	command *exec.Cmd
	profile string
	output  tail
	exited  chan struct{}
}

func launch(options Options) (*process, chromedp.Transport, error) {
	go sweepProfiles()
	profile, err := os.MkdirTemp("", fmt.Sprintf("%s%d-", profilePrefix, os.Getpid()))
	if err == nil {
		err = seedProfile(runtime.GOOS, profile)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("making the browser's profile folder: %w; free some space or set TMPDIR", err)
	}
	list := flags(profile, options)
	if !options.Headed {
		// Each window has a context of its own, so the default one need not be set up on disk.
		list = append(list, "--incognito")
	}
	return launchIn(profile, options.Path, list)
}

// launchIn starts a browser, whose end also removes the folder throwaway, if one is named.
func launchIn(throwaway, path string, flags []string) (*process, chromedp.Transport, error) {
	p := &process{profile: throwaway, exited: make(chan struct{})}
	p.command = exec.Command(path, flags...)
	p.command.Stderr = &p.output
	p.command.WaitDelay = 200 * time.Millisecond

	theirInput, commands, inputErr := os.Pipe()
	replies, theirOutput, outputErr := os.Pipe()
	err := errors.Join(inputErr, outputErr)
	if err == nil {
		connect(p.command, theirInput, theirOutput)
		err = p.command.Start()
	}
	_, _ = theirInput.Close(), theirOutput.Close()
	if err != nil {
		_, _, _ = commands.Close(), replies.Close(), os.RemoveAll(throwaway)
		return nil, nil, fmt.Errorf("starting the browser at %s: %w; check ERRAND_BROWSER, or run errand setup", path, err)
	}
	go func() {
		_ = p.command.Wait() // how it ended shows in the commands that fail
		close(p.exited)
	}()
	return p, chromedp.NewPipeConn(replies, commands), nil
}

func flags(profile string, options Options) []string {
	list := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window",
		"--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-extensions", "--disable-breakpad", "--disable-dev-shm-usage", "--disable-smooth-scrolling",
		// A page behind another must keep its pace, or its autosave would come late.
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-backgrounding-occluded-windows",
		// With the last, every timer after a key would wait for the next frame.
		"--disable-features=BackForwardCache,Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,PaintHolding,DeferRendererTasksAfterInput",
		// The headless shell would keep cross-site frames in one process, unlike any user's browser.
		"--site-per-process",
	}
	if !options.Headed {
		list = append(list, "--headless", "--disable-gpu", "--hide-scrollbars", "--mute-audio",
			"--enable-features="+speedFeatures(runtime.GOOS),
			// Without a mouse of its own, the browser would tell style sheets that nothing can hover.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")
	}
	if trust := options.Route.Trust; trust != nil {
		list = append(list, "--ignore-certificate-errors-spki-list="+trust.KeyHash)
	}
	return slices.Concat(list, options.sandboxFlags(), systemFlags(runtime.GOOS, options.Headed, os.Getenv))
}

func speedFeatures(system string) string {
	// A screenshot then takes the next frame, and does not first wait for another to be presented.
	features := "CDPScreenshotNewSurface"
	if system == "linux" {
		// This saves starting a process, which has no sandbox there anyway.
		features += ",NetworkServiceInProcess2"
	}
	return features
}

// stop ends the browser at once: its profile is thrown away, so there is nothing to flush.
func (p *process) stop() {
	kill(p.command.Process)
	<-p.exited
	if err := os.RemoveAll(p.profile); err != nil {
		// A helper may still have been writing; if this fails too, the next launch sweeps it up.
		_ = robustio.RemoveAll(p.profile)
	}
}

// sweepProfiles removes the profiles that killed runs left behind.
func sweepProfiles() {
	profiles, _ := filepath.Glob(filepath.Join(os.TempDir(), profilePrefix+"*"))
	for _, profile := range profiles {
		owner, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(profile), profilePrefix), "-")
		if pid, err := strconv.Atoi(owner); err == nil && !alive(pid) {
			_ = os.RemoveAll(profile)
		}
	}
}

// tail keeps the end of the browser's output, which says why it would not start.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-600):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(strings.Fields(string(t.text)), " ")
}
