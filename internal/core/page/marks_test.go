package page

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	"pgregory.net/rapid"
)

func measureDigits(number string) image.Point { return image.Pt(7*len(number)+4, labelHeight) }

func blankScreenshot(tb testing.TB, width, height int) []byte {
	tb.Helper()
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, image.Black, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, canvas); err != nil {
		tb.Fatal(err)
	}
	return encoded.Bytes()
}

func TestLabelsNeverPileUp(t *testing.T) {
	bounds := image.Rect(0, 0, 800, 600)
	rapid.Check(t, func(t *rapid.T) {
		marks := make([]Mark, rapid.IntRange(1, 60).Draw(t, "count"))
		for i := range marks {
			at, size := rapid.Float64Range(-20, 820), rapid.Float64Range(1, 300)
			marks[i] = Mark{i*37 + 1, Box{at.Draw(t, "x"), at.Draw(t, "y"), size.Draw(t, "width"), size.Draw(t, "height")}}
		}
		placed := placeMarks(marks, bounds, 1, measureDigits)
		for i, m := range placed {
			if m.label.Empty() || !m.label.In(bounds) {
				t.Fatalf("mark %s at %v has the label %v", m.number, m.box, m.label)
			}
			for _, other := range placed[:i] {
				if m.label.Inset(-1).Overlaps(other.label) {
					t.Fatalf("the labels of %s and %s touch", m.number, other.number)
				}
			}
		}
	})
}

func TestLabelsOfAMenuCoverNoEntry(t *testing.T) {
	var marks []Mark
	for row := range 10 {
		marks = append(marks, Mark{100 + row, Box{200, 100 + 20*float64(row), 150, 20}})
	}
	placed := placeMarks(marks, image.Rect(0, 0, 800, 600), 1, measureDigits)
	for _, m := range placed {
		if m.label.Overlaps(image.Rect(200, 100, 350, 300)) || !m.label.Inset(-1).Overlaps(m.box) {
			t.Errorf("the label of %v is at %v", m.box, m.label)
		}
	}
}

func TestDrawMarksFollowsTheScreenshotsDensity(t *testing.T) {
	marked, err := DrawMarks(blankScreenshot(t, 400, 200), []Mark{{42, Box{50, 40, 60, 30}}}, 200)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(marked))
	if err != nil {
		t.Fatal(err)
	}
	black, white := color.RGBA{A: 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}
	for at, want := range map[image.Point]color.RGBA{{100, 110}: markColors[0], {219, 139}: markColors[0], {160, 110}: black, {221, 141}: black} {
		if got := picture.At(at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
	digits := 0
	for y := 54; y < 78; y++ {
		for x := 102; x < 130; x++ {
			if picture.At(x, y) == white {
				digits++
			}
		}
	}
	if digits < 80 {
		t.Errorf("the number has only %d pixels", digits)
	}
}

func TestDrawMarksRefusesWhatIsNoPNG(t *testing.T) {
	if _, err := DrawMarks([]byte("text"), nil, 100); err == nil {
		t.Error("no error")
	}
}

func BenchmarkDrawMarks(b *testing.B) {
	screenshot := blankScreenshot(b, 1280, 800)
	var marks []Mark
	for i := range 200 {
		marks = append(marks, Mark{i + 1, Box{float64(i%10) * 125, float64(i/10) * 40, 90, 24}})
	}
	for b.Loop() {
		if _, err := DrawMarks(screenshot, marks, 1280); err != nil {
			b.Fatal(err)
		}
	}
}

func TestEncodedPictureReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height")))
		picture.Pix = rapid.SliceOfN(rapid.Byte(), len(picture.Pix), len(picture.Pix)).Draw(t, "pixels")
		for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
			picture.Pix[alpha] = 0xff
		}
		decoded, err := png.Decode(bytes.NewReader(encodePNG(picture)))
		if err != nil || !bytes.Equal(decoded.(*image.RGBA).Pix, picture.Pix) {
			t.Fatalf("read back %v, %v", decoded, err)
		}
	})
}
