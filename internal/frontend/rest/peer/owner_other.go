//go:build !linux && !darwin && !windows

package peer

import (
	"errors"
	"runtime"
)

func checkOwner(ends) error { return errors.New("errand has no way to ask " + runtime.GOOS) }
