package cli

import "os"

// inBackground is false, as a Windows console has no job control.
func inBackground(*os.File) bool { return false }
