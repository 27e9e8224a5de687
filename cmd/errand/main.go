// Errand does tasks, written in plain English, in a real browser.
package main

import (
	"os"

	_ "github.com/errand/errand/cluster" // the drivers of the shared store
	"github.com/errand/errand/internal/frontend/cli"
	"github.com/errand/errand/internal/heap"
)

func main() {
	heap.Restrain()
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
