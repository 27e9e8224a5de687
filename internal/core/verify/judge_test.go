package verify

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func post(status int, changes ...func(*journal.Request)) journal.Request {
	r := journal.Request{Method: "POST", Path: "/save", Content: fmt.Sprint(rand.Int()), Write: true, Status: status}
	for _, change := range changes {
		change(&r)
	}
	return r
}

func beacon(r *journal.Request)     { r.Kind = journal.Opaque }
func thirdParty(r *journal.Request) { r.ThirdParty = true }
func routine(r *journal.Request)    { r.Routine = true }
func delayed(r *journal.Request)    { r.Delayed = true }
func withText(r *journal.Request)   { r.HasInput = true }
func same(r *journal.Request)       { r.Content = "the same" }
func socket(r *journal.Request)     { r.Method = journal.Message }
func byForm(r *journal.Request)     { r.Kind, r.HTML = journal.ByNavigation, true }
func viaGET(r *journal.Request)     { r.Redirects = 1 }

func sending(requests ...journal.Request) journal.Observation {
	return journal.Observation{Before: form(), After: form(), Requests: requests, Requested: true, Wrote: true}
}

func fatesOf(d Decision) string {
	var fates []string
	for _, w := range d.Writes {
		fates = append(fates, strings.TrimSpace(string(w.Role)+" "+string(w.Fate)))
	}
	return strings.Join(fates, ", ")
}

var save = journal.Action{Verb: step.Click, Element: saveButton, Target: `button "Save"`}

type expectation struct {
	outcome journal.Outcome
	// fates are those of the writes, and says is part of the evidence or the error.
	fates, says string
	uncertain   bool
}

func (want expectation) check(t *testing.T, name string, got Decision) {
	t.Helper()
	if got.Outcome != want.outcome || fatesOf(got) != want.fates || got.Uncertain != want.uncertain || !strings.Contains(got.Evidence+got.Error, want.says) ||
		got.Success != (want.outcome == journal.Confirmed) {
		t.Errorf("%s: %s (success %t, uncertain %t) with the writes %q: %s%s\nwant %+v", name, got.Outcome, got.Success, got.Uncertain, fatesOf(got), got.Evidence, got.Error, want)
	}
}

func TestOutcomeByWhatTheServerSaid(t *testing.T) {
	set := func(change func(*journal.Request)) func(*journal.Request) { return change }
	warned := sending(post(201))
	warned.After = form(saying("Could not send the receipt", page.LiveRegion|page.ErrorStyled))
	for name, c := range map[string]struct {
		outcome journal.Observation
		expectation
	}{
		"accepted in silence":                  {sending(post(204)), expectation{journal.Confirmed, "accepted", "the server accepted POST /save", false}},
		"a 4xx":                                {sending(post(422)), expectation{journal.Refused, "refused", "422", false}},
		"a refusal in a 200":                   {sending(post(200, set(func(r *journal.Request) { r.Refusal = "taken" }))), expectation{journal.Refused, "refused", "taken", false}},
		"a refusal in a 201":                   {sending(post(201, set(func(r *journal.Request) { r.Refusal = "no mail" }))), expectation{journal.Unconfirmed, "unknown", "no mail", true}},
		"a 5xx":                                {sending(post(500)), expectation{journal.Unconfirmed, "unknown", "500", true}},
		"no answer":                            {sending(post(0)), expectation{journal.Unconfirmed, "unknown", "no answer", true}},
		"a broken line":                        {sending(post(0, set(func(r *journal.Request) { r.Failure = "reset" }))), expectation{journal.Unconfirmed, "unknown", "reset", true}},
		"no connection":                        {sending(post(0, set(func(r *journal.Request) { r.Failure, r.Unsent = "refused", true }))), expectation{journal.Refused, "refused", "refused", false}},
		"sent twice by the browser":            {sending(post(200, set(func(r *journal.Request) { r.Resent = true }))), expectation{journal.Unconfirmed, "unknown", "second time", true}},
		"redirected to a fault":                {sending(post(404, viaGET)), expectation{journal.Unconfirmed, "unknown", "led to a page", true}},
		"a 401":                                {sending(post(401)), expectation{journal.Refused, "refused", "sign in again", false}},
		"a 401, and a new token":               {sending(post(401, same), post(200), post(200, same)), expectation{journal.Confirmed, "incidental refused, accepted, accepted", "accepted", false}},
		"accepted, then a warning":             {warned, expectation{journal.Refused, "accepted", "but the server accepted", true}},
		"one of two is refused":                {sending(post(200), post(409)), expectation{journal.Refused, "accepted, refused", "409", true}},
		"one of two fails":                     {sending(post(500), post(200)), expectation{journal.Unconfirmed, "unknown, accepted", "500", true}},
		"a beacon fails beside it":             {sending(post(500, beacon), post(200)), expectation{journal.Confirmed, "incidental unknown, accepted", "accepted", false}},
		"a beacon passes beside it":            {sending(post(200, beacon), post(500)), expectation{journal.Unconfirmed, "accepted, unknown", "500", true}},
		"a beacon alone fails":                 {sending(post(500, beacon)), expectation{journal.Unconfirmed, "unknown", "500", true}},
		"a beacon with the text":               {sending(post(500, beacon, withText), post(200)), expectation{journal.Unconfirmed, "unknown, accepted", "500", true}},
		"another site's beacon alone":          {sending(post(500, beacon, thirdParty)), expectation{journal.Confirmed, "incidental unknown", "", false}},
		"another site, beside a save":          {sending(post(500, thirdParty), post(200, withText)), expectation{journal.Confirmed, "incidental unknown, accepted", "accepted", false}},
		"another site, beside a bare POST":     {sending(post(500, thirdParty), post(200)), expectation{journal.Unconfirmed, "unknown, accepted", "500", true}},
		"a silent message, beside a bare POST": {sending(post(0, socket), post(200)), expectation{journal.Unconfirmed, "unknown, accepted", "no answer", true}},
		"a 401 after a redirect":               {sending(post(401, viaGET)), expectation{journal.Refused, "unknown", "sign in again", true}},
		"a failure and a refusal":              {sending(post(500), post(400)), expectation{journal.Refused, "unknown, refused", "; and POST /save was answered 500", true}},
		"a routine write beside it":            {sending(post(500, routine), post(200)), expectation{journal.Confirmed, "incidental unknown, accepted", "accepted", false}},
		"two routine writes":                   {sending(post(500, routine), post(200, routine)), expectation{journal.Unconfirmed, "unknown, accepted", "500", true}},
		"an autosave beside it":                {sending(post(500, delayed, withText), post(200)), expectation{journal.Confirmed, "draft unknown, accepted", "accepted", false}},
		"an earlier action's write":            {sending(post(409, delayed), post(200)), expectation{journal.Confirmed, "delayed refused, accepted", "accepted", false}},
		"a message is answered":                {sending(post(0, socket, set(func(r *journal.Request) { r.Answered = true }))), expectation{journal.Confirmed, "accepted", "answered the WebSocket message", false}},
		"a message is not":                     {sending(post(0, socket)), expectation{journal.Unconfirmed, "unknown", "no answer", true}},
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

func link(words string) *page.Element {
	return &page.Element{Role: "link", Name: words, Href: "https://shop.test/" + words, State: page.Control}
}

func item(words string) *page.Element { return &page.Element{Role: "listitem", Text: words} }

var submit = journal.Action{Verb: step.Click, Element: 3, Target: `button "Search"`}

func submitting(first string, before, after, fresh *page.Snapshot, changes ...func(*journal.Request)) journal.Observation {
	return journal.Observation{
		Before: before, After: after, Fresh: fresh, Entered: []*page.Element{supplier("one", first).Element(2)},
		Requests: []journal.Request{post(200, append(changes, byForm)...)}, Requested: true, Wrote: true,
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
	doubted := func(says string) expectation { return expectation{journal.Unconfirmed, "unknown", says, true} }
	confirmed := func(says string) expectation { return expectation{journal.Confirmed, "accepted", says, false} }
	for name, c := range map[string]struct {
		outcome journal.Observation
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
		"over a narrower list":                 {submitting("", supplier("one", "Nordlys", item("Fjord"), item("Nordlys AS")), back(item("Nordlys AS")), nil), confirmed("list that has changed")},
		"over a footer that ticks":             {submitting("", supplier("one", "Nordlys", item("Page: 12 ms")), back(item("Page: 9 ms")), nil), doubted("as it was sent")},
		"over a preview":                       {submitting("", filled, back(line("Nordlys", 0)), nil), confirmed("what was entered")},
		"with a word of success":               {submitting("", filled, back(line("Supplier saved.", 0)), nil), confirmed("Supplier saved")},
		"with a red line in it":                {submitting("", filled, back(inForm(line("Name: redan upptaget", page.ErrorStyled))), nil), expectation{journal.Refused, "refused", "upptaget", false}},
		"with a red line about something else": {submitting("", filled, back(inForm(line("Kvittot kom inte fram", page.ErrorStyled))), nil), expectation{journal.Refused, "unknown", "Kvittot", true}},
		"emptied, with a red line":             {submitting("", filled, supplier("two", "", line("Namnet är upptaget", page.ErrorStyled)), nil), expectation{journal.Refused, "unknown", "upptaget", true}},
		"with a complaint, over another list": {
			submitting("", supplier("one", "Nordlys", item("Red"), item("Blue")), back(inForm(line("That is already taken", 0)), item("Blue")), nil),
			expectation{journal.Refused, "unknown", "already taken", true},
		},
		"with one more field":      {submitting("", filled, back(inForm(&page.Element{Role: "textbox", Name: "Line", State: page.Control | page.Editable})), nil), confirmed("more fields")},
		"over links to results":    {submitting("", filled, back(link("Desk lamp"), link("Floor lamp")), nil), confirmed("with results")},
		"with one link":            {submitting("", filled, back(link("Hjälp")), nil), doubted("as it was sent")},
		"with a red line above it": {submitting("", filled, back(line("Kvittot kom inte fram", page.ErrorStyled)), nil), expectation{journal.Refused, "unknown", "Kvittot", true}},
		"with a red line, and saved": {
			submitting("", filled, back(inForm(line("Kvittot kom inte fram", page.ErrorStyled))), supplier("three", "Nordlys")), expectation{journal.Refused, "accepted", "Kvittot", true},
		},
		"a sign-in in its place": {submitting("", filled, signIn, nil, viaGET), expectation{journal.Refused, "refused", "sign in again", false}},
	} {
		c.check(t, name, Judge(submit, c.outcome))
	}
}

func TestACheckSettlesOnlyWhatItBearsOn(t *testing.T) {
	before := supplier("one", "Nordlys", item("Fjord"))
	returned := submitting("", before, supplier("two", "Nordlys", item("Fjord"), line("Summa 12", 0)), nil)
	failed := submitting("", before, supplier("one", "", item("Fjord"), item("Nordlys")), nil)
	failed.Requests = []journal.Request{post(500)}
	quoted := submitting("", before, supplier("two", "Nordlys", line("Nordlys är upptaget", 0)), nil)
	quoting := Check{Action: journal.Action{Claim: &step.Assertion{Value: "Nordlys"}}, Page: quoted.After, Witness: quoted.After.Element(4)}
	keptLocally := failed
	keptLocally.Stored = `["Nordlys"]`
	listed := supplier("three", "", item("Fjord"), item("Nordlys"))
	elsewhere := supplier("three", "", line("Suppliers", 0), item("Nordlys"))
	elsewhere.URL = "https://shop.test/list"
	shows := func(s *page.Snapshot, words string) Check {
		at := slices.IndexFunc(s.Elements, func(e *page.Element) bool { return e.Shown() == words || e.Value == words })
		return Check{Action: journal.Action{Verb: step.Assert, Claim: &step.Assertion{Value: words}}, Page: s, Witness: s.Elements[at]}
	}
	lacks := func(s *page.Snapshot, words string) Check {
		return Check{Action: journal.Action{Verb: step.Assert, Claim: &step.Assertion{Value: words, Not: true}}, Page: s}
	}
	for name, c := range map[string]struct {
		outcome journal.Observation
		check   Check
		settles bool
	}{
		"the server's answer":               {returned, shows(returned.After, "Summa 12"), true},
		"what was there before":             {returned, shows(returned.After, "Fjord"), false},
		"the field that came back":          {returned, shows(returned.After, "Nordlys"), false},
		"what never was there":              {returned, lacks(returned.After, "Error"), false},
		"the field on a fresh page":         {returned, shows(supplier("three", "Nordlys"), "Nordlys"), true},
		"the page's own word, after 500":    {failed, shows(failed.After, "Nordlys"), false},
		"a fresh page, after 500":           {failed, shows(listed, "Nordlys"), true},
		"a complaint that quotes the value": {quoted, quoting, false},
		"what the browser has kept":         {keptLocally, shows(listed, "Nordlys"), false},
		"other news on a fresh page":        {failed, shows(supplier("three", "", line("Last request failed", 0)), "Last request failed"), false},
		"a record that has gone":            {failed, lacks(supplier("three", ""), "Fjord"), true},
		"another page's heading":            {failed, shows(elsewhere, "Suppliers"), false},
		"another page's lack":               {failed, lacks(elsewhere, "Fjord"), false},
		"the value on another page":         {failed, shows(elsewhere, "Nordlys"), true},
	} {
		if got := Settles(c.check, submit, c.outcome); got != c.settles {
			t.Errorf("%s: it settles the action: %t", name, got)
		}
	}
}

// Whatever is sent, an action is confirmed only if its own writes were accepted, and no name has a say in it.
func TestNoNameDecidesAnOutcome(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	traits := []func(*journal.Request){beacon, routine, delayed, withText, same, viaGET}
	for range 2000 {
		var requests []journal.Request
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
		troubled := slices.ContainsFunc(got.Writes, func(w journal.Write) bool { return w.Role == "" && w.Fate != journal.Accepted })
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
