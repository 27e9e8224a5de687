package run

import (
	"strings"
	"testing"
)

func TestDoubt(t *testing.T) {
	click := &Action{Verb: Click, Target: "Order"}
	began, safely := Event{Kind: ActionStarted, Action: click}, Event{Kind: ActionStarted, Action: click, Safe: true}
	sent := Event{Kind: ActionFinished, Action: click, Wrote: true, Verdict: &Verdict{Success: true}}
	refused := Event{Kind: ActionFinished, Action: click, Wrote: true, Verdict: &Verdict{}}
	failed, uncertain := Event{Kind: Finished, Status: Failed}, Event{Kind: Finished, Status: Failed, Uncertain: true}
	for name, c := range map[string]struct {
		events []Event
		want   string
	}{
		"a gateway gave up":      {[]Event{began, {Kind: ActionFinished, Action: click, Wrote: true, Verdict: &Verdict{Error: "HTTP 504"}}, failed}, "no answer"},
		"killed while typing":    {[]Event{safely}, ""},
		"said to be uncertain":   {[]Event{safely, uncertain}, "may have changed something"},
		"killed while sending":   {[]Event{began, uncertain}, "may have taken effect"},
		"never answered":         {[]Event{began, refused, uncertain}, "may have taken effect"},
		"refused":                {[]Event{began, refused, failed}, ""},
		"failed after a change":  {[]Event{began, sent, failed}, "had sent a change"},
		"failed in a later step": {[]Event{began, sent, {Kind: Reached}, failed}, ""},
		"saved by the page":      {[]Event{{Kind: Saved, Wrote: true}, failed}, "saved a change"},
	} {
		var doubt Doubt
		for _, e := range c.events {
			doubt.Follow(e)
		}
		if got := doubt.String(); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: the doubt is %q; want %q", name, got, c.want)
		}
	}
}
