package agent

import "github.com/errand/errand/internal/core/run"

func (s *stage) File(name string) (string, error) { return s.options.Reach.File(name) }

func (s *stage) withinReach(action run.Action) error {
	if action.Verb == run.Navigate {
		return s.options.Reach.Open(action.Value)
	}
	return s.options.Reach.Stay(s.page.URL)
}
