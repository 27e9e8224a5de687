package e2e

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestRESTFromRequestToDownload(t *testing.T) {
	t.Parallel()
	u, site, files := newUser(t), serveGuestbook(t), t.TempDir()
	check(t, os.WriteFile(filepath.Join(files, "photo.txt"), []byte("a photo"), 0o600))
	check(t, os.WriteFile(filepath.Join(u.folder, "private.txt"), []byte("private"), 0o600))
	s := u.startServing(t, "--files", files)
	request := fmt.Sprintf(`{"query": %q, "url": %q, "maxRetries": 3, "vars": {"guest": 42}}`, signing("{{guest}}"), site.url)
	id := decoded[servedRun](t, s.want(t, 202, "POST /api/capture/start", request, "Idempotency-Key", "k")).ID
	run := "/api/runs/" + id

	events := s.want(t, 200, "GET "+run+"/events", "")
	packed := s.want(t, 200, "GET "+run+"/download", "")
	wantIn(t, events, "id: 1\n", `"kind":"run_started"`, `"quiet":true`, `"kind":"run_finished"`)
	s.wantEnd(t, id, "succeeded", false, "")
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	check(t, err)
	for _, name := range []string{"guide.html", "judgement.json", "dataset/metadata.json"} {
		_, err := fs.Stat(archive, name)
		check(t, err)
	}

	ids := regexp.MustCompile(`(?m)^id: (\d+)$`).FindAllStringSubmatch(events, -1)
	if rest := s.want(t, 200, "GET "+run+"/events", "", "Last-Event-ID", ids[len(ids)-2][1]); strings.Count(rest, "data: ") != 1 {
		t.Errorf("want the last event alone, got %s", rest)
	}
	s.want(t, 204, "GET "+run+"/events", "", "Last-Event-ID", ids[len(ids)-1][1])
	wantIn(t, s.want(t, 202, "POST /api/capture/start", request, "Idempotency-Key", "k"), id)
	s.want(t, 409, "POST /api/capture/start", strings.Replace(request, "42", "43", 1), "Idempotency-Key", "k")
	site.wantOnce(t, "42")

	seqOf := func(has string) string {
		return regexp.MustCompile(`"seq":(\d+).*"` + has + `":true`).FindStringSubmatch(events)[1]
	}
	shot := "GET " + run + "/screenshots/" + seqOf("screenshot")
	if s.want(t, 200, shot, "") == s.want(t, 200, shot+"?marks=true", "") {
		t.Error("the marks were not drawn")
	}
	for route, part := range map[string]string{
		run + "/snapshots/" + seqOf("snapshot") + "?format=text": `button "Send"`,
		run + "/request":                           `"maxRetries":3`,
		run + "/dataset":                           "step_01_labeled.png",
		"/api/datasets":                            id,
		"/api/runs?q=SEND&status=succeeded":        `"total":1`,
		"/api/runs?status=failed,cancelled":        `"total":0`,
		"/api/runs?status=failed&status=succeeded": `"total":1`,
		"/openapi.json":                            `"/api/runs/{id}/answer"`,
	} {
		wantIn(t, s.want(t, 200, "GET "+route, ""), part)
	}
	guide := s.open(t, "GET "+run+"/guide", "")
	check(t, guide.Body.Close())
	wantIn(t, guide.Header.Get("Content-Security-Policy"), "sandbox")
	wantIn(t, s.want(t, 400, "PUT "+run+"/guide/edits", `{"steps": {"nope": {"hidden": true}}}`), "has no step")
	s.want(t, 200, "PUT "+run+"/guide/edits", `{"title": "Café ../guests of Ada"}`)
	wantIn(t, s.want(t, 200, "GET "+run+"/guide/edits", ""), `"shown":"Café ../guests of Ada"`)
	wantIn(t, s.want(t, 200, "GET "+run+"/export/flow", ""), "title: Café ../guests of Ada")
	for route, name := range map[string]string{
		"/download": "caf_-guests-of-ada.zip", "/export/flow": "caf_-guests-of-ada.flow.yaml", "/export/markdown?blur=ada": "caf_-guests-of-guide.zip",
	} {
		file := s.open(t, "GET "+run+route, "")
		check(t, file.Body.Close())
		wantIn(t, file.Header.Get("Content-Disposition"), "attachment; filename="+name+"; filename*=utf-8''caf%C3%A9-")
	}
	if _, err := fs.Stat(archive, "recording.vbrec"); err == nil || os.Getenv("CI") != "" {
		wantIn(t, s.want(t, 200, "GET /api/recordings?page=1", ""), id+".vbrec", `"totalPages":1`, `"score":`)
		player := decoded[struct{ URL string }](t, s.want(t, 200, "POST /api/replay", `{"filename": "`+id+`.vbrec"}`)).URL
		wantIn(t, s.want(t, 200, "GET "+strings.TrimPrefix(player, s.address)+"recording.vbrec", ""), "Guestbook")
	}

	flow := s.want(t, 200, "GET "+run+"/export/flow", "")
	again := s.want(t, 202, "POST /api/runs", fmt.Sprintf(`{"flow": %q, "vars": {"guest": "Ada"}%s}`, flow, withoutEvidence))
	s.wantEnd(t, decoded[servedRun](t, again).ID, "succeeded", false, "")
	site.wantOnce(t, "Ada")
	for _, evidence := range []string{"player/", "export/recording", "export/video"} {
		wantIn(t, s.want(t, 404, "GET /api/runs/"+decoded[servedRun](t, again).ID+"/"+evidence, ""), `\"evidence\"`)
	}

	s.wantEnd(t, s.submit(t, site.url, `Upload "photo.txt" to Photo`, withoutEvidence), "succeeded", false, "")
	private := filepath.Join(u.folder, "private.txt")
	climbing, err := filepath.Rel(files, private)
	check(t, err)
	for _, name := range []string{"private.txt", private, climbing} {
		s.wantEnd(t, s.submit(t, site.url, fmt.Sprintf(`Upload %q to Photo`, name), withoutEvidence), "failed", false, "--files folder")
	}
	s.want(t, 400, "POST /api/runs", fmt.Sprintf(`{"task": "Click Send", "url": %q}`, "file://"+filepath.ToSlash(private)))
	wantIn(t, s.want(t, 400, "POST /api/runs", fmt.Sprintf(`{"task": "Click Approve", "url": %q}`, s.address)), "may not use the errand server")
	for _, own := range []string{s.address, strings.Replace(s.address, "127.0.0.1", "own.localhost", 1)} {
		s.wantEnd(t, s.submit(t, site.url, "GET "+own+"/api/runs", withoutEvidence), "failed", false, "may not use the errand server")
	}

	slow := s.submit(t, site.url, "Wait 50 seconds", withoutEvidence)
	live := s.open(t, "GET /api/runs/"+slow+"/live", "")
	defer live.Body.Close()
	for lines, line := bufio.NewReader(live.Body), ""; !strings.HasPrefix(line, "data: /9j/"); {
		line, err = lines.ReadString('\n')
		check(t, err)
	}
	s.want(t, 409, "DELETE /api/runs/"+slow, "")
	s.want(t, 409, "GET /api/runs/"+slow+"/download", "")
	s.want(t, 202, "POST /api/runs/"+slow+"/cancel", "")
	s.wantEnd(t, slow, "cancelled", false, "")
	s.wantEnd(t, s.submit(t, site.url+"/stall/late", "Click Send", `, "timeout": 0.2`), "failed", false, "timeout")

	s.want(t, 409, "POST "+run+"/cancel", "")
	s.want(t, 204, "DELETE "+run, "")
	s.want(t, 404, "GET "+run, "")
}

func TestRESTRefuses(t *testing.T) {
	t.Parallel()
	const password, token = "hunter-2-hunter", "the-right-token"
	u, site := newUser(t), serveGuestbook(t)
	s := u.startServing(t, "--workers", "0", "--queue", "1")
	task := fmt.Sprintf(`{"task": "Click Send", "url": %q}`, site.url)
	refused := func(status int, code, route, body string, headers ...string) {
		t.Helper()
		wantIn(t, s.want(t, status, route, body, headers...), `{"error":"`, `"code":"`+code+`"`)
	}
	for _, body := range []string{``, `{`, `[]`, `{}`, `{"task": " "}`, `{"task": "Click Send"}`, `{"task": "Click Send", "url": "nowhere"}`, `{"flow": "x"}`} {
		refused(400, "bad_request", "POST /api/runs", body)
	}
	for _, member := range []string{`"maxRetries": 0`, `"maxRetries": 51`, `"retries": 3`, `"vars": {"a": []}`, `"evidence": "some"`, `"schema": {}`} {
		refused(400, "bad_request", "POST /api/runs", "{"+member+","+task[1:])
	}
	for body, advice := range map[string]string{
		`{"task": "Click Send"}`:                             `give "url"`,
		`{"task": "Click {{a}}", "url": "` + site.url + `"}`: `"vars": {"a": "VALUE"}`,
		`{"allow": ["a b"],` + task[1:]:                      `"allow":`,
		`{"allow": ["other.test"],` + task[1:]:               `to "allow"`,
		`{"maxRetries": 3.0,` + task[1:]:                     "maxRetries must be a whole number",
		`{"task": "."}`:                                      `{"task": "Click Sign in"`,
	} {
		if said := decoded[servedRun](t, s.want(t, 400, "POST /api/runs", body)).Error; !strings.Contains(said, advice) || strings.Contains(said, "--") {
			t.Errorf("want %s and no flag in: %s", advice, said)
		}
	}
	refused(400, "bad_request", "GET /api/recordings?page=0", "")
	refused(404, "not_found", "GET /api/runs/last", "")
	refused(404, "not_found", "GET /api/nothing", "")
	refused(404, "not_found", "POST /api/replay", `{"filename": "../errand.db"}`)
	refused(405, "method_not_allowed", "PUT /api/runs", "")
	refused(413, "too_large", "POST /api/runs", strings.Repeat(" ", 1<<20+1), "Expect", "100-continue")
	for _, headers := range [][]string{{"Host", "site.example"}, {"Origin", site.url}, {"Origin", "null"}, {"Sec-Fetch-Site", "same-site"}} {
		refused(403, "forbidden", "POST /api/runs", task, headers...)
		refused(403, "forbidden", "GET /api/runs", "", headers...)
	}

	id := s.submit(t, site.url, `Sign in as ada with password "`+password+`"`, "")
	refused(429, "queue_full", "POST /api/runs", task)
	wantIn(t, s.want(t, 200, "GET /api/runs", "", "Origin", s.address), `"status":"queued"`, "•••")
	wantIn(t, s.want(t, 200, "GET /api/runs/"+id+"/request", ""), `"missing":["secret.password"]`)
	check(t, filepath.WalkDir(u.folder, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), password) {
			t.Errorf("%s holds the password of a queued run", path)
		}
		return nil //nolint:nilerr // a lock may have just gone
	}))
	wantIn(t, s.want(t, 202, "POST /api/runs/"+id+"/cancel", ""), `"status":"cancelled"`)
	for _, evidence := range []string{"player/", "export/recording", "export/video"} {
		wantIn(t, s.want(t, 404, "GET /api/runs/"+id+"/"+evidence, ""), "ended before a page was shown")
	}
	s.want(t, 202, "POST /api/runs", task)

	u.env = append(u.env, "ERRAND_TOKEN="+token)
	s = u.startServing(t, "--workers", "0")
	refused(401, "unauthorized", "GET /api/runs", "")
	refused(401, "unauthorized", "POST /mcp", "", "Authorization", "Bearer wrong")
	refused(401, "unauthorized", "GET /api/runs", "", "Cookie", "errand_session_A=B")
	refused(401, "unauthorized", "POST /api/session", `{"token": "wrong"}`)
	s.want(t, 200, "GET /api/health", "")
	s.want(t, 200, "GET /api/runs", "", "Authorization", "Bearer "+token, "Host", "errand.example")
	session := s.open(t, "POST /api/session", `{"token": "`+token+`"}`)
	check(t, session.Body.Close())
	wantIn(t, session.Header.Get("Set-Cookie"), "HttpOnly", "SameSite=Strict")
	cookie, _, _ := strings.Cut(session.Header.Get("Set-Cookie"), ";")
	s.want(t, 200, "GET /api/runs/"+id+"/events", "", "Cookie", cookie)
	refused(403, "forbidden", "GET /api/runs", "", "Cookie", cookie, "Origin", site.url)
	s.want(t, 204, "DELETE /api/session", "", "Cookie", cookie)
	refused(401, "unauthorized", "GET /api/runs", "", "Cookie", cookie)
}

func TestAQuestionIsAnsweredAtAnotherServer(t *testing.T) {
	t.Parallel()
	model := serveModel(t, script{turns: []string{`[{"do": "ask_user", "value": "Whose name?"}]`, `[{"do": "ask_user", "value": "Which day?"}]`}})
	u, site := newUser(t).withModel(model), serveGuestbook(t)
	front := u.startServing(t, "--workers", "0")
	id := front.submit(t, site.url, "Somehow get a guest on the list", withoutEvidence)
	front.want(t, 409, "POST /api/runs/"+id+"/answer", `{"answer": "early"}`)
	worker := u.startServing(t, "--answer-timeout", "2h")
	if r := front.await(t, id); r.Question == nil || r.Question.Text != "Whose name?" || r.Status != "running" {
		t.Fatalf("want the question, got %+v", r)
	} else if left := time.Until(r.Question.Deadline); left < time.Hour {
		t.Errorf("the worker waits for 2 hours, and the deadline is in %s", left)
	}
	wantIn(t, front.want(t, 200, "GET /api/runs", ""), `"waiting":true`, `"model_calls":1`)
	front.want(t, 409, "POST /api/runs/"+id+"/answer", `{"answer": "Ada", "seq": 999}`)
	front.want(t, 200, "POST /api/runs/"+id+"/answer", `{"answer": "Grace"}`)
	front.await(t, id)
	wantIn(t, front.want(t, 200, "GET /api/runs/"+id+"/journal", ""), `"kind":"told"`, "Grace")

	worker.kill()
	u.startServing(t, "--answer-timeout", "50ms")
	wantIn(t, front.want(t, 200, "GET /api/runs/"+id+"/events", ""), "started again", `"status":"needs_input"`)
	front.wantEnd(t, id, "needs_input", false, "no answer came within 50ms; run it again and answer in the dashboard or at /api/runs/{id}/answer")
}
