package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/errand/errand/internal/core/journal"
)

// picker lets a run offer its suggestions to the person at the keyboard. It is nil unless someone can both
// see the list and answer it, since a run that would only have failed must not wait in its place.
func (r *lineReader) picker(asJSON bool) journal.Picker {
	screen, isFile := r.stderr.out.(*os.File)
	if asJSON || r.keyboard == nil || !isFile || !term.IsTerminal(int(screen.Fd())) || inBackground(r.keyboard) {
		return nil
	}
	return func(ctx context.Context, problem string, steps []string) (int, error) {
		out := r.stderr
		out.line(indent + out.paint(yellow, "?") + " " + oneLine(problem))
		for i, step := range steps {
			out.line(indent + "  " + out.paint(cyan, fmt.Sprint(i+1, ".")) + " " + oneLine(step))
		}
		answer, err := r.read(ctx, indent+"Type a number to go on with that step, or press Enter to stop "+out.paint(cyan, "›")+" ", &history{}, false)
		if errors.Is(err, io.EOF) && r.interrupted {
			return 0, errControlC
		}
		n, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(answer), ".")) // anything else stops
		return n, err
	}
}
