package peer

import (
	"net"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

// connect returns both ends of a connection to a listener of the test's own.
func connect(t *testing.T, address string) (client, server net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		chromiumtest.Skip(t, "this machine has no such loopback address: "+err.Error())
	}
	defer listener.Close()
	if client, err = net.Dial("tcp", listener.Addr().String()); err == nil {
		server, err = listener.Accept()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = client.Close(), server.Close() })
	return client, server
}

func TestOnesOwnConnectionPasses(t *testing.T) {
	for _, address := range []string{"127.0.0.1:0", "[::1]:0"} {
		t.Run(address, func(t *testing.T) {
			_, server := connect(t, address)
			if err := Check(Note(t.Context(), server)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAnUnknownConnectionDoesNot(t *testing.T) {
	pipe, _ := net.Pipe()
	if Check(t.Context()) == nil || Check(Note(t.Context(), pipe)) == nil {
		t.Error("it passed")
	}
}
