package hint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

const mostHints = 3

// Pick returns the outlines to show for a goal, from a full-text search's matches and from [Nearest], each with its best first.
func Pick(host, goal string, matches, nearest []Example) []string {
	words := Words(goal)
	matches = slices.DeleteFunc(slices.Clone(matches), func(e Example) bool { return !sharesEnough(words, Words(e.Task), e.Host == host) })

	// Reciprocal rank fusion: the two searches' own scores have no common scale.
	const damping, homeLead = 60, 1
	scores := map[string]float64{}
	for _, ranking := range [][]Example{matches, nearest} {
		for rank, e := range ranking {
			if _, seen := scores[e.RunID]; !seen && e.Host == host {
				scores[e.RunID] = homeLead
			}
			scores[e.RunID] += 1 / float64(damping+rank)
		}
	}
	candidates := slices.Concat(matches, nearest)
	slices.SortStableFunc(candidates, func(a, b Example) int { return cmp.Compare(scores[b.RunID], scores[a.RunID]) })

	var picked []Example
	var outlines []string
	for _, e := range candidates {
		if len(picked) < mostHints && !slices.ContainsFunc(picked, e.repeats) {
			picked, outlines = append(picked, e), append(outlines, e.Outline)
		}
	}
	return outlines
}

// repeats also knows a task with other values, by its actions.
func (e Example) repeats(other Example) bool {
	_, actions, _ := strings.Cut(e.Outline, "\n")
	_, others, _ := strings.Cut(other.Outline, "\n")
	return actions == others || english.Fold(e.Task) == english.Fold(other.Task)
}
