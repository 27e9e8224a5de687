// Package challenge tells, from a snapshot alone, what only a person may get past: a sign-in page or a CAPTCHA.
package challenge

import (
	"slices"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// IsCaptcha reports whether an element is a CAPTCHA, or a part of one.
func IsCaptcha(e *page.Element) bool {
	switch {
	case e.Is(page.Captcha):
		return true
	case e.Has("checkbox", "switch", "button"):
		return lexicon.IsCaptchaBox(e.Caption())
	case e.Is(page.Editable) && !e.Is(page.Multiline):
		return lexicon.IsCaptchaField(e.Caption() + " " + e.Hints)
	}
	return false
}

func shown(e *page.Element) bool {
	return !e.Is(page.Inert|page.VisuallyHidden) && e.Box.Width > 4 && e.Box.Height > 4 && e.Box.Y+e.Box.Height+e.Snapshot().Viewport.Y > 0
}

// Unsolved returns the parts of the CAPTCHAs that are on show and wait for a person.
func Unsolved(s *page.Snapshot) []*page.Element {
	parts := s.All(func(e *page.Element) bool { return shown(e) && IsCaptcha(e) && !e.Is(page.Passed) })
	answers := page.Filter(parts, func(e *page.Element) bool { return e.Is(page.Checked) || e.Is(page.Editable) && e.Value != "" })
	return page.Filter(parts, func(e *page.Element) bool {
		return !slices.ContainsFunc(answers, func(answer *page.Element) bool { return answer.Form() == e.Form() })
	})
}

// Guards reports whether an unsolved CAPTCHA is in the form of an element.
func Guards(e *page.Element) bool {
	return slices.ContainsFunc(Unsolved(e.Snapshot()), func(part *page.Element) bool { return part.Form() == e.Form() })
}

// IsChallenge reports whether a CAPTCHA is all that the page, or the dialog before it, has to offer.
func IsChallenge(s *page.Snapshot) bool {
	const mostControls, mostText = 6, 900
	controls, text := 0, ""
	for _, e := range s.Elements {
		if !shown(e) || IsCaptcha(e) {
			continue
		}
		if text += " " + e.Shown(); e.Is(page.Control) {
			controls++
		}
		if e.Is(page.Editable) && !e.IsSearch() || controls > mostControls || len(text) > mostText {
			return false
		}
	}
	parts := Unsolved(s)
	over := slices.ContainsFunc(parts, func(e *page.Element) bool {
		return e.Closest(func(e *page.Element) bool { return e.Is(page.Modal) }) != nil
	})
	return lexicon.ChecksForBots(text) && (len(parts) > 0 || !slices.ContainsFunc(s.Elements, IsCaptcha)) || over || len(parts) > 0 && controls == 0
}
