package errand_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/errand/errand"
)

func TestLibraryLinksNoServiceClients(t *testing.T) {
	for _, test := range []struct {
		pkg                    string
		temporal, postgres, s3 bool
	}{
		{pkg: "."},
		{pkg: "./cluster", postgres: true, s3: true},
		{pkg: "./cmd/errand", temporal: true, postgres: true, s3: true},
	} {
		deps, err := exec.CommandContext(t.Context(), "go", "list", "-deps", test.pkg).CombinedOutput()
		if err != nil {
			t.Fatalf("go list -deps %s: %v\n%s", test.pkg, err, deps)
		}
		for client, want := range map[string]bool{"go.temporal.io/": test.temporal, "github.com/jackc/": test.postgres, "github.com/minio/": test.s3} {
			if got := strings.Contains(string(deps), client); got != want {
				t.Errorf("%s links %s: %t, want %t", test.pkg, client, got, want)
			}
		}
	}
}

func TestSharedStoreNamesTheMissingImport(t *testing.T) {
	settings := errand.Settings{Home: t.TempDir()}
	settings.Cluster.DatabaseURL, settings.Cluster.BlobURL = "postgres://127.0.0.1:1/errand", "file://"+t.TempDir()
	settings.Cluster.Temporal.Address = "127.0.0.1:1"
	_, err := errand.New(t.Context(), settings)
	if !errors.Is(err, errand.ErrUsage) || !strings.Contains(err.Error(), `import _ "github.com/errand/errand/cluster"`) {
		t.Errorf("New gave %v", err)
	}
}
