package video

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export/guide"
)

var blue = color.RGBA{R: 0x12, G: 0x34, B: 0xee, A: 0xff}

// oneClick is the guide of a click on a page that is all blue, and as large as the viewport.
func oneClick(name string, pictured bool) guide.Guide {
	var file bytes.Buffer
	if shot := image.NewRGBA(viewport); pictured {
		paint(shot, viewport, blue)
		_ = png.Encode(&file, shot)
	}
	action := &journal.Action{Verb: step.Click, Target: `button "` + name + `"`}
	return guide.Of([]journal.Event{
		{Kind: journal.Observed, URL: "about:blank", Screenshot: file.Bytes()},
		{Kind: journal.ActionStarted, Action: action, TargetBox: &page.Box{X: 100, Y: 100, Width: 80, Height: 40}},
		{Kind: journal.ActionFinished, Action: action, Verdict: &journal.Verdict{Success: true}},
		{Kind: journal.Finished, Status: journal.Succeeded},
	}, guide.Options{})
}

func TestAGIFLightsUpTheTargetAndEndsOnTheResult(t *testing.T) {
	file, err := Encode(t.Context(), oneClick("保存 حفظ 🙂 "+strings.Repeat("W", 200), true), "a.GIF")
	if err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	shown, ringed := image.NewRGBA(bounds), false
	for _, frame := range animation.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		ringed = ringed || shown.RGBAAt(140, 95) == guide.Accent && shown.RGBAAt(110, 110) == blue
	}
	if !ringed || shown.RGBAAt(140, 95) != blue || shown.RGBAAt(badge.Min.X+5, badge.Min.Y+19) != green {
		t.Errorf("in %d frames, ringed is %t and the last has %v", len(animation.Image), ringed, shown.RGBAAt(140, 95))
	}
}

func TestACaptionKeepsToItsRoomAndItsFont(t *testing.T) {
	setter, err := newTypesetter()
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, line := range setter.wrap(setter.letters(guide.Caption{{Text: "Ωж 保存 حفظ ok " + strings.Repeat("long ", 99)}}), 300) {
		var text strings.Builder
		for _, l := range line {
			text.WriteRune(l.char)
		}
		lines = append(lines, text.String())
	}
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "Ωж […] ok long") || !strings.HasSuffix(lines[1], "long …") {
		t.Errorf("the lines are %q", lines)
	}
}

func TestWhatCannotBeAVideoIsExplained(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, wordsAlone := Encode(t.Context(), oneClick("Save", false), "a.gif")
	for want, err := range map[string]error{"--evidence full": wordsAlone, "takes ffmpeg": Check("a.mp4"), ".webm": Check("a.avi")} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFFmpegMakesAnMP4(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		chromiumtest.Skip(t, "ffmpeg is not on PATH; install it")
	}
	if file, err := Encode(t.Context(), oneClick("Save", true), "a.mp4"); err != nil || !bytes.HasPrefix(file[4:], []byte("ftyp")) {
		t.Errorf("%d bytes, %v", len(file), err)
	}
}
