package agent

import "github.com/errand/errand/internal/core/journal"

// Downloads also has the files that have arrived since the latest event.
func (s *runState) Downloads() (files []journal.Event) {
	for _, note := range s.window.Notes() {
		s.Record(note)
	}
	for _, e := range s.events {
		if e.Kind == journal.Downloaded {
			files = append(files, e)
		}
	}
	return files
}
