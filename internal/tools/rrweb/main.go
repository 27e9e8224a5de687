// Command rrweb fetches the pinned rrweb scripts into a folder, for "make build" to embed.
//
//	go run ./internal/tools/rrweb FOLDER
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/errand/errand/internal/export/rrweb"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: rrweb FOLDER")
		os.Exit(2)
	}
	if err := rrweb.Fetch(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
