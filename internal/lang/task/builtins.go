package task

import (
	"crypto/sha256"
	"time"
)

// Unique names the built-in value that no two runs share.
const Unique = "unique"

// BuiltIns returns the values that a task has without being given them, for a run that begins at a time.
// Each seed gives another {{unique}}.
func BuiltIns(now time.Time, seed string) map[string]string {
	return map[string]string{
		"today":     now.Format(time.DateOnly),
		"tomorrow":  now.AddDate(0, 0, 1).Format(time.DateOnly),
		"yesterday": now.AddDate(0, 0, -1).Format(time.DateOnly),
		"now":       now.Format("2006-01-02 15:04"),
		Unique:      uniqueOf(seed),
	}
}

// IsBuiltIn reports whether a name has a value even if none is given.
func IsBuiltIn(name string) bool {
	_, is := BuiltIns(time.Time{}, "")[FoldName(name)]
	return is
}

// uniqueOf starts with a letter, as a user's name must, and has no vowel to spell a word with.
func uniqueOf(seed string) string {
	const letters, digits, length = "bcdfghjkmnpqrstvwxz", "23456789", 8
	sum := sha256.Sum256([]byte(seed))
	value := sum[:length]
	for i, random := range value {
		from := letters + digits
		if i == 0 {
			from = letters
		}
		value[i] = from[int(random)%len(from)]
	}
	return string(value)
}
