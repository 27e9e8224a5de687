// Package heap keeps the command's memory close to what it uses.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets a heap double between collections. A large one here is a few snapshots of a large page, and has less room.
const (
	roomy        = 12 << 20
	leastPercent = 15
)

// Restrain has the collector run sooner as the heap grows, unless GOGC says when.
func Restrain() {
	if os.Getenv("GOGC") == "" {
		afterEachCollection()
	}
}

func afterEachCollection() {
	// Large enough not to share its block with something that lives on.
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
		afterEachCollection()
	}, struct{}{})
}

func percentFor(live uint64) int {
	return max(int(100*roomy/max(live, roomy)), leastPercent)
}
