package engine

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/platform/config"
)

func TestASignInIsSealedSharedAndRemoved(t *testing.T) {
	home, at := t.TempDir(), startTarget{site: "my-shop.test:3000", host: "my-shop.test:3000"}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	client := func(key string) *Client {
		c, err := New(t.Context(), config.Settings{Home: home, Key: strings.Repeat(key, 32)})
		must(err)
		t.Cleanup(func() { _ = c.Close() })
		return c
	}
	c := client("a")
	empty, err := c.loadSignIn(t.Context(), at)
	must(err)
	must(c.keepSignIn(t.Context(), empty, storagestate.State{Cookies: []storagestate.Cookie{{Name: "old", Value: "1"}}}))
	if listed, err := c.SignIns(t.Context()); err != nil || len(listed) != 1 || listed[0].Site != at.site {
		t.Fatalf("listed %v, %v", listed, err)
	}

	loaded, err := c.loadSignIn(t.Context(), at)
	must(err)
	keep := func(c *Client, name string) error {
		return c.keepSignIn(t.Context(), loaded, storagestate.State{Cookies: append(slices.Clip(loaded.state.Cookies), storagestate.Cookie{Name: name})})
	}
	var runs sync.WaitGroup
	for i := range 6 {
		other := client("a")
		runs.Go(func() { _ = keep(other, fmt.Sprint(i)) })
	}
	runs.Wait()
	if now, err := c.loadSignIn(t.Context(), at); err != nil || len(now.state.Cookies) != 7 {
		t.Errorf("six runs each added a cookie to one, and left %v, %v", now.state.Cookies, err)
	}

	keyless := client("b")
	if _, err := keyless.loadSignIn(t.Context(), at); err == nil || !strings.Contains(err.Error(), "errand logins rm "+at.site) {
		t.Errorf("without the key: %v", err)
	}
	must(keyless.Profile("").Forget(t.Context(), at.site))
	must(keep(c, "late"))
	if listed, _ := c.SignIns(t.Context()); len(listed) > 0 {
		t.Errorf("a run brought back a sign-in that was removed: %v", listed)
	}
}
