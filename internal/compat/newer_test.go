package compat

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/store"
)

// The database's own version is tested in package store.

func (u user) wantRefused(t *testing.T, args ...string) {
	t.Helper()
	if _, said, err := u.try(t, args...); err == nil || !strings.Contains(said, "upgrade errand") {
		t.Errorf("errand %q ended with %v, and said: %s", args, err, said)
	}
}

func TestANewerFileIsRefusedAndLeftUntouched(t *testing.T) {
	eachFrozen(t, func(t *testing.T, u user) {
		for name, c := range map[string]struct {
			content  string
			commands [][]string
		}{
			"ticket.yaml":    {"version: 99\nsteps: {}\n", [][]string{{"flow", "run", "ticket.yaml"}, {"flow", "save", u.runs(t)[1].ID, "ticket.yaml"}}},
			"ticket.vbrec":   {`{"format":"vbrec","version":99,"metadata":[],"events":{}}`, [][]string{{"replay", "ticket.vbrec"}}},
			"home/apps.json": {`{"version":99,"apps":{}}`, [][]string{{"apps"}, {"apps", "add", "Shop", "shop.localhost"}, {"apps", "rm", "Desk"}}},
		} {
			old := u.read(t, name)
			check(t, os.WriteFile(u.path(name), []byte(c.content), 0o600))
			for _, command := range c.commands {
				u.wantRefused(t, command...)
			}
			if got := u.read(t, name); got != c.content {
				t.Errorf("%s has become %.100q", name, got)
			}
			check(t, os.WriteFile(u.path(name), []byte(old), 0o600))
		}
	})
}

func TestANewerSignInIsRefusedAndLeftUntouched(t *testing.T) {
	eachFrozen(t, func(t *testing.T, u user) {
		u, site := u.atDesk(t)
		s, err := store.Open(t.Context(), u.path("home"))
		check(t, err)
		defer func() { _ = s.Close() }()
		saved := func() store.SignIn {
			row, err := s.SignIn(t.Context(), "default", "Desk")
			check(t, err)
			return row
		}
		newerState, err := crypt.Shared(strings.TrimSpace(u.read(t, "home/key"))).Seal("sign-in default/"+saved().ID, []byte(`{"version":99,"cookies":{}}`))
		check(t, err)
		newerSeal := append([]byte("errand\x63"), saved().Sealed[len("errand")+1:]...)
		for _, sealed := range [][]byte{newerState, newerSeal} {
			row := saved()
			row.Sealed = sealed
			_, err := s.SwapSignIn(t.Context(), row)
			check(t, err)
			u.wantRefused(t, "run", "--app", "Desk", "--var", "title=Bench", writing)
			u.wantRefused(t, "logins", "export", "Desk", "-")
			u.wantRefused(t, "logins", "import", "Desk", "said/sign-in.json")
			if site.wantHeard(t); !bytes.Equal(saved().Sealed, sealed) {
				t.Error("the sign-in has changed")
			}
		}
	})
}
