// Batch reads the progress of each project that it is given, several at a time in one browser.
//
//	go run ./examples/batch localhost:3000 "Offline mode" "Design system"
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/errand/errand"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal(`give the tracker's address, which "errand demo --serve" prints, and then the names of projects`)
	}
	if err := printProgress(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func printProgress(address string, projects []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	settings, err := errand.LoadSettings()
	if err != nil {
		return err
	}
	client, err := errand.New(ctx, settings)
	if err != nil {
		return err
	}
	defer client.Close()

	batch := errand.Batch{Request: errand.Request{Task: "Click {{project}}, then read the Progress", URL: address, NoScreenshots: true}}
	for _, project := range projects {
		batch.Rows = append(batch.Rows, map[string]string{"project": project})
	}
	rows, err := client.RunBatch(ctx, batch)
	for i, row := range rows {
		switch {
		case row.Error != nil:
			err = errors.Join(err, fmt.Errorf("%s: %s", projects[i], *row.Error))
		case row.Answer != nil:
			fmt.Printf("%s: %s\n", projects[i], *row.Answer)
		}
	}
	return err
}
