package e2e

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

var batchRows = flag.Int("batch-rows", 8, "how many rows TestBatch has")

func (u user) command(t *testing.T, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), u.binary, arguments...)
	cmd.Dir, cmd.Env = u.folder, append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser)
	return cmd
}

// TestBatch kills a batch at the worst moment, when Gitea has made an issue and errand has not heard so, and starts it again.
func TestBatch(t *testing.T) {
	t.Parallel()
	u, g := newUser(t), startGitea(t)
	target, err := url.Parse(string(g))
	check(t, err)
	var made atomic.Int32
	halfway := make(chan struct{})
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	proxy.ModifyResponse = func(r *http.Response) error {
		if r.Request.Method == http.MethodPost && strings.HasSuffix(r.Request.URL.Path, "/issues/new") && int(made.Add(1)) == 1+*batchRows/2 {
			close(halfway)
			<-r.Request.Context().Done()
		}
		return nil
	}
	site := httptest.NewServer(proxy)
	t.Cleanup(site.Close)

	u.run(t, site.URL+"/user/login", giteaSignIn).wantSuccess(t)
	u.run(t, site.URL+"/ada/storefront/issues/new", "Type {{title}} into the title, and click Create Issue", "--var", "title=The example").wantSuccess(t)
	check(t, u.command(t, "flow", "save", "last", "issue.yaml").Run())
	rows := "Title\n"
	for n := range *batchRows {
		rows += fmt.Sprintf("Row %d\n", n)
	}
	check(t, os.WriteFile(filepath.Join(u.folder, "rows.csv"), []byte(rows), 0o644))

	arguments := []string{"flow", "run", "issue.yaml", "--each", "rows.csv", "--out", "out.csv", "--evidence", "none"}
	first, ended := u.command(t, arguments...), make(chan error, 1)
	check(t, first.Start())
	go func() { ended <- first.Wait() }()
	select {
	case <-halfway:
		check(t, first.Process.Kill())
		<-ended
	case err := <-ended:
		t.Fatalf("the batch ended before it was halfway: %v", err)
	}
	output, _ := u.command(t, arguments...).CombinedOutput()
	t.Logf("%s", output[max(len(output)-1500, 0):])

	times := map[string]int{}
	for page := 1; page <= 2+*batchRows/50; page++ {
		for _, issue := range giteaAPI[[]struct{ Title string }](t, g, fmt.Sprintf("/repos/ada/storefront/issues?state=all&limit=50&page=%d", page)) {
			times[issue.Title]++
		}
	}
	written, err := os.ReadFile(filepath.Join(u.folder, "out.csv"))
	check(t, err)
	outcomes, err := csv.NewReader(bytes.NewReader(written)).ReadAll()
	check(t, err)
	flagged := 0
	for _, row := range outcomes[1:] {
		if title, outcome := row[0], row[1]; outcome == "uncertain" && times[title] <= 1 {
			flagged++
		} else if outcome != "succeeded" || times[title] != 1 {
			t.Errorf("%s is %s, and Gitea has it %d times", title, outcome, times[title])
		}
	}
	if t.Logf("%d rows, %d flagged", len(outcomes)-1, flagged); len(outcomes)-1 != *batchRows || flagged < 1 || flagged > 4 {
		t.Errorf("want %d rows, with those in hand at the kill flagged: 1 to 4", *batchRows)
	}
}
