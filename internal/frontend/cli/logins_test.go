package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestASignInReplacesOnlyAStorageState(t *testing.T) {
	for old, replaced := range map[string]bool{
		"{\n  \"cookies\": [],\n  \"origins\": []\n}": true, `{"origins":[]}`: true, "{}\n": true, `{"name": "app"}`: false, "task: Click Save": false,
	} {
		path := filepath.Join(t.TempDir(), "user.json")
		if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		err := storageStateFile.WritePrivate(path, []byte("new"))
		if now, _ := os.ReadFile(path); (err == nil) != replaced || (string(now) == "new") != replaced {
			t.Errorf("%q became %q (%v)", old, now, err)
		}
	}
}
