package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// loopDetector counts how often the model has asked for the same thing on the same page.
// Paging asks for the same thing on another page each time, and so is no loop.
type loopDetector map[loopKey]int

type loopKey struct {
	page     uint64
	toolCall string
}

var errLooping = errors.New("this was tried before on this very page, and led back here, so it was not done again; try another way")

// note returns errLooping for a batch that repeats an earlier one, and a final error if the model then insists.
func (c loopDetector) note(s *page.Snapshot, toolCalls []toolCall) error {
	key := loopKey{page: s.Digest()}
	for _, o := range toolCalls {
		if o.Do == completionClaim || o.tool().Verb == step.Wait || o.Again {
			break
		}
		// Numbers change when a page is loaded anew.
		if e := s.Element(int(o.Element)); e != nil {
			o.Element, o.Target = number(slices.Index(s.Elements, e)+1), ""
		}
		key.toolCall += o.String() + "\n"
	}
	if key.toolCall == "" {
		return nil
	}
	switch c[key]++; c[key] {
	case 1:
		return nil
	case 2:
		return fmt.Errorf("%s: %w", toolCalls[0].on(s), errLooping)
	}
	return fmt.Errorf("the model is going in circles: it asked for %s three times on the same page; say more in the task, or write that part as steps", toolCalls[0].on(s))
}

// refuseRepeat fails for an action that would send a change a second time: the same control on the same page,
// either at once or after the same way there. Even a refused change needs something to be different first.
func refuseRepeat(results []planner.ActionResult, action journal.Action, s *page.Snapshot, again bool) error {
	target := s.Element(action.Element)
	if !action.Verb.Is(step.Activating) && action.Verb != step.Press && action.Verb != step.Accept ||
		target != nil && (lexicon.IsRepeatable(target.Caption()) || target.Is(page.HasPopup) && !target.Is(page.Submits)) {
		return nil
	}
	next := signature(action, target, s)
	var sent [][]string
	var way []string
	for _, d := range results {
		if d.Field() != nil || d.Wrote || d.Row != "" {
			way = append(way, signature(d.Action, d.On, d.Before))
		}
		if d.Wrote && d.Field() == nil && !d.Verb.Types() {
			sent, way = append(sent, way), nil
		}
	}
	for i, earlier := range sent {
		atOnce := len(way) == 0 && i == len(sent)-1 && results[len(results)-1].After.URL == s.URL
		entered := len(earlier) > 1 && slices.Equal(earlier[:len(earlier)-1], way)
		if earlier[len(earlier)-1] == next && (entered || atOnce && !again) {
			return errors.New("this very change has been sent already, and is not sent twice; look for its result on the page, and set again only if the task wants it twice")
		}
	}
	return nil
}

func signature(action journal.Action, target *page.Element, s *page.Snapshot) string {
	if target == nil {
		return fmt.Sprintf("%s %q %v %s", action.Verb, action.Value, action.At, s.URL)
	}
	return fmt.Sprintf("%s %q %s %q %q %s", action.Verb, action.Value, target, target.Row(), target.Surroundings(), s.URL)
}
