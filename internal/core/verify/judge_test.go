package verify

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
)

func post(status int, changes ...func(*run.Request)) run.Request {
	r := run.Request{Method: "POST", Path: "/save", Content: fmt.Sprint(rand.Int()), Write: true, Status: status}
	for _, change := range changes {
		change(&r)
	}
	return r
}

func beacon(r *run.Request)   { r.Kind = run.Opaque }
func routine(r *run.Request)  { r.Routine = true }
func delayed(r *run.Request)  { r.Delayed = true }
func withText(r *run.Request) { r.HasInput = true }
func same(r *run.Request)     { r.Content = "the same" }
func socket(r *run.Request)   { r.Method = run.Message }
func byForm(r *run.Request)   { r.Kind, r.HTML = run.ByNavigation, true }
func viaGET(r *run.Request)   { r.Redirects = 1 }

func sending(requests ...run.Request) run.Outcome {
	return run.Outcome{Before: form(), After: form(), Requests: requests, Requested: true, Wrote: true}
}

func fatesOf(d Decision) string {
	var fates []string
	for _, w := range d.Writes {
		fates = append(fates, strings.TrimSpace(string(w.Role)+" "+string(w.Fate)))
	}
	return strings.Join(fates, ", ")
}

var save = run.Action{Verb: run.Click, Element: saveButton, Target: `button "Save"`}

type expectation struct {
	outcome run.Conclusion
	// fates are those of the writes, and says is part of the evidence or the error.
	fates, says string
	uncertain   bool
}

func (want expectation) check(t *testing.T, name string, got Decision) {
	t.Helper()
	if got.Outcome != want.outcome || fatesOf(got) != want.fates || got.Uncertain != want.uncertain || !strings.Contains(got.Evidence+got.Error, want.says) ||
		got.Success != (want.outcome == run.Confirmed) {
		t.Errorf("%s: %s (success %t, uncertain %t) with the writes %q: %s%s\nwant %+v", name, got.Outcome, got.Success, got.Uncertain, fatesOf(got), got.Evidence, got.Error, want)
	}
}

func TestOutcomeByWhatTheServerSaid(t *testing.T) {
	set := func(change func(*run.Request)) func(*run.Request) { return change }
	warned := sending(post(201))
	warned.After = form(saying("Could not send the receipt", page.Notice|page.Alarming))
	for name, c := range map[string]struct {
		outcome run.Outcome
		expectation
	}{
		"accepted in silence":       {sending(post(204)), expectation{run.Confirmed, "accepted", "the server accepted POST /save", false}},
		"a 4xx":                     {sending(post(422)), expectation{run.Refused, "refused", "422", false}},
		"a refusal in a 200":        {sending(post(200, set(func(r *run.Request) { r.Refusal = "taken" }))), expectation{run.Refused, "refused", "taken", false}},
		"a refusal in a 201":        {sending(post(201, set(func(r *run.Request) { r.Refusal = "no mail" }))), expectation{run.Unconfirmed, "unknown", "no mail", true}},
		"a 5xx":                     {sending(post(500)), expectation{run.Unconfirmed, "unknown", "500", true}},
		"no answer":                 {sending(post(0)), expectation{run.Unconfirmed, "unknown", "no answer", true}},
		"a broken line":             {sending(post(0, set(func(r *run.Request) { r.Failure = "reset" }))), expectation{run.Unconfirmed, "unknown", "reset", true}},
		"no connection":             {sending(post(0, set(func(r *run.Request) { r.Failure, r.Unsent = "refused", true }))), expectation{run.Refused, "refused", "refused", false}},
		"sent twice by the browser": {sending(post(200, set(func(r *run.Request) { r.Resent = true }))), expectation{run.Unconfirmed, "unknown", "second time", true}},
		"redirected to a fault":     {sending(post(404, viaGET)), expectation{run.Unconfirmed, "unknown", "led to a page", true}},
		"a 401":                     {sending(post(401)), expectation{run.Refused, "refused", "sign in again", false}},
		"a 401, and a new token":    {sending(post(401, same), post(200), post(200, same)), expectation{run.Confirmed, "incidental refused, accepted, accepted", "accepted", false}},
		"accepted, then a warning":  {warned, expectation{run.Refused, "accepted", "but the server accepted", true}},
		"one of two is refused":     {sending(post(200), post(409)), expectation{run.Refused, "accepted, refused", "409", true}},
		"one of two fails":          {sending(post(500), post(200)), expectation{run.Unconfirmed, "unknown, accepted", "500", true}},
		"a beacon fails beside it":  {sending(post(500, beacon), post(200)), expectation{run.Confirmed, "incidental unknown, accepted", "accepted", false}},
		"a beacon passes beside it": {sending(post(200, beacon), post(500)), expectation{run.Unconfirmed, "accepted, unknown", "500", true}},
		"a beacon alone fails":      {sending(post(500, beacon)), expectation{run.Unconfirmed, "unknown", "500", true}},
		"a beacon with the text":    {sending(post(500, beacon, withText), post(200)), expectation{run.Unconfirmed, "unknown, accepted", "500", true}},
		"a routine write beside it": {sending(post(500, routine), post(200)), expectation{run.Confirmed, "incidental unknown, accepted", "accepted", false}},
		"two routine writes":        {sending(post(500, routine), post(200, routine)), expectation{run.Unconfirmed, "unknown, accepted", "500", true}},
		"an autosave beside it":     {sending(post(500, delayed, withText), post(200)), expectation{run.Confirmed, "draft unknown, accepted", "accepted", false}},
		"an earlier action's write": {sending(post(409, delayed), post(200)), expectation{run.Confirmed, "delayed refused, accepted", "accepted", false}},
		"a message is answered":     {sending(post(0, socket, set(func(r *run.Request) { r.Answered = true }))), expectation{run.Confirmed, "accepted", "answered the WebSocket message", false}},
		"a message is not":          {sending(post(0, socket)), expectation{run.Unconfirmed, "unknown", "no answer", true}},
	} {
		c.check(t, name, Judge(save, c.outcome))
	}
}

// supplier is a page with a form that holds a name, and some more elements after it or, with a Parent of 1, in it.
func supplier(document, name string, more ...*page.Element) *page.Snapshot {
	s := &page.Snapshot{URL: "https://shop.test/new", Document: document, Elements: []*page.Element{
		{Number: 1, Role: "form"},
		{Number: 2, Parent: 1, Role: "textbox", Name: "Name", Value: name, State: page.Control | page.Editable},
		{Number: 3, Parent: 1, Role: "button", Name: "Search", State: page.Control | page.Submits},
	}}
	for i, e := range more {
		s.Elements = append(s.Elements, new(*e))
		s.Elements[3+i].Number = 4 + i
	}
	s.Link()
	return s
}

func line(words string, state page.State) *page.Element {
	return &page.Element{Role: "text", Name: words, State: state}
}

func inForm(e *page.Element) *page.Element { e.Parent = 1; return e }

func item(words string) *page.Element { return &page.Element{Role: "listitem", Text: words} }

var submit = run.Action{Verb: run.Click, Element: 3, Target: `button "Search"`}

func submitting(first string, before, after, fresh *page.Snapshot, changes ...func(*run.Request)) run.Outcome {
	return run.Outcome{
		Before: before, After: after, Fresh: fresh, Entered: []*page.Element{supplier("one", first).Element(2)},
		Requests: []run.Request{post(200, append(changes, byForm)...)}, Requested: true, Wrote: true,
	}
}

func TestOutcomeOfAFormThatComesBack(t *testing.T) {
	filled := supplier("one", "Nordlys")
	back := func(more ...*page.Element) *page.Snapshot { return supplier("two", "Nordlys", more...) }
	signIn := &page.Snapshot{URL: "https://shop.test/z", Document: "two", Elements: []*page.Element{
		{Number: 1, Role: "textbox", Name: "Kennung", Box: page.Box{Width: 90, Height: 20}, State: page.Control | page.Editable},
		{Number: 2, Role: "textbox", Name: "Kennwort", Box: page.Box{Width: 90, Height: 20}, Type: "password", State: page.Control | page.Editable},
	}}
	signIn.Link()
	doubted := func(says string) expectation { return expectation{run.Unconfirmed, "unknown", says, true} }
	confirmed := func(says string) expectation { return expectation{run.Confirmed, "accepted", says, false} }
	for name, c := range map[string]struct {
		outcome run.Outcome
		expectation
	}{
		"emptied":                         {submitting("", filled, supplier("two", "", line("Angelegt.", 0)), nil), confirmed("accepted POST")},
		"as it was sent":                  {submitting("", filled, back(), supplier("three", "")), doubted("as it was sent")},
		"with a line in another language": {submitting("", filled, back(line("Nordlys är upptaget", 0)), nil), doubted("upptaget")},
		"with a list of complaints":       {submitting("", filled, back(item("Namnet är upptaget")), nil), doubted("as it was sent")},
		"with a word of success misused":  {submitting("", filled, back(line("Only one can be saved a day", 0)), nil), doubted("Only one")},
		"with its old value":              {submitting("Fjord", filled, supplier("two", "Fjord"), supplier("three", "Fjord")), doubted("old values")},
		"and a fresh load has the value":  {submitting("", filled, back(), supplier("three", "Nordlys")), confirmed("afresh")},
		"and a fresh load lists it":       {submitting("", filled, back(), supplier("three", "", item("Nordlys"))), confirmed("afresh")},
		"and it was listed before": {
			submitting("", supplier("one", "Nordlys", item("Nordlys")), back(item("Nordlys")), supplier("three", "", item("Nordlys"))), doubted("as it was sent"),
		},
		"over a narrower list":     {submitting("", supplier("one", "Nordlys", item("Fjord"), item("Nordlys AS")), back(item("Nordlys AS")), nil), confirmed("list that has changed")},
		"over a footer that ticks": {submitting("", supplier("one", "Nordlys", item("Page: 12 ms")), back(item("Page: 9 ms")), nil), doubted("as it was sent")},
		"over a preview":           {submitting("", filled, back(line("Nordlys", 0)), nil), confirmed("what was entered")},
		"with a word of success":   {submitting("", filled, back(line("Supplier saved.", 0)), nil), confirmed("Supplier saved")},
		"with a red line in it":    {submitting("", filled, back(inForm(line("Namnet är upptaget", page.Alarming))), nil), expectation{run.Refused, "refused", "upptaget", false}},
		"with a red line above it": {submitting("", filled, back(line("Kvittot kom inte fram", page.Alarming)), nil), expectation{run.Refused, "unknown", "Kvittot", true}},
		"with a red line, and saved": {
			submitting("", filled, back(inForm(line("Kvittot kom inte fram", page.Alarming))), supplier("three", "Nordlys")), expectation{run.Refused, "accepted", "Kvittot", true},
		},
		"a sign-in in its place": {submitting("", filled, signIn, nil, viaGET), expectation{run.Refused, "refused", "sign in again", false}},
	} {
		c.check(t, name, Judge(submit, c.outcome))
	}
}

func TestACheckSettlesOnlyWhatItBearsOn(t *testing.T) {
	before := supplier("one", "Nordlys", item("Fjord"))
	returned := submitting("", before, supplier("two", "Nordlys", item("Fjord"), line("Summa 12", 0)), nil)
	failed := submitting("", before, supplier("one", "", item("Fjord"), item("Nordlys")), nil)
	failed.Requests = []run.Request{post(500)}
	listed := supplier("three", "", item("Fjord"), item("Nordlys"))
	elsewhere := supplier("three", "", line("Suppliers", 0), item("Nordlys"))
	elsewhere.URL = "https://shop.test/list"
	shows := func(s *page.Snapshot, words string) Check {
		at := slices.IndexFunc(s.Elements, func(e *page.Element) bool { return e.Shown() == words || e.Value == words })
		return Check{Action: run.Action{Verb: run.Assert, Claim: &run.Claim{Value: words}}, Page: s, Witness: s.Elements[at]}
	}
	lacks := func(s *page.Snapshot, words string) Check {
		return Check{Action: run.Action{Verb: run.Assert, Claim: &run.Claim{Value: words, Not: true}}, Page: s}
	}
	for name, c := range map[string]struct {
		outcome run.Outcome
		check   Check
		settles bool
	}{
		"the server's answer":            {returned, shows(returned.After, "Summa 12"), true},
		"what was there before":          {returned, shows(returned.After, "Fjord"), false},
		"the field that came back":       {returned, shows(returned.After, "Nordlys"), false},
		"what never was there":           {returned, lacks(returned.After, "Error"), false},
		"the field on a fresh page":      {returned, shows(supplier("three", "Nordlys"), "Nordlys"), true},
		"the page's own word, after 500": {failed, shows(failed.After, "Nordlys"), false},
		"a fresh page, after 500":        {failed, shows(listed, "Nordlys"), true},
		"a record that has gone":         {failed, lacks(supplier("three", ""), "Fjord"), true},
		"another page's heading":         {failed, shows(elsewhere, "Suppliers"), false},
		"another page's lack":            {failed, lacks(elsewhere, "Fjord"), false},
		"the value on another page":      {failed, shows(elsewhere, "Nordlys"), true},
	} {
		if got := Settles(c.check, submit, c.outcome); got != c.settles {
			t.Errorf("%s: it settles the action: %t", name, got)
		}
	}
}

// Whatever is sent, an action is confirmed only if its own writes were accepted, and no name has a say in it.
func TestNoNameDecidesAnOutcome(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	traits := []func(*run.Request){beacon, routine, delayed, withText, same, viaGET}
	for range 2000 {
		var requests []run.Request
		for range 1 + random.IntN(3) {
			r := post([]int{0, 200, 201, 401, 422, 429, 500, 504}[random.IntN(8)])
			for _, trait := range traits {
				if random.IntN(4) == 0 {
					trait(&r)
				}
			}
			requests = append(requests, r)
		}
		got := Judge(save, sending(requests...))
		troubled := slices.ContainsFunc(got.Writes, func(w run.Write) bool { return w.Role == "" && w.Fate != run.Accepted })
		if got.Success == troubled || got.Success != (got.Confidence > Threshold) || len(got.Writes) != len(requests) {
			t.Fatalf("%+v gave %+v", requests, got)
		}
		renamed := sending(slices.Clone(requests)...)
		for i := range renamed.Requests {
			renamed.Requests[i].Path = "/analytics/search"
		}
		renamed.Before.Element(saveButton).Name, renamed.After.Element(saveButton).Name = "Preview", "Preview"
		if again := Judge(save, renamed); again.Outcome != got.Outcome || fatesOf(again) != fatesOf(got) {
			t.Fatalf("%+v is %s, and under other names %s", requests, got.Outcome, again.Outcome)
		}
	}
}
