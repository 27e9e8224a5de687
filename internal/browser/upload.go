package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"

	"github.com/errand/errand/internal/core/journal"
)

// chooser is a file input that is waiting for its files.
type chooser struct {
	session *session
	input   cdp.BackendNodeID
}

// upload gives files to the target, to the input that a click on it opens, or without one to the input that is waiting.
func (m *PreparedAction) upload(ctx context.Context, paths []string) (err error) {
	t, w := m.tab, m.window
	params, s := dom.SetFileInputFilesParams{Files: paths}, t.session
	if m.element != nil && m.element.Type == "file" {
		s = m.target.world.session
		if params.ObjectID, err = m.target.object(ctx); err != nil {
			return &journal.ActionabilityError{Target: m.action.Target, Problem: journal.Gone}
		}
	} else {
		if m.element != nil {
			w.update(func() { t.chooser = nil })
			if err := m.click(ctx); err != nil {
				return err
			}
		}
		if !w.await(ctx, 2*time.Second, func() bool { return t.chooser != nil }) {
			if m.element != nil {
				return m.dropFiles(ctx, paths)
			}
			return fmt.Errorf("%s did not ask for a file; name the control that does", m.action.Target)
		}
		w.update(func() { s, params.BackendNodeID, t.chooser = t.chooser.session, t.chooser.input, nil })
	}
	_, err = ask(ctx, t, s, dom.SetFileInputFiles, params)
	m.attached = err == nil
	return err
}
