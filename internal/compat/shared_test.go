package compat

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/harness/services/servicestest"
)

// A frozen shared store has database.sql, the files, and what errand said of them. Its key is among the files.

func (u user) inCluster(d servicestest.Deployment) user {
	return u.with("TEMPORAL_ADDRESS="+d.Settings["TEMPORAL_ADDRESS"], "ERRAND_DATABASE_URL="+d.Settings["ERRAND_DATABASE_URL"],
		"ERRAND_BLOB_URL=file://"+filepath.ToSlash(u.path("files")), "ERRAND_HOME="+u.path("machine"))
}

// tellShared adds the schedules, less their times, which Temporal keeps.
func (u user) tellShared(t *testing.T) map[string]string {
	said := u.tell(t)
	var list struct{ Schedules []map[string]json.RawMessage }
	check(t, json.Unmarshal([]byte(u.errand(t, "schedules", "--json")), &list))
	for _, schedule := range list.Schedules {
		delete(schedule, "next")
	}
	schedules, _ := json.Marshal(list.Schedules)
	said["schedules.json"] = string(schedules)
	return said
}

// dump returns statements that make the deployment's tables and rows in whichever schema is current.
func dump(t *testing.T, d servicestest.Deployment) []byte {
	output, err := exec.Command(filepath.Join(d.PostgresBin, "pg_dump"), "--inserts", "--no-owner", "--schema", d.Schema, d.DatabaseURL()).Output()
	check(t, err)
	var script []byte
	for line := range strings.Lines(strings.ReplaceAll(string(output), d.Schema+".", "")) {
		if !hasAnyPrefix(line, "--", `\`, "SET ", "CREATE SCHEMA", "SELECT pg_catalog.set_config") {
			script = append(script, line...)
		}
	}
	return script
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func TestAFrozenSharedStoreOpensWholeAndGoesOnWorking(t *testing.T) {
	eachFrozenIn(t, "frozen-shared", func(t *testing.T, u user) {
		d := servicestest.New(t)
		_, err := d.SQL(d.Settings["ERRAND_DATABASE_URL"], u.read(t, "database.sql"))
		check(t, err)
		u, site := u.inCluster(d).atDesk(t)
		queued := u.runs(t)[0].ID
		// The run has the same id each time, and a workflow that an earlier test left unfinished would pass for its own.
		_ = d.Temporal(t.Context(), "workflow", "terminate", "--workflow-id", queued).Run()
		u.wantAsSaid(t, u.tellShared(t))
		u.fromMemory(t, "run", "--url", deskURL+"door", signingIn)
		site.wantHeard(t, "signed in")
		s, _ := u.serve(t, "--workers", "1")
		s.ask(t, http.MethodGet, "/api/runs/"+queued+"/events", "") // they end with the run
		site.wantHeard(t, "ada: Shared")
	})
}
