//go:build unix

package peer

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// checkWithLsof asks lsof for the user's own sockets, which is all that it shows without root. It serves macOS, and can be tested on Linux.
func checkWithLsof(program string, e ends, user int) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	listed, err := exec.CommandContext(ctx, program, "-nPw", "-Fn", "-a", "-u", strconv.Itoa(user), fmt.Sprint("-iTCP:", e.client.Port())).Output()
	// The server's own end is listed too, the other way round.
	if slices.Contains(strings.Fields(string(listed)), fmt.Sprintf("n%s->%s", e.client, e.server)) {
		return nil
	}
	if exit, ran := errors.AsType[*exec.ExitError](err); err == nil || ran && exit.ExitCode() == 1 {
		return ErrStranger
	}
	return fmt.Errorf("could not run %s: %w", program, err)
}
