package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/chromium"
	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func (a app) picture(screen string) string { return filepath.Join(a.cache, "screens", screen+".png") }

func capture(ctx context.Context, a app, _ options) (tally, error) {
	screens, err := a.screens()
	if err != nil {
		return nil, err
	}
	s, err := a.start(ctx)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	path, err := chromium.Find(false)
	if err != nil {
		return nil, err
	}
	b, err := browser.Start(ctx, browser.Options{Path: path})
	if err != nil {
		return nil, err
	}
	defer b.Close()
	window, err := b.Open(ctx, browser.WindowOptions{Width: 1280, Height: 900})
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(a.picture("any")), 0o755); err != nil {
		return nil, err
	}
	var frames []frame
	for _, screen := range screens {
		for _, command := range screen.setup {
			failure := perform(ctx, window, s.url, command)
			window.Pause(ctx, 500*time.Millisecond)
			snapshot, err := window.FullSnapshot(ctx)
			if err != nil {
				return nil, err
			}
			frames = append(frames, frameOf(screen.name, snapshot))
			if err := saveScreenshot(ctx, window, a.picture(screen.name)); err != nil {
				return nil, err
			}
			if failure != nil {
				return nil, fmt.Errorf("screen %s: %s: %w; %s shows the page", screen.name, command, failure, a.picture(screen.name))
			}
		}
	}
	return nil, a.saveFrames(frames)
}

func saveScreenshot(ctx context.Context, window *browser.Window, path string) error {
	picture, err := window.Screenshot(ctx, false)
	if err != nil {
		return err
	}
	return os.WriteFile(path, picture, 0o644)
}

// perform does a set-up command. It names no element, so that the screens do not depend on the locator.
func perform(ctx context.Context, window *browser.Window, origin, command string) error {
	var action journal.Action
	switch verb, argument, _ := strings.Cut(command, " "); verb {
	case "go":
		return window.Visit(ctx, origin+argument)
	case "wait":
		return awaitText(ctx, window, argument)
	case "click", "hover":
		action = journal.Action{Verb: step.Verb(verb), At: new(parsePoint(argument))}
	case "type":
		action = journal.Action{Verb: step.Type, Value: argument}
	case "press":
		key, _ := english.Key(argument)
		action = journal.Action{Verb: step.Press, Value: key}
	default:
		return fmt.Errorf("%q is no command; write go, click, hover, type, press or wait", verb)
	}
	prepared, err := window.Prepare(ctx, action)
	if err == nil {
		_, err = prepared.Send(ctx)
	}
	return err
}

func awaitText(ctx context.Context, window *browser.Window, text string) error {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); window.Pause(ctx, 300*time.Millisecond) {
		if s, err := window.Snapshot(ctx); err != nil || s.Showing(text) != nil {
			return err
		}
	}
	return fmt.Errorf("the page did not show %q within a minute", text)
}

// drawPoints marks the answers on a copy of each screenshot, for their writer to check.
func drawPoints(_ context.Context, a app, _ options) (tally, error) {
	screens, err := a.screens()
	if err != nil {
		return nil, err
	}
	for _, screen := range screens {
		encoded, err := os.ReadFile(a.picture(screen.name))
		if err != nil {
			return nil, err
		}
		picture, err := png.Decode(bytes.NewReader(encoded))
		if err != nil {
			return nil, err
		}
		canvas := image.NewRGBA(picture.Bounds())
		draw.Draw(canvas, canvas.Bounds(), picture, image.Point{}, draw.Src)
		for _, w := range screen.steps {
			for _, p := range w.points {
				dot := image.Rect(-3, -3, 4, 4).Add(image.Pt(int(p.X), int(p.Y)))
				draw.Draw(canvas, dot, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
			}
		}
		var marked bytes.Buffer
		if err := png.Encode(&marked, canvas); err != nil {
			return nil, err
		}
		if err := os.WriteFile(a.picture(screen.name+".points"), marked.Bytes(), 0o644); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
