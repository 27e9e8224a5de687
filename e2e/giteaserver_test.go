package e2e

import (
	"errors"
	"net/http"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/harness/giteaserver"
	"github.com/errand/errand/internal/harness/services"
)

const giteaUser, giteaPassword = giteaserver.User, giteaserver.Password

// gitea is the address of a running Gitea.
type gitea string

// startGitea starts a Gitea that holds the sample data, until the test ends.
func startGitea(t *testing.T) gitea {
	address, stop, err := giteaserver.Start(t.Context(), t.TempDir())
	if errors.Is(err, services.ErrNoMicromamba) {
		chromiumtest.Skip(t, err.Error())
	}
	check(t, err)
	t.Cleanup(func() { check(t, stop()) })
	return gitea(address)
}

func (g gitea) page(t *testing.T, path string) string {
	t.Helper()
	content, err := giteaserver.Request(t.Context(), string(g), http.MethodGet, path, nil)
	check(t, err)
	return string(content)
}

func giteaAPI[T any](t *testing.T, g gitea, path string) T {
	t.Helper()
	reply, err := giteaserver.API[T](t.Context(), string(g), http.MethodGet, path, nil)
	check(t, err)
	return reply
}

func freePort(t *testing.T) int {
	port, err := services.FreePort()
	check(t, err)
	return port
}
