// Package video plays a guide as a short film with captions.
package video

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/export/guide"
)

// tick is the time that one frame of a movement lasts.
const tick = 40 * time.Millisecond

// screen takes the frames of a film, each to be shown for so many ticks. It must not keep one.
type screen func(frame *image.RGBA, ticks int) error

// Check says why no video of this name could be made.
func Check(path string) error {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".gif":
		return nil
	case ".mp4", ".webm":
		if _, err := exec.LookPath("ffmpeg"); err != nil {
			return fmt.Errorf("could not write %s: %s takes ffmpeg, which is not on the PATH; install it, or end the name in .gif", path, extension)
		}
		return nil
	}
	return fmt.Errorf("could not tell a video's format from the name %q; end it in .gif, .mp4 or .webm", path)
}

// Encode returns the film in the format of a file name that has passed Check.
func Encode(ctx context.Context, g guide.Guide, path string) ([]byte, error) {
	if err := g.Check(); err != nil {
		return nil, err
	}
	if g.Outcome == nil && !slices.ContainsFunc(g.Steps, func(s guide.Step) bool { return s.Picture != nil }) {
		return nil, errors.New("a video is made of screenshots, and this run has none; run the task with --evidence full")
	}
	film := func(show screen) error { return play(ctx, g, show) }
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".gif" {
		return encodeWithFFmpeg(ctx, film, extension)
	}
	return encodeGIF(film)
}
