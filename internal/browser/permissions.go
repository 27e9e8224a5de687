package browser

import (
	"context"
	"fmt"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// No command answers the browser's question about a permission. It can only be settled before the page asks.

type sitePermission struct {
	origin string
	page.Permission
}

// SetPermission carries out a step.Allow or a step.Block, for the origin of the current page alone.
func (w *Window) SetPermission(ctx context.Context, action journal.Action) error {
	t, err := w.tab(ctx)
	if err != nil {
		return err
	}
	decided := sitePermission{storagestate.OriginOf(w.Address()), page.Permission(action.Value)}
	if decided.origin == "" {
		return fmt.Errorf("no site is open to %s %s for; open one first", action.Verb, decided.Permission)
	}
	params := cdpbrowser.SetPermissionParams{
		BrowserContextID: w.context, Origin: decided.origin, Permission: &cdpbrowser.PermissionDescriptor{Name: decided.WebName()}, Setting: "denied",
	}
	if action.Verb == step.Allow {
		params.Setting = "granted"
	}
	if err := send(ctx, w.browser.root, cdpbrowser.SetPermission, params); err != nil {
		return fmt.Errorf("the browser cannot %s %s for %s (%w); most permissions need https or localhost", action.Verb, decided.Permission, decided.origin, err)
	}
	w.update(func() { w.permissions = append(w.permissions, decided) })
	if latitude, longitude, given := page.ParsePosition(action.Phrase); given {
		return send(ctx, t.session, emulation.SetGeolocationOverride, emulation.SetGeolocationOverrideParams{Latitude: &latitude, Longitude: &longitude, Accuracy: new(10.0)})
	}
	return nil
}

// noteAsked takes a report that the page has asked for a permission.
func (t *tab) noteAsked(permission page.Permission) {
	asked := slices.Contains(t.unanswered, permission)
	switch {
	case permission == page.Location && t.window.options.Emulation.Located:
	case slices.Contains(t.window.permissions, sitePermission{storagestate.OriginOf(t.url), permission}):
		t.unanswered = slices.DeleteFunc(slices.Clone(t.unanswered), func(other page.Permission) bool { return other == permission })
	case !asked && permission.WebName() != "":
		t.unanswered = append(slices.Clip(t.unanswered), permission)
		t.window.note(journal.Noted, fmt.Sprintf("the page asks for the %s permission, which no step has allowed", permission))
	}
}
