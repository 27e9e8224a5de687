package session

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// LaunchError says that a session's process ended before it was ready.
type LaunchError struct {
	// Output is its standard error.
	Output string
	Status int
}

func (e *LaunchError) Error() string {
	return fmt.Sprintf("the session's process ended with status %d: %s", e.Status, e.Output)
}

// Spawn runs this binary in the session's folder, apart from the terminal and the command's own streams, as a shell
// waits for those to close. It returns once the process has printed a line, which is how that says that it is ready.
func (s Session) Spawn(args ...string) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.OpenFile(s.file(logFile), os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	process := exec.Command(binary, args...)
	process.Dir, process.Stderr, process.SysProcAttr = s.Folder, log, detached()
	// A relative path in the environment would mean another folder there.
	process.Env = append(process.Environ(), "ERRAND_HOME="+s.home)
	ready, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return fmt.Errorf("could not start the session in %s: %w", s.Folder, err)
	}
	defer ready.Close()
	if _, err := bufio.NewReader(ready).ReadString('\n'); err == nil {
		return process.Process.Release()
	}
	_ = process.Wait()
	// The log is read through the open file, as the process may have removed its name.
	output, _ := io.ReadAll(io.NewSectionReader(log, 0, math.MaxInt64))
	_ = os.Remove(log.Name())
	return &LaunchError{Output: strings.TrimSpace(string(output)), Status: process.ProcessState.ExitCode()}
}

var goCrash = regexp.MustCompile(`(?m)^(panic|fatal error): .*`)

// lastWords is what the runtime said as the process crashed, if anything.
func (s Session) lastWords() string {
	log, _ := os.ReadFile(s.file(logFile)) // a session in the foreground has none
	return string(goCrash.Find(log))
}
