//go:build unix

package services

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// detach lets a server outlive its terminal, and hands it the lock on its log.
func detach(server *exec.Cmd, log *os.File) error {
	if server.SysProcAttr == nil {
		server.SysProcAttr = &syscall.SysProcAttr{}
	}
	server.SysProcAttr.Setsid = true
	return syscall.Flock(int(log.Fd()), syscall.LOCK_EX)
}

// unprivileged has root run a command as nobody, and gives that user these files. PostgreSQL refuses to run as root.
func unprivileged(command *exec.Cmd, files ...string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return fmt.Errorf("PostgreSQL refuses to run as root: %w; run this as another user", err)
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
	err = errors.Join(uidErr, gidErr)
	for _, file := range files {
		err = errors.Join(err, os.Chown(file, uid, gid))
	}
	return err
}
