package hint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
)

var (
	address = regexp.MustCompile(`\S+://\S+|\S+:\d{2,5}\S*|\bwww\.\S+`)
	// Any task may say these, so two that share them have nothing in common yet.
	commonWords = english.Keywords(`about add after all any app button called can change check choose click create enter every
		field fill find first get give go has have last link make many much named navigate new not now one open out page please press
		put secret see select set should show site some tell that them these titled type up use value verify visit`)
)

// Words lists the words that tell what a task is about.
func Words(task string) []string {
	return slices.DeleteFunc(english.Keywords(address.ReplaceAllString(task, " ")), func(word string) bool {
		return len(word) < 2 || slices.Contains(commonWords, word) || !strings.ContainsFunc(word, unicode.IsLetter)
	})
}

// sharesEnough asks for one word on the same host, where any way to the same thing helps, and elsewhere for half.
func sharesEnough(goal, task []string, sameHost bool) bool {
	shared := 0
	for _, word := range goal {
		if slices.Contains(task, word) {
			shared++
		}
	}
	return shared > 0 && (sameHost || 2*shared >= min(len(goal), len(task)))
}
