package engine

import (
	"slices"
	"testing"

	"github.com/errand/errand/internal/platform/config"
)

func TestASecretThatIsStoredAnewIsReadAnew(t *testing.T) {
	client := newClient(t, config.Settings{Key: "a key that is long enough for this test"})
	for _, value := range []string{"first value", "second value"} {
		if err := client.SetSecret(t.Context(), Secret{Name: "door"}, value); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			if known, err := client.knownSecrets(t.Context()); known["door"].Value != value {
				t.Errorf("got %q and %v, want %q", known["door"].Value, err, value)
			}
		}
	}
}

func TestASettingBindsAStoredSecret(t *testing.T) {
	t.Setenv("ERRAND_SITES_DOOR", "b.test")
	t.Setenv("ERRAND_SITES_NOTHING", "b.test")
	client := newClient(t, config.Settings{Key: "a key that is long enough for this test"})
	if err := client.SetSecret(t.Context(), Secret{Name: "door", Sites: []string{"a.test"}}, "open sesame"); err != nil {
		t.Fatal(err)
	}
	known, err := client.knownSecrets(t.Context())
	if door := known["door"]; len(known) != 1 || door.Value != "open sesame" || door.problem != nil || !slices.Equal(door.Sites, []string{"b.test"}) {
		t.Errorf("got %+v and %v", known, err)
	}
}
