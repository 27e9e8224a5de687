package guide

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

const longestTitle = 90

var (
	howTo   = regexp.MustCompile(`(?i)^(?:show me )?how (?:(?:do|can|should|would) (?:i|we|you)|does one|to) (.+?)[?.]*$`)
	mine    = regexp.MustCompile(`\b(?:my|our)\b`)
	creates = regexp.MustCompile(`(?i)^(?:create|add|new) \pL+`)
)

// titleOf names a guide after its task. A list of steps has no name, so then it goes by what the run did, or where.
func titleOf(events []journal.Event, actions []action) string {
	task := journal.TaskOf(events)
	query := oneLine(fill(task.Query, task.Values()))
	if found := howTo.FindStringSubmatch(query); found != nil {
		return "How to " + mine.ReplaceAllString(found[1], "your")
	}
	var written []string
	var named, place string
	for _, e := range events {
		switch {
		case e.Kind == journal.Started && e.Task != nil:
			written = e.Task.Steps
		case e.Kind == journal.Planned && e.Task != nil:
			named = cmp.Or(named, e.Task.Type)
		case e.Snapshot != nil:
			place = cmp.Or(place, e.Snapshot.Title)
		}
	}
	if len(written) == 1 && utf8.RuneCountInString(written[0]) <= longestTitle {
		return capital(strings.TrimSuffix(written[0], "."))
	}
	var made string
	for _, d := range actions {
		if d.Verb == step.Click && creates.MatchString(d.name) {
			made = d.name
		}
	}
	if title := cmp.Or(named, made); title != "" {
		return capital(title)
	}
	return page.Shorten(cmp.Or(place, task.App, "The task"), longestTitle) + ", step by step"
}
