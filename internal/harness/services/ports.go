package services

import (
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync/atomic"
)

// These ports lie below those that any system gives to a listener on port 0. One of those could go to another test's server in the
// seconds before a program binds it, and that server would then answer in the program's place.
const firstPort, portCount = 20000, 12000

var (
	// Each process starts at a place of its own, since several packages are tested at once.
	portOffset = rand.IntN(portCount)
	portsTried atomic.Int32
)

// FreePort returns a port on loopback for a program that is yet to start. It goes round all its ports before it repeats one.
func FreePort() (int, error) {
	var err error
	for range portCount {
		port := firstPort + (portOffset+int(portsTried.Add(1)))%portCount
		var listener net.Listener
		if listener, err = net.Listen("tcp", loopback(port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("found no free port from %d to %d: %w", firstPort, firstPort+portCount-1, err)
}

func freePorts(n int) (ports []int, err error) {
	ports = make([]int, n)
	for i := range ports {
		if ports[i], err = FreePort(); err != nil {
			return nil, err
		}
	}
	return ports, nil
}

func loopback(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

func listens(port int) bool {
	connection, err := net.Dial("tcp", loopback(port))
	return err == nil && connection.Close() == nil
}
