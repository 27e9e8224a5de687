package errand

import "testing"

func TestASecretThatIsStoredAnewIsReadAnew(t *testing.T) {
	client := newClient(t, Settings{Key: "a key that is long enough for this test"})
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
