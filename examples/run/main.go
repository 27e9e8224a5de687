// Run creates a project in the practice tracker, and prints how each step went.
//
//	go run ./examples/run localhost:3000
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
	if len(os.Args) != 2 {
		log.Fatal(`give the tracker's address, which "errand demo --serve" prints`)
	}
	if err := createProject(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func createProject(address string) error {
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

	result, err := client.Run(ctx, errand.Request{
		Task: "Click New project. Type {{name}} into Name. Choose High from Priority. Click Create project.",
		Vars: map[string]string{"name": "Made in Go"},
		URL:  address,
	})
	if err != nil {
		return err
	}
	for _, step := range result.Steps {
		fmt.Println(step.Status, step.Text)
	}
	// A task that fails is a result, not an error.
	if result.Status != errand.Succeeded {
		return errors.New(*result.Error)
	}
	fmt.Println("The guide is in", result.Guide)
	return nil
}
