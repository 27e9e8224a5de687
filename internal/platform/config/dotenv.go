package config

import (
	"fmt"
	"regexp"
	"strings"
)

// entry is a setting's text and where it came from.
type entry struct {
	value, origin string
	// flaw says why a line could not be read. It matters only if errand needs
	// that setting: a .env often belongs to another program too.
	flaw string
}

var (
	// The prefixes are how sh, cmd and PowerShell set a variable.
	assignment = regexp.MustCompile(`^(?i:export[\s\pZ]+|set[\s\pZ]+|\$env:)?([A-Za-z_]\w*)[\s\pZ]*([=:]?)(.*)$`)
	comment    = regexp.MustCompile(`[\s\pZ]#.*`)
	invisible  = strings.NewReplacer("\u200b", "", "\u2060", "", "\u200e", "", "\u200f", "")
)

// Word processors curl quotes, and not always the right way round.
var quoteFamilies = []string{`"“”„«»`, `'‘’‚`}

// parseDotenv reads NAME=value lines; the last for a name wins. Backslashes
// stay as they are, for the sake of Windows paths, except before a closing quote.
func parseDotenv(text, file string) map[string]entry {
	entries := map[string]entry{}
	lines := strings.Split(invisible.Replace(text), "\n")
	for i := 0; i < len(lines); i++ {
		parts := assignment.FindStringSubmatch(strings.TrimSpace(lines[i]))
		if parts == nil {
			continue
		}
		e := entry{origin: fmt.Sprintf("%s, line %d", file, i+1)}
		if parts[2] == "" {
			e.flaw = `has no "="`
		} else {
			var spanned int
			e.value, spanned, e.flaw = parseValue(parts[3], lines[i+1:])
			i += spanned
		}
		entries[parts[1]] = e
	}
	return entries
}

// parseValue also returns how many of the following lines a quoted value takes up.
func parseValue(text string, following []string) (value string, spanned int, flaw string) {
	trimmed := []rune(strings.TrimSpace(text))
	for _, quotes := range quoteFamilies {
		if len(trimmed) == 0 || !strings.ContainsRune(quotes, trimmed[0]) {
			continue
		}
		closed := regexp.MustCompile(`(?s)^(.*?)[` + quotes + `][\s\pZ]*;?[\s\pZ]*(?:#[^\n]*)?$`)
		value = string(trimmed[1:])
		for {
			if parts := closed.FindStringSubmatch(value); parts != nil {
				return strings.ReplaceAll(parts[1], `\`+quotes[:1], quotes[:1]), spanned, ""
			}
			// A forgotten quote must not swallow the settings below it.
			if spanned == len(following) || isSetting(following[spanned]) {
				return "", 0, "has a quote that is never closed"
			}
			value += "\n" + following[spanned]
			spanned++
		}
	}
	return strings.TrimSpace(comment.ReplaceAllString(text, "")), 0, ""
}

func isSetting(line string) bool {
	parts := assignment.FindStringSubmatch(strings.TrimSpace(line))
	return parts != nil && parts[2] == "=" && strings.Trim(parts[3], "=") != ""
}
