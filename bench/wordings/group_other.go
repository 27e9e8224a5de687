//go:build !unix

package main

import (
	"errors"
	"os/exec"
)

func startGroup(*exec.Cmd) (func(), error) {
	return nil, errors.New("the apps of this benchmark run only on Linux")
}
