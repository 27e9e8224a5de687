package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// inBackground is false, as a Windows console has no job control.
func inBackground(*os.File) bool { return false }

// enableEscapes reports whether a console will obey escapes. Until it is asked to, it prints them as they are.
func enableEscapes(screen *os.File) bool {
	var mode uint32
	console := windows.Handle(screen.Fd())
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
