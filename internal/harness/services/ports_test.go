package services

import (
	"net"
	"testing"
)

func TestFreePortPassesOverPortsInUseAndRepeatsNone(t *testing.T) {
	first, err := FreePort()
	if err != nil {
		t.Fatal(err)
	}
	taken := firstPort + (first+1-firstPort)%portCount
	// If this fails, another program has the port, which serves as well.
	if listener, err := net.Listen("tcp", loopback(taken)); err == nil {
		defer listener.Close()
	}
	ports, err := freePorts(50)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[int]bool{first: true, taken: true}
	for _, port := range ports {
		// Linux starts the ports that it gives out at 32768, and macOS and Windows at 49152.
		if seen[port] || port >= 32768 {
			t.Errorf("got port %d after %d, with %d in use", port, first, taken)
		}
		seen[port] = true
	}
}
