package hint

import (
	"cmp"
	"math"
	"slices"
)

// Baselines are tasks to embed with a goal. What unrelated texts score differs
// widely from one model to the next, and these show what it is for this one.
var Baselines = []string{
	"Book a table for two at a Greek restaurant",
	"Look up tomorrow's tide times for the harbour",
	"Renew the dog licence and pay the fee",
}

// An example is related if it is at least this far along the way from unrelated to the same.
const leastCloseness = 0.35

// Nearest returns the examples that mean something like the goal, the nearest first.
func Nearest(goal []float32, yardsticks [][]float32, examples []Example) []Example {
	var unrelated []float64
	for _, vector := range yardsticks {
		unrelated = append(unrelated, cosine(goal, vector))
	}
	slices.Sort(unrelated)
	floor := max(0, unrelated[len(unrelated)/2]) // the median, as the goal may be like one of them
	var near []Example
	scores := map[string]float64{}
	for _, e := range examples {
		if score := cosine(goal, e.Vector); score > floor+leastCloseness*(1-floor)+roundingError {
			near, scores[e.RunID] = append(near, e), score
		}
	}
	slices.SortStableFunc(near, func(a, b Example) int { return cmp.Compare(scores[b.RunID], scores[a.RunID]) })
	return near
}

const roundingError = 1e-6

// cosine is 0 for vectors that cannot be compared.
func cosine(a, b []float32) float64 {
	if len(a) != len(b) {
		return 0
	}
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if aa == 0 || bb == 0 {
		return 0
	}
	return ab / math.Sqrt(aa*bb)
}
