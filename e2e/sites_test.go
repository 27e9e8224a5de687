package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

// ledger is an app behind a sign-in. It takes each session's cookie only for one page, as apps that replace their tokens do.
type ledger struct {
	name, address string
	// extra is more of its page.
	extra string

	mu      sync.Mutex
	token   int
	saved   []string
	visited []string
}

func serveLedger(t *testing.T, name, host string) *ledger {
	l := &ledger{name: name}
	l.address = strings.Replace(serveHandler(t, l), "127.0.0.1", host, 1)
	return l
}

func (l *ledger) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w.Header().Set("Content-Type", "text/html")
	cookie, _ := r.Cookie("session")
	known := cookie != nil && cookie.Value == fmt.Sprint(l.name, l.token)
	if known || r.FormValue("password") == officePassword {
		l.token++
		http.SetCookie(w, &http.Cookie{Name: "session", Value: fmt.Sprint(l.name, l.token), Path: "/"})
	}
	fmt.Fprint(w, `<link rel="icon" href="data:,">`)
	switch {
	case r.FormValue("password") == officePassword:
		fmt.Fprintf(w, `<script>localStorage.user = %q</script><h1>Welcome back</h1>`, l.name)
	case !known:
		fmt.Fprint(w, `<h1>Sign in</h1><form method="post"><label>User <input name="user"></label><label>Password <input name="password" type="password"></label><button>Sign in</button></form>`)
	case r.Method == http.MethodPost:
		l.saved = append(l.saved, r.FormValue("amount")+" by "+r.FormValue("user"))
		fmt.Fprint(w, `<p role="status">Saved</p>`)
	default:
		l.visited = append(l.visited, r.URL.RequestURI())
		fmt.Fprint(w, `<p>Total: 42.50</p><p>Order: 7/a &amp; b</p>`+l.extra+`<form method="post"><label>Amount <input name="amount"></label>`+
			`<input type="hidden" name="user" id="user"><button>Save</button></form><script>user.value = localStorage.user</script>`)
	}
}

func (l *ledger) want(t *testing.T, saved ...string) {
	t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	if !slices.Equal(l.saved, saved) {
		t.Errorf("%s saved %q; want %q", l.name, l.saved, saved)
	}
}

func TestAValueGoesFromSiteToSite(t *testing.T) {
	t.Parallel()
	for name, host := range map[string]string{"another-host": "localhost", "another-port": "127.0.0.1"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, shop, books := newUser(t), serveLedger(t, "shop", "127.0.0.1"), serveLedger(t, "books", host)
			run := func(start, task string) outcome { return u.run(t, start, task, "--evidence", "none") }
			carry := "Go to " + shop.address + ". Read the Total as total. Go to " + books.address + ". Type {{total}} into Amount. Click Save."
			run(shop.address, signInToOffice).wantSuccess(t)
			if got := run("", carry); got.Status != "needs_input" || !strings.Contains(got.Error, "errand login "+books.address) {
				t.Errorf("without a sign-in for the second site, the run ended as %s: %s", got.Status, got.Error)
			}
			run(books.address, signInToOffice).wantSuccess(t)
			run("", carry).wantSuccess(t)
			run(shop.address, "Read the Total as total. On "+books.address+", type {{total}} into Amount. On "+books.address+", click Save. "+
				"On "+shop.address+", type 1 into Amount and click Save.").wantSuccess(t)
			// Each site's latest token has been saved as its own.
			run(books.address, "Type 2 into Amount. Click Save.").wantSuccess(t)
			run(shop.address, "Type 3 into Amount. Click Save.").wantSuccess(t)
			books.want(t, "42.50 by books", "42.50 by books", "2 by books")
			shop.want(t, "1 by shop", "3 by shop")
		})
	}
}

func TestAnAddressThatWasRead(t *testing.T) {
	t.Parallel()
	u, shop, stranger := newUser(t), serveLedger(t, "shop", "127.0.0.1"), serveLedger(t, "stranger", "localhost")
	shop.extra = `<p>Partner: ` + stranger.address + `/pay</p><a href="/invoices/9?page=2">Invoice</a>`
	run := func(task string, flags ...string) outcome {
		return u.run(t, shop.address, task, append(flags, "--evidence", "none")...)
	}
	run(signInToOffice).wantSuccess(t)
	u.run(t, stranger.address, signInToOffice, "--evidence", "none").wantSuccess(t)

	run("Read the Order as id. Read the address of the Invoice link as link. Go to /orders/{{id}}?of={{id}}. Go to {{link}}.").wantSuccess(t)
	if want := []string{"/", "/orders/7%2Fa%20%26%20b?of=7%2Fa%20%26%20b", "/invoices/9?page=2"}; !slices.Equal(shop.visited, want) {
		t.Errorf("the run went to %q; want %q", shop.visited, want)
	}
	const follow = "Read the Partner as link. Go to {{link}}. Read the Total."
	run(follow).wantFailure(t, "read from a page.*--allow")
	// A page may choose among the allowed hosts, and gets no sign-in for one that the task does not name.
	if got := run(follow, "--allow", "127.0.0.1,localhost"); got.Status != "needs_input" || len(stranger.visited) > 0 {
		t.Errorf("the run ended as %s, and was let into %q", got.Status, stranger.visited)
	}
}
