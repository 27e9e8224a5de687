package grammar

import (
	"regexp"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// The frame of verbs that answer the browser's question about a permission.

const (
	whenAsked english.Terms = "when the browser asks|if the browser asks|when the site asks|if the site asks|when the page asks|if the page asks|" +
		"when it asks|if it asks|when asked|when prompted|for it|for permission|in the browser|for this site|for the site|for this page"
	aroundPermission english.Terms = "the|my|our|your|its|this|a|and|,|browser|browser's|site|site's|page|page's|website|app|desktop|push|current|" +
		"access|accessing|permission|permissions|prompt|request|popup|pop-up|dialog|sharing|to|for|from|use|using|see|know|read|send|sending|show|showing|me"
)

var permissionNames = map[string]page.Permission{
	"notifications": page.Notifications, "notification": page.Notifications, "location": page.Location, "geolocation": page.Location,
	"camera": page.Camera, "webcam": page.Camera, "microphone": page.Microphone, "mic": page.Microphone, "clipboard": page.Clipboard,
}

func permit(verb, rest phrase) []Command {
	c := Command{Intent: Block}
	if means(verb, "allow|grant|permit|accept") {
		c.Intent = Allow
	}
	rest = rest.Drop(whenAsked)
	for _, s := range rest.Splits("at|as") {
		if _, _, ok := page.ParsePosition(s.Right.Literal()); ok && c.Intent == Allow {
			rest, c.Phrase = s.Left.Drop(whenAsked), s.Right.Literal()
		}
	}
	for rest = rest.Skip(aroundPermission); len(rest) > 0; rest = rest[1:].Skip(aroundPermission) {
		permission, known := permissionNames[rest[0].Word]
		if !known {
			return nil
		}
		c.Values = append(c.Values, string(permission))
	}
	if c.Values == nil || c.Phrase != "" && !slices.Contains(c.Values, string(page.Location)) {
		return nil
	}
	return []Command{c}
}

var askedFirst = regexp.MustCompile(`(?i)^(?:when|if) (?:the (?:browser|site|page) asks|asked|prompted)` +
	`(?:,? (allow|grant|block|deny) ([^,.;]+)| (?:for|about) ([^,.;]+), (?:click )?(allow|grant|block|deny)(?: it| them)?)\.?$`)

// answerFirst turns "When the browser asks for the camera, allow it" around, as its first half is nothing to wait for.
func answerFirst(step string) string {
	turned := askedFirst.ReplaceAllString(step, "$1$4 $2$3 when the browser asks")
	if words := english.Read(turned); turned == step || permit(words[:1], words[1:]) == nil {
		return step
	}
	return turned
}
