package english

import (
	"slices"
	"strings"
)

var smallWords = strings.Fields(`a an and are as at be by do does for from how i in into is it its me my of on or that the
	their then there this to was what when where which who whose with you`)

// Asides are what people add to a request to say how soon or how gladly. After a value without quotes, they may be a part of it or not.
const Asides Terms = "asap|a.s.a.p|pls|plz|thx|pronto|urgently|immediately|quickly|right away|right now|straight away|at once|" +
	"as soon as possible|if possible|if you can|when you can"

// Keywords lists the words of a text that say what it is about: folded, singular, and each once.
func Keywords(text string) []string {
	words := slices.DeleteFunc(strings.Fields(Fold(text)), func(word string) bool { return slices.Contains(smallWords, word) })
	for i, word := range words {
		words[i] = Singular(word)
	}
	slices.Sort(words)
	return slices.Compact(words)
}
