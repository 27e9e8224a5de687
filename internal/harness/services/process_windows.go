package services

import (
	"errors"
	"os"
	"os/exec"
)

func detach(*exec.Cmd, *os.File) error {
	return errors.New("the services cannot be started on Windows; use WSL")
}

func unprivileged(*exec.Cmd, ...string) error { return nil }
