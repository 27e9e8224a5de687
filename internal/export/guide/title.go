package guide

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

const longestTitle = 90

var (
	howTo   = regexp.MustCompile(`(?i)^(?:show me )?how (?:(?:do|can|should|would) (?:i|we|you)|does one|to) (.+?)[?.]*$`)
	mine    = regexp.MustCompile(`\b(?:my|our)\b`)
	creates = regexp.MustCompile(`(?i)^\W*(?:create|add|new)( \pL+)?`)
)

// titleOf names a guide after its task. A list of steps has no name, so then it goes by what they come to.
func titleOf(events []journal.Event, actions []action) string {
	whole := journal.TaskOf(events)
	query := cmp.Or(task.Heading(whole.Query), whole.Query)
	if found := howTo.FindStringSubmatch(oneLine(fill(query, whole.Values()))); found != nil {
		return "How to " + mine.ReplaceAllString(found[1], "your")
	} else if query != whole.Query {
		return capital(fill(query, whole.Values()))
	}
	var written []string
	var named string
	for _, e := range events {
		switch {
		case e.Kind == journal.Started && e.Task != nil:
			written = e.Task.Steps
		case e.Kind == journal.Planned && e.Task != nil && e.Task.Query != "":
			written = e.Task.Steps
		case e.Kind == journal.Planned && e.Task != nil:
			named = cmp.Or(named, e.Task.Type)
		}
	}
	if len(written) == 1 && isTitle(written[0]) {
		return inWords(strings.TrimSuffix(written[0], ".")).String()
	}
	return page.Shorten(capital(cmp.Or(named, jobIn(written), outcomeOf(afterSignIn(actions)), gistOf(written))), longestTitle)
}

func isTitle(text string) bool {
	return utf8.RuneCountInString(text) <= longestTitle && !strings.Contains(text, journal.Mask)
}

// jobIn returns the last step that says a whole job, such as "Rename Budget to Forecast".
func jobIn(steps []string) string {
	for _, text := range slices.Backward(steps) {
		readings, err := grammar.Parse(text)
		control, _ := grammar.ParseControl(text)
		if err != nil || control.Kind != "" || !isTitle(text) || task.HasBraces(text) {
			continue
		}
		c := grammar.Plainest(readings)
		if slices.Contains([]grammar.Intent{grammar.Create, grammar.Rename, grammar.Do}, c.Intent) && c.Value+c.Object.Core() != "" && !english.Read(text).Has("it|them") {
			return text
		}
	}
	return ""
}

// afterSignIn leaves out a sign-in that only leads to the task.
func afterSignIn(actions []action) []action {
	at := slices.IndexFunc(actions, func(d action) bool { return d.role == "button" && lexicon.IsSignInButton(d.name) })
	if at == len(actions)-1 {
		return actions
	}
	return actions[at+1:]
}

// doings is what some actions come to.
type doings struct {
	// made is the name of a control that starts a new thing, and button that of the one that ends the task.
	made, button string
	// records are those that were opened or ticked, fields those that were changed, and texts what was typed.
	records, fields, texts []string
}

func doingsOf(actions []action) (did doings) {
	add := func(list *[]string, words string) {
		if words != "" && len(words) <= longestValue && !strings.Contains(words, journal.Mask) && !slices.Contains(*list, words) {
			*list = append(*list, words)
		}
	}
	for _, d := range actions {
		field := d.fieldName()
		switch {
		case d.role == "searchbox" || d.Verb.Types() && lexicon.IsSearchField(field):
		case d.Verb.Is(step.Toggling) && d.role == "checkbox" && d.Row+d.record != "":
			add(&did.records, d.record)
		case d.entry != nil, d.Verb.Is(step.Toggling), d.Verb.Types():
			if add(&did.fields, field); d.Verb.Types() && !strings.HasPrefix(d.Value, "/") {
				add(&did.texts, strings.TrimSpace(d.Value))
			}
		case d.Verb != step.Click:
		case d.name != "" && creates.MatchString(d.name):
			did.made, did.button = d.name, d.name
		case !lexicon.IsYes(d.name) && (d.wrote || lexicon.IsDestructive(d.name) || lexicon.IsBulkAction(d.name) || d.role == "button" && did.fields != nil):
			did.button = d.name
			fallthrough
		default:
			add(&did.records, d.record)
		}
	}
	return did
}

// outcomeOf words what was done, if something was made or changed.
func outcomeOf(actions []action) string {
	did := doingsOf(actions)
	if did.fields == nil && did.texts == nil && did.made != did.button {
		did.made = "" // it opened no form
	}
	button := english.Read(english.Fold(did.button))
	// "Save changes" says no more than "Save".
	telling := len(button) > 1 && !button.Has("changes|and|now|it|yes|selected")
	switch made := creates.FindStringSubmatch(did.made); {
	case telling && (made == nil || made[1] == "" || did.made == did.button) && (did.fields != nil || did.records == nil):
		return did.button
	case made != nil && made[1] != "":
		return did.made
	case made != nil && did.texts != nil:
		return "Create " + did.texts[0]
	case did.fields != nil && did.records != nil:
		return "Change " + listed(did.fields) + " for " + did.records[len(did.records)-1]
	case did.fields != nil:
		return "Set " + listed(did.fields)
	case telling && did.records != nil:
		return did.button + " for " + listed(did.records)
	case did.button != "" && did.records != nil:
		return strings.Trim(strings.Fields(did.button)[0], ",") + " " + listed(did.records)
	case did.texts != nil:
		return "Add " + listed(did.texts)
	}
	return ""
}

func listed(names []string) string {
	const most = 3
	if len(names) > most {
		names = append(names[:most-1:most-1], "more")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// gistOf joins as many of the last steps as a title has room for. Those of a block do not simply follow each other,
// so it ends with the first block's own line.
func gistOf(steps []string) (gist string) {
	opensBlock := func(text string) bool {
		control, _ := grammar.ParseControl(text) // one that cannot be read has not been run
		return control.Kind != "" && !control.Tentative
	}
	if at := slices.IndexFunc(steps, opensBlock); at >= 0 {
		steps = steps[:at+1]
	}
	for _, text := range slices.Backward(steps) {
		readings, err := grammar.Parse(text)
		aside := err == nil && slices.Contains([]grammar.Intent{grammar.Expect, grammar.Await, grammar.Pause, grammar.CloseBrowser, grammar.Nothing}, grammar.Plainest(readings).Intent)
		if aside || strings.Contains(text, journal.Mask) {
			continue
		}
		longer := inWords(strings.TrimRight(text, ".:")).String()
		if first, size := utf8.DecodeRuneInString(gist); gist != "" {
			if longer += ", " + strings.ToLower(string(first)) + gist[size:]; !isTitle(longer) {
				break
			}
		}
		gist = longer
	}
	return cmp.Or(gist, "The task, step by step")
}
