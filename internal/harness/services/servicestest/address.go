package servicestest

import (
	"fmt"
	"testing"

	"github.com/errand/errand/internal/harness/services"
)

// DeadURL is an address on loopback where nothing listens. That of a closed test server would not do, as the next one may get its port.
func DeadURL(t testing.TB) string {
	t.Helper()
	port, err := services.FreePort()
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("http://127.0.0.1:%d", port)
}
