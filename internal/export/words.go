package export

import (
	"cmp"
	"regexp"
	"strings"
)

// At four bytes a character, this stays within the 255 bytes of a file name.
const longestName = 50

var (
	notInName = regexp.MustCompile(`[^\pL\pM\pN]+`)
	// Windows takes these names for devices, in any folder.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// folderName turns words from a task or a page into one harmless part of a path.
func folderName(words, fallback string) string {
	name := []rune(strings.Trim(notInName.ReplaceAllString(strings.ToLower(words), "_"), "_"))
	short := strings.TrimRight(string(name[:min(len(name), longestName)]), "_")
	if deviceName.MatchString(short) {
		return short + "_" + fallback
	}
	return cmp.Or(short, fallback)
}

// sentence puts the steps on one line, without the numbers or bullets that they were written with.
func sentence(steps []string, fallback string) string {
	parts := make([]string, len(steps))
	for i, step := range steps {
		parts[i] = strings.TrimRight(strings.Join(strings.Fields(step), " "), ".")
	}
	return cmp.Or(strings.Join(parts, "; "), fallback)
}
