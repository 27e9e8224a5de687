package verify

import (
	"net/http"
	"slices"

	"github.com/errand/errand/internal/core/journal"
)

// hasAskedStatus reports whether the action led to a page with the error status that the next check asks for, and met no other failure.
func (t evaluation) hasAskedStatus() bool {
	isPage := func(r journal.Request) bool { return r.Kind == journal.ByNavigation && r.Status == t.After.Status }
	return t.After.Status >= http.StatusBadRequest && t.AsksForStatus(t.After.Status) && slices.ContainsFunc(t.Requests, isPage) &&
		len(t.Failures) == 0 && !slices.ContainsFunc(t.refusedByServer(), func(w sent) bool { return !isPage(w.request) })
}
