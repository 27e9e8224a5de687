package verify

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// The numbers of the form's controls.
const (
	saveButton = iota + 1
	nameField
	alertsBox
)

type edit func(*page.Snapshot)

func form(edits ...edit) *page.Snapshot {
	s := &page.Snapshot{URL: "https://shop.test/", Document: "one", Elements: []*page.Element{
		{Number: saveButton, Role: "button", Name: "Save", State: page.Control},
		{Number: nameField, Role: "textbox", Name: "Name", State: page.Control | page.Editable, Box: page.Box{Y: 40, Width: 200, Height: 24}},
		{Number: alertsBox, Role: "checkbox", Name: "Alerts", State: page.Control | page.Checkable},
	}}
	for _, change := range edits {
		change(s)
	}
	s.Link()
	return s
}

func saying(words string, state page.State) edit {
	return func(s *page.Snapshot) {
		s.Elements = append(s.Elements, &page.Element{Number: len(s.Elements) + 1, Role: "text", Name: words, State: state, Box: page.Box{Y: 400}})
	}
}

func with(number int, state page.State) edit {
	return func(s *page.Snapshot) { s.Elements[number-1].State |= state }
}

func holding(value string) edit {
	return func(s *page.Snapshot) { s.Elements[nameField-1].Value = value }
}

func elsewhere(s *page.Snapshot) { s.URL, s.Document = "https://shop.test/done", "two" }

func TestJudge(t *testing.T) {
	const red = page.LiveRegion | page.ErrorStyled
	click := journal.Action{Verb: step.Click, Element: saveButton, Target: `button "Save"`}
	fill := journal.Action{Verb: step.Fill, Element: nameField, Target: `textbox "Name"`, Value: "Ada Byron"}
	tick := journal.Action{Verb: step.Check, Element: alertsBox, Target: `checkbox "Alerts"`}
	expecting, foreseeing := click, click
	expecting.Expect, foreseeing.Upcoming = "Apollo", &[]step.Assertion{{Test: step.Contains, Value: "Name is required"}}
	changed := func(edits ...edit) journal.Observation {
		return journal.Observation{After: form(edits...), Changed: true, Handled: true}
	}
	for name, c := range map[string]struct {
		action  journal.Action
		outcome journal.Observation
		// cause is part of the error, and empty for a success.
		cause string
	}{
		"the page answers":                  {click, changed(saying("Saved", page.LiveRegion)), ""},
		"a silent save":                     {click, journal.Observation{Requested: true, Wrote: true}, ""},
		"a new page":                        {click, journal.Observation{After: form(elsewhere)}, ""},
		"a download":                        {click, journal.Observation{Downloads: []string{"a.csv"}}, ""},
		"a dead button":                     {click, journal.Observation{}, "no effect"},
		"only its own focus":                {click, journal.Observation{After: form(with(saveButton, page.Focused))}, "no effect"},
		"only a clock":                      {click, journal.Observation{After: form(saying("10:01", page.Volatile)), Changed: true, HasBackgroundActivity: true}, "no effect"},
		"thanks after a refusal":            {click, journal.Observation{After: form(saying("Thank you", 0)), Changed: true, Wrote: true, Requests: []journal.Request{post(503)}}, "503"},
		"no answer":                         {click, journal.Observation{Requested: true, Wrote: true, Requests: []journal.Request{post(0)}}, "may have taken effect"},
		"an error where the page is lively": {click, journal.Observation{After: form(saying("That name is taken", red|page.Volatile)), Requested: true, Wrote: true}, "is taken"},
		"a class, and an exception":         {click, journal.Observation{Restyled: true, Thrown: "TypeError"}, "broke off"},
		"only a class":                      {click, journal.Observation{Restyled: true}, ""},
		"a new error":                       {click, changed(saying("Name is required", red)), "Name is required"},
		"an error in an alert":              {click, journal.Observation{Alerts: []string{"Could not save"}}, "Could not save"},
		"the browser objects":               {click, journal.Observation{Invalid: "Please fill out this field."}, "fill out"},
		"a field turns invalid":             {click, changed(with(nameField, page.Invalid)), "Name is not valid"},
		"no errors, it says":                {click, changed(saying("Imported with no errors", page.LiveRegion)), ""},
		"a foreseen error":                  {foreseeing, changed(saying("Name is required", red)), ""},
		"another than foreseen":             {foreseeing, changed(saying("The server failed", red)), "The server failed"},
		"an old error": {click, journal.Observation{
			Before: form(saying("Sync failed", red)), After: form(saying("Sync failed", red), saying("Saved", page.LiveRegion)), Changed: true,
		}, ""},
		"shown and taken back": {click, journal.Observation{Interim: form(saying("Apollo", 0)), Changed: true, Requested: true, Wrote: true}, "took it back"},

		"expected words":            {expecting, changed(saying("Project Apollo", 0)), ""},
		"expected, only in a field": {expecting, changed(holding("Apollo")), `does not show "Apollo"`},
		"expected, out of sight":    {expecting, changed(saying("Apollo", page.VisuallyHidden), saying("Hello", 0)), `does not show "Apollo"`},

		"a value reads back":  {fill, changed(holding("Ada Byron")), ""},
		"a value is cut":      {fill, changed(holding("Ada B")), `holds "Ada B"`},
		"a value snaps back":  {fill, journal.Observation{}, `holds ""`},
		"a box stays checked": {tick, changed(with(alertsBox, page.Checked)), ""},
		"a box snaps back":    {tick, journal.Observation{Requested: true}, "did not stay checked"},
		"back goes somewhere": {journal.Action{Verb: step.Back}, journal.Observation{After: form(elsewhere)}, ""},
		"back goes nowhere":   {journal.Action{Verb: step.Back}, journal.Observation{}, "still"},
	} {
		if c.outcome.Before == nil {
			c.outcome.Before = form()
		}
		if c.outcome.After == nil {
			c.outcome.After = form()
		}
		got := Judge(c.action, c.outcome)
		if got.Success != (c.cause == "") || got.Success != (got.Error == "") || !strings.Contains(got.Error, c.cause) {
			t.Errorf("%s: success is %t at %v, with the error %q; want the cause %q", name, got.Success, got.Confidence, got.Error, c.cause)
		}
		if len(got.Checks) != 6 || got.Success != (got.Confidence > Threshold) || got.Confidence > 1 {
			t.Errorf("%s: the verdict %+v does not add up", name, got)
		}
	}
}
