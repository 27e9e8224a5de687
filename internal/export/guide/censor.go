package guide

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
)

const (
	// An address may be cut short anywhere after its @.
	emailPattern = `[\pL\pN._%+'-]+(?:@|%40)[\pL\pN-]+(?:\.[\pL\pN-]+)*`
	// This much of a named text's start, before the ellipsis of a shortened one, is blurred too.
	tellingStart, longestCut = 3, 120
)

// censor finds what a guide must not show. The journal has a mask for each secret, which is always among that.
type censor struct {
	pattern *regexp.Regexp // nil if nothing more was asked for
}

func newCensor(named []string, emails bool) censor {
	var patterns []string
	if emails {
		patterns = append(patterns, emailPattern)
	}
	for _, text := range named {
		if text = oneLine(text); text != "" {
			patterns = append(patterns, spelling(text))
		}
	}
	if patterns == nil {
		return censor{}
	}
	pattern, err := regexp.Compile("(?i)" + strings.Join(patterns, "|"))
	if err != nil {
		pattern = regexp.MustCompile(`(?s).+`) // there is too much to look for, so all is blurred
	}
	pattern.Longest()
	return censor{pattern}
}

// spelling is a pattern for a text, whole or cut short.
func spelling(text string) string {
	var pattern, closing strings.Builder
	for i, char := range []rune(text) {
		if i >= tellingStart && i < longestCut {
			pattern.WriteString("(?:…|")
			closing.WriteString(")")
		}
		if char == ' ' {
			pattern.WriteString(`[\s\pZ+]*`) // an address writes a space as a plus
		} else {
			pattern.WriteString(regexp.QuoteMeta(string(char)))
		}
	}
	return pattern.String() + closing.String()
}

func (c censor) asked() bool { return c.pattern != nil }

func (c censor) objects(text string) bool {
	return strings.Contains(text, journal.Mask) || c.asked() && c.pattern.MatchString(text)
}

func (c censor) text(text string) string {
	if !c.asked() {
		return text
	}
	return c.pattern.ReplaceAllLiteralString(text, journal.Mask)
}

// caption blurs across spans, as a person's own caption may have half of a name in bold.
func (c censor) caption(caption Caption) Caption {
	clean := slices.Clone(caption)
	if !c.asked() {
		return clean
	}
	finds, at := c.pattern.FindAllStringIndex(caption.String(), -1), 0
	for i, span := range caption {
		var text strings.Builder
		done := 0
		for _, find := range finds {
			if start, end := find[0]-at, find[1]-at; end > 0 && start < len(span.Text) {
				text.WriteString(span.Text[done:max(start, 0)] + journal.Mask)
				done = min(end, len(span.Text))
			}
		}
		clean[i].Text, at = text.String()+span.Text[done:], at+len(span.Text)
	}
	return clean
}
