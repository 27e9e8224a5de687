package agent

import (
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func (s *runState) File(name string) (string, error) { return s.options.Access.File(name) }

func (s *runState) checkAccess(action journal.Action) error {
	if action.Verb == step.Navigate {
		return s.options.Access.Open(action.Value)
	}
	return s.options.Access.Stay(s.page.URL)
}
