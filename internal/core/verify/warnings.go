package verify

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// warnings lists what the page warns of in answer to a change, if it has no word of success. A question is for the next step to answer.
func (t evaluation) warnings() (messages []string) {
	if !t.Wrote || t.moved || t.Verb.Types() {
		return nil
	}
	for _, e := range slices.Concat(t.change.Appeared, t.volatileNotices()) {
		dialog := e.Closest(func(around *page.Element) bool { return around.Has("dialog", "alertdialog") })
		tells := e.Is(page.LiveRegion) || dialog != nil && t.Before.Element(dialog.Number) == nil && !asksSomething(dialog)
		switch m := (lexicon.Message{Text: e.Shown(), Control: t.control()}); {
		case !tells || !t.isNews(e):
		case m.Confirms():
			return nil
		case e.Is(page.Warning) && strings.Contains(m.Text, " ") && !e.Is(page.Control) && e.Closest(isRecord) == nil && !lexicon.OnlySoundsAlarming(m.Text) && !lexicon.IsProgress(m.Text):
			messages = append(messages, m.Text)
		}
	}
	return messages
}

func asksSomething(dialog *page.Element) bool {
	choices := page.Filter(dialog.Within(), func(e *page.Element) bool {
		return e.Is(page.Editable) || e.Role == "button" && e.Shown() != "" && !strings.HasPrefix(english.Fold(e.Caption()), "close")
	})
	return len(choices) > 1 || strings.Contains(dialog.Content(), "?")
}
