// Package guide turns a run's journal into an illustrated how-to.
package guide

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
)

// The formats of a guide.
const (
	HTML     = "html"
	Markdown = "markdown"
	PDF      = "pdf"
	Video    = "video"
)

var formats = map[string]string{".html": HTML, ".htm": HTML, ".md": Markdown, ".pdf": PDF, ".gif": Video, ".mp4": Video, ".webm": Video}

// FormatOf tells a format from a file's name.
func FormatOf(path string) (string, error) {
	if format, known := formats[strings.ToLower(filepath.Ext(path))]; known {
		return format, nil
	}
	return "", fmt.Errorf("could not tell a guide's format from the name %q; end it in .html, .md, .pdf, .gif, .mp4 or .webm", path)
}

// Options add to what the run's own edits blur.
type Options struct {
	Blur       []string
	BlurEmails bool
}

// Guide is a run as a reader should see it. Its words are blurred already, and its pictures give out only blurred pixels.
type Guide struct {
	Title, App string
	// Warning says that the run did not do all of its task.
	Warning string
	Steps   []Step
	// Answer is what the run found out, and Outcome the page that it left. A rehearsal has no outcome.
	Answer  string
	Outcome *Picture
	// Unmatched has a sentence for each edit that found no step.
	Unmatched []string

	// unsafe says that there is something to blur, and no telling where.
	unsafe bool
}

// Step is one thing for the reader to do.
type Step struct {
	Caption Caption
	// Detail is text to copy that is too long for the caption.
	Detail  string
	Picture *Picture
	// Within are the loops and branches that it belongs to, the outermost first.
	Within []*Block

	// id comes from the journal, so that an edit keeps its step when a later errand words or numbers that otherwise.
	id string
}

// The ids of the step that opens the site, and of what follows the last step.
const startID, resultID = "start", "result"

var errUnsafe = errors.New("the run's journal does not say where the text on its screenshots is, so none can be blurred; run the task again")

// HasPictures reports whether a run took screenshots.
func HasPictures(events []journal.Event) bool {
	return slices.ContainsFunc(events, func(e journal.Event) bool { return len(e.Screenshot) > 0 })
}

// Of makes the guide of a run. Without screenshots it has words alone.
func Of(events []journal.Event, options Options) Guide {
	g := unedited(events)
	e := editorOf(events, g.Steps, options)
	g.Title, g.App, g.Answer = e.title(g.Title), e.censor.text(g.App), e.censor.text(g.Answer)
	g.Steps = slices.DeleteFunc(g.Steps, func(step Step) bool { return e.Steps[step.id].Hidden })
	for i, step := range g.Steps {
		g.Steps[i].Caption, g.Steps[i].Detail = e.caption(step), e.censor.text(step.Detail)
		e.blur(step.Picture)
	}
	g.numberBlocks(e.censor)
	if e.Steps[resultID].Hidden {
		g.Answer, g.Outcome = "", nil
	}
	e.blur(g.Outcome)
	g.Unmatched = e.unmatched
	g.unsafe = e.censor.asked() && HasPictures(events) && !slices.ContainsFunc(events, func(e journal.Event) bool { return len(e.Texts) > 0 })
	return g
}

// unedited is the guide in errand's own words, with nothing blurred.
func unedited(events []journal.Event) Guide {
	task, result, actions := journal.TaskOf(events), journal.Summarize(events), actionsOf(events)
	first, last := journal.Observations(events)
	g := Guide{
		Title: oneLine(titleOf(events, actions)), App: appOf(task), Answer: answerOf(result, journal.Tables(events)),
		Steps: slices.Concat(opening(task, first), inBlocks(result, actions, !journal.IsPartial(events))),
	}
	switch {
	case result.Status != journal.Succeeded:
		g.Warning = "This run did not finish its task, so these steps are only its beginning."
	case result.StoppedBefore == "":
		g.Outcome = pictureOf(last, answerSpot(events))
	}
	if g.Warning == "" && journal.IsPartial(events) {
		g.Warning = "This run passed over steps that were done before, so they are missing here."
	}
	return g
}

// opening is the step that takes the reader to where the run began.
func opening(task journal.Task, first *journal.Event) []Step {
	if first == nil || first.URL == "about:blank" {
		return nil
	}
	address := readable(cmp.Or(task.URL, first.URL))
	step := Step{id: startID, Caption: say("Go to ", value(address)), Picture: pictureOf(first, nil)}
	if appOf(task) != "" {
		step.Caption, step.Detail = say("Open ", name(task.App)), address
	}
	return []Step{step}
}

// appOf is "" for a site that is known only by its host.
func appOf(task journal.Task) string {
	if strings.ContainsAny(task.App, ".:") && strings.Contains(task.URL, task.App) {
		return ""
	}
	return task.App
}

// readable is an address without its sign-in, and with its escapes undone so that blurring finds what is in it.
func readable(address string) string {
	if scheme, rest, found := strings.Cut(address, "://"); found {
		host, _, _ := strings.Cut(rest, "/")
		address = scheme + "://" + rest[strings.LastIndex(host, "@")+1:]
	}
	if plain, err := url.PathUnescape(address); err == nil {
		address = strings.ToValidUTF8(plain, "?")
	}
	return strings.TrimSuffix(address, "/")
}

func answerOf(result journal.Result, tables []journal.Table) string {
	var data bytes.Buffer
	switch {
	case result.Answer != nil:
		return *result.Answer
	case tables != nil:
		return excerpt(tables)
	case json.Indent(&data, result.Data, "", "  ") == nil:
		return data.String()
	}
	return ""
}

// Summary is the line under the title: "Linear · 5 steps".
func (g Guide) Summary() string {
	return strings.TrimPrefix(g.App+" · "+journal.Count(len(g.Steps), "step"), " · ")
}

// Ending is the heading of what follows the steps.
func (g Guide) Ending() string {
	if g.Answer != "" {
		return "Answer"
	}
	return "Result"
}

// Check says why the guide must not be shown.
func (g Guide) Check() error {
	if g.unsafe {
		return errUnsafe
	}
	return nil
}
