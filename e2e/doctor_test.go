package e2e

import (
	"fmt"
	"regexp"
	"testing"
)

// makeUrgent is a script that gives a project of the practice tracker the priority Urgent, and says that it is done.
func makeUrgent(project string) []string {
	return []string{fmt.Sprintf(`[{"do": "click", "element": <link %s>}, {"do": "set", "target": "Priority", "value": "Urgent"},
		{"do": "task_complete", "text": "set the priority to Urgent"}]`, project)}
}

func TestDoctorTriesTheModel(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		turns  []string
		status int
		says   string
	}{
		"right":   {makeUrgent("Onboarding refresh"), 0, `2 calls · 2000 tokens in.*✓ outcome`},
		"wrong":   {makeUrgent("Offline mode"), 1, `✗ outcome +the model said that it was done.*"Offline mode" has the priority Urgent.*more capable`},
		"bad-key": {[]string{"HTTP 401 no such key"}, 2, `no call was answered.*✗ outcome.*no such key.*set OPENAI_API_KEY`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t).withModel(serveModel(t, script{turns: c.turns}))
			cmd := u.command(t, "doctor", "--model", "openai:other")
			out, _ := cmd.CombinedOutput()
			want := regexp.MustCompile(`(?s)✓ model +openai:other at http://127\.0\.0\.1:\d+, with no key.*✓ goal.*` + c.says)
			if status := cmd.ProcessState.ExitCode(); status != c.status || !want.Match(out) {
				t.Errorf("want exit status %d and /%s/; got %d and:\n%s", c.status, want, status, out)
			}
		})
	}
}
