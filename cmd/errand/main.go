// Errand does tasks, written in plain English, in a real browser.
package main

import (
	"os"
	"runtime/debug"

	_ "github.com/errand/errand/cluster" // the drivers of the shared store
	"github.com/errand/errand/internal/frontend/cli"
)

func main() {
	// Snapshots of a large page fill most of the heap, which by default would double between collections.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
