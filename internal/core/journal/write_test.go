package journal

import (
	"testing"
	"time"
)

func TestRetryAfter(t *testing.T) {
	limited := Write{Status: 429, Fate: Rejected, RetryAfter: 7}
	counter := Write{Status: 429, Fate: Rejected, Role: Incidental}
	saved := Write{Status: 201, Fate: Accepted}
	for name, c := range map[string]struct {
		writes  [][]Write
		wait    time.Duration
		limited bool
	}{
		"no write":               {nil, 0, false},
		"the last write":         {[][]Write{{saved}, {limited}, nil}, 7 * time.Second, true},
		"the server did not say": {[][]Write{{{Status: 429}}}, 0, true},
		"an earlier write":       {[][]Write{{limited}, {saved}}, 0, false},
		"only a counter":         {[][]Write{{saved, counter}}, 0, false},
	} {
		var events []Event
		for _, writes := range c.writes {
			events = append(events, Event{Kind: ActionFinished, Writes: writes})
		}
		if wait, limited := RetryAfter(events); wait != c.wait || limited != c.limited {
			t.Errorf("%s: got %s, %t; want %s, %t", name, wait, limited, c.wait, c.limited)
		}
	}
}
