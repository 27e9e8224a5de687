package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (o outcome) wantRefusal(t *testing.T, words string) {
	t.Helper()
	if o.exitStatus != 2 || !strings.Contains(o.Error, words) {
		t.Errorf("want a refusal with %q; got exit status %d: %s", words, o.exitStatus, o.Error)
	}
}

func TestAFlowIsCalled(t *testing.T) {
	t.Parallel()
	u, live, staging := newUser(t), serveLedger(t, "live", "127.0.0.1"), serveLedger(t, "staging", "localhost")
	u.write(t, "my flows/sign in.yaml", "version: 1\nurl: "+live.address+"\ntask: Sign in as {{user}} with password {{secret.password}}\n")
	u.write(t, "my flows/total.yaml", "version: 1\nurl: "+live.address+"/sums\ntask: Read the Total as total\n")
	u.write(t, "my flows/both.yaml", "version: 1\ntask: |\n  Run \"sign in.yaml\" with user ada and password {{pass}}\n  Run total.yaml\n")
	const task = `Run "my flows/both.yaml" with pass "` + officePassword + `". Type "{{total}} {{unit}}" into Amount. Click Save.`

	u.run(t, "", `Run "my flows/both.yaml" with colour red`).wantRefusal(t, `my flows/both.yaml: it has no variable "colour"`)
	u.run(t, staging.address, task, "--var", "unit=kg").wantSuccess(t)
	// Saved elsewhere, it finds the same flows, and stays on the copy of the site that it ran on.
	if said := string(u.say(t, "", "flow", "save", "last", "saved/pay.yaml")); strings.Contains(said, "total") {
		t.Errorf("saving the flow said %q", said)
	}
	u.say(t, "", "logins", "rm", "--all")
	u.write(t, "rows.csv", "unit\nlb\n")
	signedIn := u.withEnv("ERRAND_SECRET_PASSWORD="+officePassword, "ERRAND_SECRET_PASS="+officePassword)
	signedIn.say(t, "", "flow", "run", "saved/pay.yaml", "--each", "rows.csv", "--evidence", "none")
	staging.want(t, "42.50 kg by staging", "42.50 lb by staging")
	if live.token != 0 {
		t.Errorf("a run on the copy went to %q of the site itself", live.visited)
	}

	u.write(t, "my flows/total.yaml", "version: 1\nurl: "+live.address+"/sums\ntask: Read the Order as total\n")
	if said, _ := signedIn.command(t, "flow", "run", "saved/pay.yaml", "--each", "rows.csv").CombinedOutput(); !strings.Contains(string(said), "the task has changed") {
		t.Errorf("after an edit of a called flow, the batch said %q", said)
	}
	u.run(t, "", task, "--var", "unit=oz", "--evidence", "none").wantSuccess(t)
	live.want(t, "7/a & b oz by live")
	u.wantNowhere(t, officePassword)
	before, _ := os.ReadFile(filepath.Join(u.folder, "my flows/total.yaml"))
	_ = u.command(t, "flow", "save", "last", "my flows/total.yaml").Run()
	if after, _ := os.ReadFile(filepath.Join(u.folder, "my flows/total.yaml")); string(after) != string(before) {
		t.Errorf("a called flow was overwritten with %s", after)
	}
}

func TestOnceDoesNotRepeatAFlowThatWasEdited(t *testing.T) {
	t.Parallel()
	u, d := newUser(t), &desk{closed: true}
	address := serveHandler(t, d)
	u.write(t, "add.yaml", "version: 1\ntask: Type Ada into Title. Click Save. Go to /second.\n")
	u.run(t, address, "Run add.yaml", "--once", "--evidence", "none").wantFailure(t, "503")
	d.take(t, 1)
	u.write(t, "add.yaml", "version: 1\ntask: Type Ada into Title. Click Save. Go to /third.\n")
	if got := u.run(t, address, "Run add.yaml", "--once"); got.Status != "needs_input" || !strings.Contains(got.Error, "a flow that it calls was changed") {
		t.Errorf("the run ended as %s: %s", got.Status, got.Error)
	}
	d.take(t, 0)
	// As it was, the run goes on within the flow.
	u.write(t, "add.yaml", "version: 1\ntask: Type Ada into Title. Click Save. Go to /second.\n")
	d.close(false)
	u.run(t, address, "Run add.yaml", "--once", "--evidence", "none").wantSuccess(t)
	d.take(t, 0)
}
