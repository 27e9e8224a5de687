package video

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/page"
)

// No codec is named, as builds of ffmpeg differ in those they have. Each takes the settings that it knows.
var codecSettings = map[string][]string{
	".mp4":  {"-crf", "20", "-q:v", "2", "-preset", "veryfast", "-movflags", "+faststart"},
	".webm": {"-crf", "28", "-b:v", "0", "-deadline", "realtime", "-cpu-used", "8"},
}

func encodeWithFFmpeg(ctx context.Context, film func(screen) error, extension string) ([]byte, error) {
	// An MP4 cannot go to a pipe: its index is written last, and moved to the front.
	folder, err := os.MkdirTemp("", "errand-video-")
	if err != nil {
		return nil, fmt.Errorf("there is no folder for ffmpeg to work in (%w); set TMPDIR to one that you can write to", err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "video"+extension)
	cmd := exec.CommandContext(ctx, "ffmpeg", slices.Concat([]string{
		"-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", bounds.Dx(), bounds.Dy()),
		"-framerate", fmt.Sprint(int(time.Second / tick)), "-i", "pipe:0", "-pix_fmt", "yuv420p",
	}, codecSettings[extension], []string{path})...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	input, err := cmd.StdinPipe()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		return nil, fmt.Errorf("ffmpeg did not start (%w); install it anew, or end the name in .gif", err)
	}
	var pipeErr error
	filmErr := film(func(frame *image.RGBA, ticks int) error {
		for i := 0; i < ticks && pipeErr == nil; i++ {
			_, pipeErr = input.Write(frame.Pix)
		}
		return pipeErr
	})
	_ = input.Close()
	err = cmp.Or(cmd.Wait(), pipeErr)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case filmErr != nil && !errors.Is(filmErr, pipeErr):
		return nil, filmErr
	case err != nil:
		said := page.Shorten(strings.TrimSpace(complaints.String()), 300)
		return nil, fmt.Errorf("ffmpeg failed (%w) and said %q; install a build that can write %s, or end the name in .gif", err, said, extension)
	}
	return os.ReadFile(path)
}
