package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
)

// lineReader reads standard input by the line: from a terminal with editing and history, and otherwise as it comes.
type lineReader struct {
	*program
	// keyboard is nil unless a person is typing.
	keyboard *os.File
	piped    *bufio.Reader
	history  history
	// interrupted says that the latest keys held Ctrl-C.
	interrupted bool
}

func (p *program) lineReader() *lineReader {
	r := &lineReader{program: p, piped: bufio.NewReader(p.stdin)}
	if file, ok := p.stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		r.keyboard = file
	}
	return r
}

// read returns io.EOF at Ctrl-D, and at Ctrl-C while a line is being edited.
func (r *lineReader) read(ctx context.Context, prompt string, past *history, secret bool) (string, error) {
	if r.keyboard == nil || r.stderr.width == 0 && !secret {
		if r.keyboard != nil {
			r.stderr.write(prompt)
		}
		return interruptibly(ctx, func() (string, error) { return r.piped.ReadString('\n') })
	}
	fd := int(r.keyboard.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, cooked) }()
	r.stderr.write("")
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{r, r.stderr.out}, prompt)
	editor.History = past
	if width, height, err := term.GetSize(fd); err == nil && width > 0 {
		_ = editor.SetSize(width, height)
	}
	return interruptibly(ctx, func() (string, error) {
		if secret {
			return editor.ReadPassword(prompt)
		}
		return editor.ReadLine()
	})
}

var errControlC = errors.New("the question was interrupted")

// asker lets a run put questions to the person at the keyboard. It is nil if there is none.
func (r *lineReader) asker() func(context.Context, journal.Question) (string, error) {
	if r.keyboard == nil {
		return nil
	}
	return func(ctx context.Context, q journal.Question) (string, error) {
		choices := ""
		if q.Approval {
			choices = "[y/N] "
		}
		answer, err := r.read(ctx, indent+choices+r.stderr.paint(cyan, "›")+" ", &history{}, q.Secret)
		if errors.Is(err, io.EOF) && r.interrupted {
			return "", errControlC
		}
		return answer, err
	}
}

// Read notes Ctrl-C, which the editor does not tell from Ctrl-D.
func (r *lineReader) Read(keys []byte) (int, error) {
	const controlC = 3
	n, err := r.piped.Read(keys)
	r.interrupted = slices.Contains(keys[:n], controlC)
	return n, err
}

// history holds the lines that the arrow keys bring back, the latest first.
type history []string

func (h *history) Len() int        { return len(*h) }
func (h *history) At(i int) string { return (*h)[i] }

func (h *history) Add(line string) {
	if strings.TrimSpace(line) != "" {
		*h = slices.Insert(slices.DeleteFunc(*h, func(old string) bool { return old == line }), 0, line)
	}
}

// recall starts the history from the stored runs, so that it needs no file of its own, and holds no password.
func (h *history) recall(ctx context.Context, client *engine.Client) {
	const most = 200
	runs, _ := client.Runs(ctx, most) // a prompt without history still works
	for _, past := range slices.Backward(runs) {
		if !strings.Contains(past.Task, journal.Mask) && !strings.Contains(past.Task, "\n") {
			h.Add(printable(past.Task))
		}
	}
}
