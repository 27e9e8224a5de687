package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"
)

// payroll is a site that lists the payments which it has accepted, as "name|amount|due|note|team".
type payroll struct {
	user
	url string

	mu   sync.Mutex
	paid []string
	// busy counts the payments that it is yet to refuse with 429.
	busy      int
	signedOut bool
}

func servePayroll(t *testing.T) *payroll {
	p := &payroll{user: newUser(t)}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.url = server.URL + "/pay"
	return p
}

func (p *payroll) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	switch {
	case r.Method != http.MethodPost:
		fmt.Fprint(w, `<!doctype html><title>Payroll</title><link rel="icon" href="data:,"><input type="search" aria-label="People">
			<form method="post" action="/paid"><p><label>Name <input name="name"></label><p><label>Amount <input name="amount" type="number" step="any"></label>
			<p><label>Due <input name="due" type="date"></label><p><label>Note <input name="note" value="usual"></label>
			<p><label>Team <select name="team"><option>Red<option>Blue</select></label><p><button>Pay</button></form>`)
	case p.signedOut:
		http.Error(w, "Sign in first", http.StatusUnauthorized)
	case p.busy > 0:
		p.busy--
		w.Header().Set("Retry-After", "1")
		http.Error(w, "Too many requests", http.StatusTooManyRequests)
	default:
		p.paid = append(p.paid, strings.Join([]string{r.FormValue("name"), r.FormValue("amount"), r.FormValue("due"), r.FormValue("note"), r.FormValue("team")}, "|"))
		fmt.Fprint(w, `<!doctype html><title>Payroll</title><h1>Thank you</h1>`)
	}
}

func (p *payroll) write(t *testing.T, name, content string) {
	check(t, os.WriteFile(filepath.Join(p.folder, name), []byte(content), 0o644))
}

func (p *payroll) flow(t *testing.T, steps ...string) {
	p.write(t, "pay.yaml", fmt.Sprintf("version: 1\nurl: %s\ntask: %q\n", p.url, strings.Join(append(steps, "Click Pay"), "\n")))
}

func (p *payroll) batch(t *testing.T, table string, flags ...string) *exec.Cmd {
	return p.command(t, append([]string{"flow", "run", "pay.yaml", "--each", table, "--evidence", "none"}, flags...)...)
}

// want runs a command, which must end with a status, say some words, and make just these payments.
func (p *payroll) want(t *testing.T, cmd *exec.Cmd, status int, words string, paid ...string) {
	t.Helper()
	output, _ := cmd.CombinedOutput()
	if got := p.take(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), words) || !slices.Equal(got, paid) {
		t.Errorf("%s ended with %d and paid %q; want %d, %q and the words %q:\n%s", cmd.Args[1:], cmd.ProcessState.ExitCode(), got, status, paid, words, output)
	}
}

func (p *payroll) take() (paid []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	paid, p.paid = slices.Sorted(slices.Values(p.paid)), nil
	return paid
}

func TestTableValuesArriveAsTheyWereMeant(t *testing.T) {
	t.Parallel()
	p := servePayroll(t)
	p.flow(t, "Type {{first name}} into Name", "Set Amount to {{amount}}", "Set Due to {{due}}", "Type {{note}} into Note")
	p.write(t, "a.csv", "First name;Amount;Due;Note\n;€;;\n1.250;1.250;03/04/2031;03/04/2031\nBob;0,5;25/04/2031;05/06/2031\nCyd;1,125;4/4/2031;-\n")
	p.want(t, p.batch(t, "a.csv"), 0, "Line 2 is a row of units",
		"1.250|1250|2031-04-03|03/04/2031|Red", "Bob|0.5|2031-04-25|05/06/2031|Red", "Cyd|1.125|2031-04-04|-|Red")

	p.write(t, "b.csv", "first_name,amount,due,note\nDan,1,04/04/2031,a\nEve,1,03/04/2031,a\n")
	p.want(t, p.batch(t, "b.csv"), 2, "may be 2031-04-03 or 2031-03-04")
	p.want(t, p.batch(t, "b.csv", "--dates", "mdy"), 0, "", "Dan|1|2031-04-04|a|Red", "Eve|1|2031-03-04|a|Red")

	book := excelize.NewFile()
	style := func(cell string, s excelize.Style) error {
		id, err := book.NewStyle(&s)
		return errors.Join(err, book.SetCellStyle("Sheet1", cell, cell, id))
	}
	check(t, errors.Join(book.SetSheetRow("Sheet1", "A1", &[]string{"First name", "Amount", "Due", "Note"}),
		book.SetSheetRow("Sheet1", "A2", &[]float64{4006381333931, 1234, 47911, 501}),
		style("A2", excelize.Style{Font: &excelize.Font{Bold: true}}), style("B2", excelize.Style{NumFmt: 3}),
		style("C2", excelize.Style{CustomNumFmt: new("dd/mm/yy")}), style("D2", excelize.Style{CustomNumFmt: new("00000")}),
		book.SaveAs(filepath.Join(p.folder, "c.xlsx"))))
	p.want(t, p.batch(t, "c.xlsx", "--out", "out.csv"), 0, "", "4006381333931|1234|2031-03-04|00501|Red")
	p.want(t, p.batch(t, "out.csv"), 0, "left alone")
}

func TestAnEmptyCellLeavesItsFieldAlone(t *testing.T) {
	t.Parallel()
	p := servePayroll(t)
	p.write(t, "a.csv", "name,due,note,team\nAda,,,\n")
	p.flow(t, "Fill in Name with {{name}} and Note with {{note}}", "Set Due to {{due}}", "Choose {{team}} from Team", "Check that Note is {{note}}")
	p.want(t, p.batch(t, "a.csv"), 0, "", "Ada|||usual|Red")
	p.flow(t, "Type {{name}} into Name", "Clear Note", "Type {{note}} into Note")
	p.want(t, p.batch(t, "a.csv"), 0, "", "Ada||||Red")
	p.flow(t, "Click Pay next to {{note}}")
	p.want(t, p.batch(t, "a.csv"), 2, "line 2: the cell for {{note}} is empty")
	p.flow(t, "Type {{note}} into People")
	p.want(t, p.batch(t, "a.csv"), 1, "would find other records")

	remembered := `version: 1
url: %s
task: Remunerate {{name}} with the remark {{note}}
plans:
  - step: Remunerate {{1}} with the remark {{2}}
    slots: [{name: name, value: Zoe}, {name: note, value: thanks}]
    page: /pay
    source: model
    actions:
      - {do: set, target: {role: textbox, name: Name}, value: '{{1}}'}
      - {do: set, target: {role: textbox, name: Note}, value: '{{2}}'}
      - {do: click, target: {role: button, name: %s}, effects: [sends]}
`
	p.write(t, "pay.yaml", fmt.Sprintf(remembered, p.url, "'Pay {{2}}'"))
	p.want(t, p.batch(t, "a.csv", "--force"), 1, "a cell is empty")
	p.write(t, "pay.yaml", fmt.Sprintf(remembered, p.url, "Pay"))
	p.want(t, p.batch(t, "a.csv", "--force", "--clear-cache"), 0, "", "Ada|||usual|Red")
}

func TestRowsAreKnownAcrossTables(t *testing.T) {
	t.Parallel()
	p := servePayroll(t)
	p.flow(t, "Type {{name}} into Name")
	const ada, bob, cyd = "Ada|||usual|Red", "Bob|||usual|Red", "Cyd|||usual|Red"
	p.write(t, "week1.csv", "week,name,notes\n1,Ada,call\n1,Bob,\n")
	p.want(t, p.batch(t, "week1.csv", "--out", "out.xlsx"), 0, "", ada, bob)
	p.write(t, "week1.csv", "week,name,notes\n1,Bob,late\n1,Ada,called\n")
	p.want(t, p.batch(t, "week1.csv"), 0, "left alone")
	p.want(t, p.batch(t, "out.xlsx", "--out", "again.csv"), 0, "left alone")
	p.want(t, p.batch(t, "again.csv"), 0, "left alone")
	p.write(t, "week2.csv", "week,name\n2,Ada\n2,Cyd\n")
	p.want(t, p.batch(t, "week2.csv"), 0, "", ada, cyd)
	p.write(t, "week2.csv", "week,name\n3,Cyd\n")
	p.want(t, p.batch(t, "week2.csv"), 2, `differ under "week"`)
	p.want(t, p.batch(t, "week2.csv", "--similar", "new"), 0, "", cyd)
}

func TestRunsStartedTogetherSendOnce(t *testing.T) {
	t.Parallel()
	p := servePayroll(t)
	p.flow(t, "Type {{name}} into Name")
	p.write(t, "a.csv", "name\nAda\nBob\n")
	p.write(t, "b.csv", "who\nAda\nCyd\nBob\n")
	p.write(t, "other.yaml", fmt.Sprintf("version: 1\nurl: %s/\ntask: Type {{who}} into Name. Click Pay.\n", p.url))
	once := func(address string) *exec.Cmd {
		return p.command(t, "run", "--once", "--evidence", "none", "--url", address, `Type "Ada" into Name. Click Pay.`)
	}
	var running sync.WaitGroup
	for _, cmd := range []*exec.Cmd{
		once(p.url), once(strings.Replace(p.url, "127.0.0.1", "LocalHost", 1) + "/"),
		p.batch(t, "a.csv"), p.command(t, "flow", "run", "other.yaml", "--each", "b.csv", "--evidence", "none"),
	} {
		running.Go(func() {
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", cmd.Args[1:], err, output)
			}
		})
	}
	running.Wait()
	if paid := p.take(); !slices.Equal(paid, []string{"Ada|||usual|Red", "Bob|||usual|Red", "Cyd|||usual|Red"}) {
		t.Errorf("the site has paid %q", paid)
	}
}

func TestABatchPausesForTooManyRequests(t *testing.T) {
	t.Parallel()
	p := servePayroll(t)
	p.busy = 2
	p.flow(t, "Type {{name}} into Name")
	p.write(t, "a.csv", "name\nAda\nBob\n")
	p.want(t, p.batch(t, "a.csv"), 0, "all rows wait for 1s", "Ada|||usual|Red", "Bob|||usual|Red")
}

func TestABatchStopsAtASignIn(t *testing.T) {
	t.Parallel()
	p := servePayroll(t)
	p.signedOut = true
	p.flow(t, "Type {{name}} into Name")
	p.write(t, "a.csv", "name\nAda\nBob\n")
	p.want(t, p.batch(t, "a.csv"), 3, "1 needs_input · 1 not run")
	p.mu.Lock()
	p.signedOut = false
	p.mu.Unlock()
	p.want(t, p.batch(t, "a.csv"), 0, "", "Ada|||usual|Red", "Bob|||usual|Red")
}
