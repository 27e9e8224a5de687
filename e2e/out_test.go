package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOutHoldsOnlyWhatARunHasRead(t *testing.T) {
	t.Parallel()
	u, s := newUser(t), serveSite(t, pageFile{files: map[string][]byte{
		"/index.html": []byte(`<table><tr><th>Plant<th>Note<tr><td>Fern<td>=1+1<tr><td>Ivy<td>Shade, damp</table>`),
	}})
	const both = "Plant,Note\r\nFern,'=1+1\r\nIvy,\"Shade, damp\"\r\n"
	// In order: each run finds the file that the one before has left.
	for _, run := range []struct {
		task, file string
		exitStatus int
	}{
		{"Read the table", both, 0},
		{"Read the rows where Plant is Fern\nFail", both, 1},
		{`Verify that the page shows "Fern"`, both, 1},
		{"Read the rows where Plant is Oak", "Plant,Note\r\n", 0},
	} {
		o := u.run(t, s.server.URL, run.task, "--out", "plants.csv", "--evidence", "none")
		if got, err := os.ReadFile(filepath.Join(u.folder, "plants.csv")); string(got) != run.file || o.exitStatus != run.exitStatus {
			t.Errorf("after %q the exit status is %d, and the file holds %q (%v); want %d and %q", run.task, o.exitStatus, got, err, run.exitStatus, run.file)
		}
	}
}
