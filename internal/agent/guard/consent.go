package guard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Consent returns what to ask the user before an action, or "" if it needs no approval.
func (g *Guard) Consent(action journal.Action, target *page.Element, s *page.Snapshot) string {
	if action.By == "" || g.rules.Yes || action.By == journal.Memory && g.rules.Reviewed {
		return ""
	}
	d := labelOf(action, target, s)
	if d.consequence == "" || g.repeatsApproved(d) || g.covers(d, s) {
		return ""
	}
	what := action.String()
	if action.Row != "" {
		what += fmt.Sprintf(" in the row %q", action.Row)
	} else if s.Prompt != nil {
		what += fmt.Sprintf(" %q", page.Shorten(s.Prompt.Message, 100))
	}
	who := map[journal.Source]string{journal.Model: "The model", journal.Memory: "A model's plan"}[action.By]
	return fmt.Sprintf("%s would %s on %s. That %s something, and the task did not ask for it.", who, what, hostOf(s.URL), d.consequence)
}

// Taken notes that an action goes ahead, so that the dialog which it raises needs no approval of its own.
func (g *Guard) Taken(action journal.Action, target *page.Element, s *page.Snapshot) {
	if !action.Verb.Types() && action.Verb != step.Check {
		g.approved = labelOf(action, target, s)
	}
}

// repeatsApproved reports whether a dialog asks only about the action that raised it.
func (g *Guard) repeatsApproved(d actionLabel) bool {
	return d.confirms && d.consequence == g.approved.consequence && (d.consequence != lexicon.Deletes || namesBroadTargets(g.approved.words, d.object()))
}

var (
	forbidding = english.List("not|don|dont|never|without|no|avoid")
	// These are never what a task means unless it says so.
	broadTargets = english.List("account|accounts|workspace|organization|organisation|repository|database|everything|all")
)

// covers reports whether the task asked for an action.
func (g *Guard) covers(d actionLabel, s *page.Snapshot) bool {
	asking := askingFor(d.consequence, g.rules.Task)
	if asking == "" && d.consequence != lexicon.Deletes && implies(g.rules.Task, d.words) {
		return true
	} else if asking == "" {
		// A site's own link or code goes to its user, and carries no words of the model's.
		return d.consequence == lexicon.Sends && (g.submitsOnlyTaskText(d.control) || lexicon.SendsSignInCode(d.words))
	}
	return d.consequence != lexicon.Deletes || namesBroadTargets(asking, d.object()) && !g.meansAnotherRow(d.control, s)
}

func namesBroadTargets(asking, command string) bool {
	said := english.Read(english.Fold(asking))
	command, _, _ = strings.Cut(english.Fold(command), " and all ") // that belongs to what comes before
	return !slices.ContainsFunc(english.Read(command), func(t english.Token) bool {
		switch {
		case !(english.Phrase{t}).Is(broadTargets):
			return false
		case t.Word == "all" || t.Word == "everything":
			return !said.Has("all|everything|every|each|both|empty|clear|wipe")
		case strings.HasPrefix(t.Word, "account") && said.Has("user|member|customer|profile"), t.Word == "repository" && said.Has("project"):
			return false
		}
		return !slices.ContainsFunc(said, func(own english.Token) bool {
			return len(own.Word) >= 3 && strings.HasPrefix(t.Word, own.Word[:min(len(own.Word), 6)]) || own.Word == "db"
		})
	})
}

// meansAnotherRow reports whether the task names something that only other rows with the same control show.
func (g *Guard) meansAnotherRow(control *page.Element, s *page.Snapshot) bool {
	if control == nil || control.Row() == "" || english.Read(english.Fold(g.rules.Task)).Has("all|every|each|except|other|others|but|before|after|below|above|under") {
		return false
	}
	var names []string
	for i, token := range english.Read(g.rules.Task) {
		if token.Quoted || i > 0 && token.Capitalised() || strings.ContainsAny(token.Text, "0123456789@") && len(token.Text) > 2 {
			names = append(names, token.Text)
		}
	}
	isNamed := func(e *page.Element) bool {
		row := e.Closest(func(around *page.Element) bool { return around.Has("row", "listitem") })
		return row != nil && slices.ContainsFunc(names, func(name string) bool {
			return lexicon.ConsequenceOf(name) == "" && english.Mentions(row.Content(), name)
		})
	}
	return !isNamed(control) && slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Role == control.Role && e.Is(page.Control) && lexicon.ConsequenceOf(e.Caption()) == lexicon.Deletes && isNamed(e)
	})
}

// submitsOnlyTaskText reports whether a control sends a form that holds nothing but what the task gave, as "Send" on a contact form may.
func (g *Guard) submitsOnlyTaskText(control *page.Element) bool {
	form := control.Closest(func(e *page.Element) bool { return e.Has("form", "dialog") })
	task := english.Read(english.Fold(g.rules.Task))
	if form == nil || task.Has(forbidding) || task.Has("draft|drafts") {
		return false
	}
	filled := page.Filter(form.Within(), func(e *page.Element) bool { return isField(e) && e.Value != "" })
	return len(filled) > 0 && !slices.ContainsFunc(filled, func(e *page.Element) bool { return !english.Mentions(g.rules.Task, e.Value) })
}
