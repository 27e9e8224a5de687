// Services installs, starts, checks or stops PostgreSQL, Temporal and S3 on loopback. It is run from the repository's root.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/errand/errand/internal/harness/services"
)

func main() {
	if err := run(strings.Join(os.Args[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(command string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	switch command {
	case "start":
		set, err := services.Start(ctx, ".")
		if err == nil {
			fmt.Printf("PostgreSQL, Temporal and S3 are running on loopback, with their data and logs in %s.\n"+
				"The tests find them. For errand itself: . %s/env\n", set.Data, services.Folder)
		}
		return err
	case "install":
		_, _, err := services.Install(ctx)
		return err
	case "check":
		_, err := services.Find(".")
		return err
	case "stop":
		return services.Stop(".")
	}
	return errors.New("usage: services install|start|check|stop")
}
