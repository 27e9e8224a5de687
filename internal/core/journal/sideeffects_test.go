package journal

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/step"
)

func TestDoubt(t *testing.T) {
	click := &Action{Verb: step.Click, Target: "Order"}
	began, safely := Event{Kind: ActionStarted, Action: click}, Event{Kind: ActionStarted, Action: click, Safe: true}
	ended := func(success bool, writes ...Write) Event {
		return Event{Kind: ActionFinished, Action: click, Writes: writes, Verdict: &Verdict{Success: success}}
	}
	accepted, rejected := Write{Fate: Accepted}, Write{Fate: Rejected}
	sent, refused := ended(true, accepted), ended(false, rejected)
	failed, uncertain := Event{Kind: Finished, Status: Failed}, Event{Kind: Finished, Status: Failed, Uncertain: true}
	for name, c := range map[string]struct {
		events []Event
		want   string
	}{
		"a gateway gave up":                 {[]Event{began, ended(false, Write{Fate: Unknown, Reason: "was answered 504"}), failed}, "504"},
		"accepted, and the page complained": {[]Event{began, ended(false, accepted), failed}, "had sent a change"},
		"one of two was refused":            {[]Event{began, ended(false, accepted, rejected), failed}, "had sent a change"},
		"only a counter was accepted":       {[]Event{began, ended(true, Write{Fate: Accepted, Role: Incidental}), failed}, ""},
		"killed while typing":               {[]Event{safely}, ""},
		"said to be uncertain":              {[]Event{safely, uncertain}, "may have changed something"},
		"killed while sending":              {[]Event{began, uncertain}, "may have taken effect"},
		"never answered":                    {[]Event{began, refused, uncertain}, "may have taken effect"},
		"refused":                           {[]Event{began, refused, failed}, ""},
		"failed after a change":             {[]Event{began, sent, failed}, "had sent a change"},
		"failed in a later step":            {[]Event{began, sent, {Kind: Checkpoint}, failed}, ""},
		"saved by the page":                 {[]Event{{Kind: Saved, Writes: []Write{accepted}}, failed}, "the page had sent a change"},
	} {
		var doubt SideEffects
		for _, e := range c.events {
			doubt.Follow(e)
		}
		if got := doubt.String(); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: the doubt is %q; want %q", name, got, c.want)
		}
	}
}
