package crypt

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/zalando/go-keyring"
)

// keyringPatience is how long a locked keyring may ask for its password.
const keyringPatience = 20 * time.Second

var errNoKeyring = errors.New("there is no OS keyring")

// keyringPlace has one entry a home, so that making a key for one can never replace another's.
func keyringPlace(home string) *place {
	const service = "errand"
	usable := hasKeyring()
	return &place{
		name: "the OS keyring",
		read: func() (key, error) {
			if !usable {
				return "", nil
			}
			held, err := patiently(func() (string, error) { return keyring.Get(service, home) })
			usable = err == nil || errors.Is(err, keyring.ErrNotFound)
			return key(held), nil
		},
		write: func(fresh key) error {
			if !usable {
				return errNoKeyring
			}
			_, err := patiently(func() (string, error) { return "", keyring.Set(service, home, string(fresh)) })
			return err
		},
	}
}

var hasKeyring = func() bool {
	return keyringOn(runtime.GOOS, os.LookupEnv, fmt.Sprintf("/run/user/%d/bus", os.Getuid()))
}

// keyringOn spares a server the session bus that asking would try to start. MCP clients and cron
// leave out the bus's address, and the D-Bus library then finds the socket in its usual place.
func keyringOn(system string, lookupEnv func(string) (string, bool), usualBus string) bool {
	if system == "darwin" || system == "windows" {
		return true
	}
	if address, set := lookupEnv("DBUS_SESSION_BUS_ADDRESS"); set {
		return address != ""
	}
	_, err := os.Stat(usualBus)
	return err == nil
}

func patiently(ask func() (string, error)) (string, error) {
	type reply struct {
		text string
		err  error
	}
	replies := make(chan reply, 1)
	go func() {
		text, err := ask()
		replies <- reply{text, err}
	}()
	select {
	case r := <-replies:
		return r.text, r.err
	case <-time.After(keyringPatience):
		return "", errNoKeyring
	}
}
