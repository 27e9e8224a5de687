package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/player"
)

func (p *program) replayCommand() *cobra.Command {
	var port uint16
	var noOpen bool
	cmd := &cobra.Command{
		Use:     "replay RUN|FILE",
		Short:   "Play a run's recording, or a .vbrec file, in your browser",
		Example: "  errand replay last\n  errand replay create-project.vbrec",
		Args:    takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			handler, err := p.playerOf(cmd, args)
			if err != nil {
				return err
			}
			return p.servePlayer(cmd.Context(), handler, port, !noOpen)
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "the port on 127.0.0.1 (default: any that is free)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	return cmd
}

func (p *program) playerOf(cmd *cobra.Command, args []string) (handler http.Handler, err error) {
	// No run's id has a dot or a slash.
	if info, err := os.Stat(args[0]); err == nil && !info.IsDir() || strings.ContainsAny(args[0], `./\`) {
		return engine.FilePlayer(args[0])
	}
	err = p.onClient(func(ctx context.Context, client *engine.Client, args []string) error {
		handler, err = client.Player(ctx, args[0])
		return err
	})(cmd, args)
	return handler, err
}

// servePlayer serves until it is interrupted, which is its ordinary end.
func (p *program) servePlayer(ctx context.Context, handler http.Handler, port uint16, open bool) error {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil {
		return usageError{fmt.Errorf("could not serve the player: %w; choose another --port", err)}
	}
	// The machine's other users can reach the port, but cannot guess the path.
	path := "/" + strings.ToLower(rand.Text())
	routes := http.NewServeMux()
	routes.Handle(path+"/", http.StripPrefix(path, handler))
	server := &http.Server{Handler: player.LoopbackOnly(routes), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()

	address := "http://" + listener.Addr().String() + path + "/"
	p.stdout.line(address)
	if open && openInBrowser(address) {
		p.stderr.line("Playing in your browser. Press Ctrl-C to stop.")
	} else {
		p.stderr.line("Open that address in a browser. Press Ctrl-C to stop.")
	}
	if err := server.Serve(listener); ctx.Err() == nil {
		return fmt.Errorf("could not go on serving the player: %w; run the command again", err)
	}
	return nil
}

func openInBrowser(address string) bool {
	opener := exec.Command("xdg-open", address)
	switch {
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", address)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return false
	}
	if opener.Start() != nil {
		return false
	}
	go func() { _ = opener.Wait() }()
	return true
}
