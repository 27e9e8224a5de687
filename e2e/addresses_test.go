package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/errand/errand/internal/export/rrweb/rrwebtest"
)

// Each reaches errand in another way.
const (
	givenToken    = "Gv7tok3nQx91LmZp"
	givenPassword = "Us3rinfoPw77x"
	stepToken     = "St4epTok8nRr25Yw"
	sessionID     = "Se5ssi0nKd83Hq"
	linkSignature = "Li6nkS1gVb47Tn"
	oauthCode     = "Oa8uthC0deWm62"
)

// portal lets in whoever has its token, and from then on wants the session's id in each address.
type portal struct {
	url          string
	saved, noted atomic.Int32
	// ready has the page after Save show its button.
	ready atomic.Bool
}

func servePortal(t *testing.T) *portal {
	p := new(portal)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch query := "?sid=" + sessionID; {
		case r.URL.Path == "/" && r.FormValue("access_token") == givenToken:
			http.Redirect(w, r, "/home"+query+"#state=7&code="+oauthCode, http.StatusFound)
		case r.URL.Path == "/report" && r.FormValue("api_key") == stepToken:
			fmt.Fprint(w, `<h1>Report</h1><a href="/home`+query+`">Home</a>`)
		case r.FormValue("sid") != sessionID:
			http.Error(w, "Not allowed", http.StatusForbidden)
		case r.URL.Path == "/home":
			fmt.Fprintf(w, `<h1>Home</h1><p style="color: red; font: bold 20px sans-serif">Session %s</p><a href="/file?Signature=%s">Invoice</a>
				<form method=post action="/save%s"><button>Save</button></form>`, sessionID, linkSignature, query)
		case r.URL.Path == "/save":
			p.saved.Add(1)
			http.Redirect(w, r, "/saved"+query, http.StatusSeeOther)
		case r.URL.Path == "/note":
			p.noted.Add(1)
			fmt.Fprint(w, "<h1>Noted</h1>")
		case p.ready.Load():
			fmt.Fprintf(w, `<h1>Saved</h1><form method=post action="/note%s"><button>Acknowledge</button></form>`, query)
		default:
			fmt.Fprint(w, "<h1>Saved</h1>")
		}
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

func searchForCredentials(t *testing.T) *search {
	return &search{T: t, digits: regexp.MustCompile(`(?i)` + strings.Join([]string{givenToken, givenPassword, stepToken, sessionID, linkSignature, oauthCode}, "|"))}
}

func TestCredentialsInAddressesAreInNoByte(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), servePortal(t)
	start := strings.Replace(site.url, "//", "//ada:"+givenPassword+"@", 1) + "/?access_token=" + givenToken
	printed := u.say(t, "", "run", "--json", "--verbose", "--url", start, "Go to "+site.url+"/report?api_key="+stepToken+". Click Home. Click Save.")
	for _, command := range []string{"runs show last --verbose", "plans --json", "flow save last save.yaml", "export last --out run.zip",
		"export last --out run.jsonl", "export last --out guide.md", "export last --out save.spec.ts", "snapshot --json " + start} {
		printed = append(printed, u.say(t, "", strings.Fields(command)...)...)
	}
	test, err := os.ReadFile(filepath.Join(u.folder, "save.spec.ts"))
	check(t, err)
	wantIn(t, string(test), `'/?access_token=' + (process.env.ERRAND_SECRET_ACCESS_TOKEN`, `ERRAND_SECRET_API_KEY`)

	refusal, _ := u.command(t, "flow", "run", "save.yaml").CombinedOutput()
	wantIn(t, string(refusal), "errand secrets set api_key")
	u.env = append(u.env, "ERRAND_SECRET_ACCESS_TOKEN="+givenToken, "ERRAND_SECRET_API_KEY="+stepToken, "ERRAND_SECRET_ADDRESS_PASSWORD="+givenPassword)
	printed = append(printed, u.say(t, "", "flow", "run", "save.yaml")...)
	copied := servePortal(t)
	printed = append(printed, u.say(t, "", "flow", "run", "save.yaml", "--url", copied.url)...)
	if site.saved.Load() != 2 || copied.saved.Load() != 1 {
		t.Errorf("want two saves, and one on the copy; got %d and %d", site.saved.Load(), copied.saved.Load())
	}
	s := searchForCredentials(t)
	s.in("what errand printed", printed)
	if s.inFolder(u.folder); s.pictures < 10 {
		t.Errorf("only %d pictures were searched", s.pictures)
	}
}

func TestAModelSeesNoCredentialOfAnAddress(t *testing.T) {
	t.Parallel()
	site := servePortal(t)
	m := serveModel(t, script{turns: []string{
		`[{"do": "navigate", "value": "` + site.url + `/report?api_key={{secret.1}}"}]`, `[{"do": "click", "target": "Home"}]`,
		`[{"do": "click", "target": "Save"}, {"do": "task_complete", "text": "Saved"}]`,
	}})
	var prompts func() []byte
	m.url, prompts = overhear(t, strings.TrimSuffix(m.url, "/v1"))
	u := newUser(t).withModel(m)
	u.run(t, site.url+"/?access_token="+givenToken, "Somehow save what "+site.url+"/report?api_key="+stepToken+" leads to").wantSuccess(t)
	wantIn(t, string(prompts()), "/home?sid=", "Report")
	s := searchForCredentials(t)
	s.in("the model's requests", prompts())
	s.inFolder(u.folder)
}

func TestOnceGoesOnAtAnAddressWithACredential(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), servePortal(t)
	task := "On " + site.url + "/?access_token=" + givenToken + ", click Save. Click Acknowledge."
	u.run(t, "", task, "--once", "--max-retries", "1").wantFailure(t, "Acknowledge")
	searchForCredentials(t).inFolder(u.folder)
	site.ready.Store(true)
	for range 2 {
		u.run(t, "", task, "--once").wantSuccess(t)
	}
	if site.saved.Load() != 1 || site.noted.Load() != 1 {
		t.Errorf("the site got %d saves and %d acknowledgements, want one of each", site.saved.Load(), site.noted.Load())
	}
}

func TestAQueuedRunIsRepeatedWithItsCredential(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), servePortal(t)
	s := u.startServing(t)
	id := s.submit(t, site.url+"/?access_token="+givenToken, "Click Save", "")
	s.wantEnd(t, id, "succeeded", false, "")
	again := s.want(t, 200, "GET /api/runs/"+id+"/request", "")
	wantIn(t, again, "?access_token={{secret.access_token}}", `"missing":["secret.access_token"]`)
	s.wantEnd(t, s.submit(t, site.url+"/?access_token={{secret.access_token}}", "Click Save", `, "vars": {"secret.access_token": "`+givenToken+`"}`), "succeeded", false, "")
	wantIn(t, s.want(t, 400, "POST /api/runs", `{"task": "Click Save", "url": "`+site.url+`/?access_token=•••"}`), "masked a credential")
	wantIn(t, s.want(t, 400, "POST /api/runs", `{"task": "On localhost:1, click Save", "url": "`+site.url+`"}`), "but its start address")
	found := searchForCredentials(t)
	found.in("the replies", []byte(again+s.want(t, 200, "GET /api/runs", "")+s.want(t, 200, "GET /api/runs/"+id+"/journal", "")))
	found.inFolder(u.folder)
}

func TestAPasswordIsNotTypedWhereAModelGuessedToStart(t *testing.T) {
	t.Parallel()
	site := serveGuestbook(t)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %q}}]}`, `{"app": "Guests", "url": "`+site.url+`"}`)
	}))
	t.Cleanup(model.Close)
	u := newUser(t)
	u.env = append(u.env, "ERRAND_MODEL=openai:guesser", "OPENAI_BASE_URL="+model.URL)
	u.run(t, "", "Type {{password}} into Name. Click Send.", "--var", "password=hunter-22").wantFailure(t, "add that address to the task")
	u.run(t, "", signing("Ada")).wantSuccess(t)
	if site.wantOnce(t, "Ada"); site.count("hunter-22") != 0 {
		t.Error("the site got the password")
	}
}

func TestAShownPasswordIsNotRecorded(t *testing.T) {
	t.Parallel()
	rrwebtest.Need(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><label>Password <input id=old type=password value="Fi11edByThePage"></label><label>City <input></label>
			<button onclick="old.replaceWith(Object.assign(document.createElement('input'), {value: old.value})); this.textContent = 'Hide'">Show</button>`)
	}))
	t.Cleanup(site.Close)
	u := newUser(t)
	u.run(t, site.URL, "Click Show. Type Lisbon into City").wantSuccess(t)
	u.say(t, "", "export", "last", "--out", "run.vbrec")
	events, err := os.ReadFile(filepath.Join(u.folder, "run.vbrec"))
	check(t, err)
	wantIn(t, string(events), `"text":"Lisbon"`)
	(&search{T: t, digits: regexp.MustCompile("Fi11edByThePage")}).inFolder(u.folder)
}
