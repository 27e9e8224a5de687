package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// serveReports has a link to a report for the ?id of its page. Every report has the same name.
func serveReports(t *testing.T) string {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><form action="/report"><label>Id <input name="id"></label><button>Download report</button></form>
			<p><a href="/cut">cut.csv</a><p><a href="/odd">odd.txt</a>`)
	})
	mux.HandleFunc("/report", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", `inline; filename="report.txt"`)
		_, _ = io.WriteString(w, "report "+r.FormValue("id"))
	})
	mux.HandleFunc("/cut", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="cut.csv"`)
		w.Header().Set("Content-Length", "9000")
		_, _ = io.WriteString(w, strings.Repeat("a,b\n", 1000))
	})
	mux.HandleFunc("/odd", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="../../odd.txt"`)
		_, _ = io.WriteString(w, "odd")
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// contentsOf returns those of a folder's files, sorted.
func contentsOf(t *testing.T, folder string) (contents []string) {
	entries, err := os.ReadDir(folder)
	check(t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		check(t, err)
		contents = append(contents, string(content))
	}
	slices.Sort(contents)
	return contents
}

func TestDownloadsOfRunsAndRowsShareAFolder(t *testing.T) {
	t.Parallel()
	u, url := newUser(t), serveReports(t)
	folder := filepath.Join(u.folder, "new", "files")
	const task = "Type {{id}} into Id\nDownload the report\nVerify that the downloaded file is named report.txt\nVerify that the downloaded file contains \"report {{id}}\""
	o := u.run(t, url, task, "--var", "id=0", "--downloads", "new/files")
	if o.wantSuccess(t); len(o.Downloads) != 1 || !strings.HasSuffix(o.Downloads[0], filepath.Join("new", "files", "report.txt")) {
		t.Fatalf("the downloads are %q", o.Downloads)
	}
	check(t, os.WriteFile(filepath.Join(u.folder, "ids.csv"), []byte("id\n1\n2\n3\n4\n"), 0o644))
	for _, args := range []string{"flow save last report.yaml", "flow run report.yaml --each ids.csv --downloads new/files --evidence none"} {
		cmd := exec.CommandContext(t.Context(), u.binary, strings.Fields(args)...)
		cmd.Dir, cmd.Env = u.folder, append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("errand %s: %v\n%s", args, err, output)
		}
	}
	if got := fmt.Sprint(contentsOf(t, folder)); got != "[report 0 report 1 report 2 report 3 report 4]" {
		t.Errorf("the folder's files hold %s", got)
	}
}

func TestADownloadStaysInItsFolderAndIsWhole(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	o := u.run(t, serveReports(t), "Download odd.txt\nDownload cut.csv", "--downloads", "a/b/files", "--evidence", "none")
	o.wantFailure(t, `the download of "cut.csv" broke off`)
	if got := fmt.Sprint(contentsOf(t, filepath.Join(u.folder, "a/b/files"))); got != "[odd]" || len(o.Downloads) != 1 {
		t.Errorf("the folder's files hold %.60s, and the downloads are %q", got, o.Downloads)
	}
}
