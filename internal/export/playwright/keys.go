package playwright

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/keyboard"
	"github.com/errand/errand/internal/core/locator"
)

// On macOS, Playwright's Home and End scroll, and leave the caret where it is.
var macLineEnds = map[string]string{"Home": "ArrowLeft", "End": "ArrowRight"}

// keys is an expression for a chord that does the same wherever the test is run.
func keys(written string, inText bool) string {
	chord := keyboard.Parse(written)
	mac, elsewhere := chord.On("darwin", inText), chord.On("linux", inText).String()
	if arrow := macLineEnds[mac.Key]; arrow != "" && inText && mac.Held&^keyboard.Shift == 0 {
		mac = keyboard.Chord{Held: mac.Held | keyboard.Meta, Key: arrow}
	}
	switch mac.String() {
	case elsewhere:
		return quote(elsewhere)
	case strings.Replace(elsewhere, "Control", "Meta", 1):
		return quote(strings.Replace(elsewhere, "Control", "ControlOrMeta", 1))
	}
	return fmt.Sprintf("process.platform === 'darwin' ? %s : %s", quote(mac.String()), quote(elsewhere))
}

func takesText(target *locator.Selector) bool {
	return target != nil && (target.Type == "rich" || slices.Contains([]string{"textbox", "searchbox"}, target.Role))
}
