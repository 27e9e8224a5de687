package browser

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	cdpemulation "github.com/chromedp/cdproto/emulation"

	"github.com/errand/errand/internal/core/emulation"
)

// Emulation is set on each tab and frame before it runs, and never on the browser, which other windows share.

// prepareEmulation does the part that comes before the window's first tab.
func (w *Window) prepareEmulation(ctx context.Context) error {
	e := w.options.Emulation
	if e.System != "" {
		version, err := w.browser.majorVersion(ctx)
		if err != nil {
			return err
		}
		w.options.version = strconv.Itoa(version)
	}
	if !e.Located {
		return nil
	}
	// The permission would also hold for the user's own tabs, which would then get the real location.
	if w.context == "" {
		return errors.New(`a location cannot be emulated for all sites in a browser that errand attaches to; use a step such as "Allow location at 52.52, 13.40"`)
	}
	return send(ctx, w.browser.root, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		BrowserContextID: w.context, Permission: &cdpbrowser.PermissionDescriptor{Name: "geolocation"}, Setting: "granted",
	})
}

// emulateScreen is for a tab. Its frames have the same screen.
func (o WindowOptions) emulateScreen(ctx context.Context, b *batch, s *session) {
	e := o.Emulation
	metrics := cdpemulation.SetDeviceMetricsOverrideParams{
		// A headless browser's own screen is so small that pages take it for a phone's.
		Width: int64(o.Width), Height: int64(o.Height), ScreenWidth: int64(o.Width), ScreenHeight: int64(o.Height),
		DeviceScaleFactor: e.Scale, Mobile: e.Mobile,
	}
	if e.Mobile && o.Width > o.Height {
		metrics.ScreenOrientation = &cdpemulation.ScreenOrientation{Type: "landscapePrimary", Angle: 90}
	} else if e.Mobile {
		metrics.ScreenOrientation = &cdpemulation.ScreenOrientation{Type: "portraitPrimary"}
	}
	add(b, start(ctx, s, cdpemulation.SetDeviceMetricsOverride, metrics))
}

// fitToScreen zooms out of a page that is wider than a phone's screen. Zoomed in, the screen is only a part of the viewport that
// scripts measure by, so clicks, marks and the covers over secrets would all miss.
func (t *tab) fitToScreen(ctx context.Context) {
	const furthest = 0.01 // the browser stops where the page fits
	if t.window.options.Emulation.Mobile {
		_, _ = ask(ctx, t, t.session, cdpemulation.SetPageScaleFactor, cdpemulation.SetPageScaleFactorParams{PageScaleFactor: furthest}) // what follows fails too
	}
}

// emulate is for a tab, and for a frame that lives in another process.
func (o WindowOptions) emulate(ctx context.Context, b *batch, s *session) {
	e := o.Emulation
	o.emulateAgent(ctx, b, s)
	o.emulateInProcess(ctx, b, s)
	if e.Mobile {
		add(b, start(ctx, s, cdpemulation.SetTouchEmulationEnabled, cdpemulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5}))
	}
	if e.ColorScheme != "" {
		add(b, start(ctx, s, cdpemulation.SetEmulatedMedia, cdpemulation.SetEmulatedMediaParams{
			Features: []*cdpemulation.MediaFeature{{Name: "prefers-color-scheme", Value: e.ColorScheme}},
		}))
	}
	if e.Located {
		add(b, start(ctx, s, cdpemulation.SetGeolocationOverride, cdpemulation.SetGeolocationOverrideParams{Latitude: &e.Latitude, Longitude: &e.Longitude, Accuracy: new(10.0)}))
	}
}

// emulateAgent sets what the browser says of itself and of its languages, to scripts and in requests. Workers need it too.
func (o WindowOptions) emulateAgent(ctx context.Context, b *batch, s *session) {
	e := o.Emulation
	if e.System == "" && e.Locale == "" {
		return
	}
	agent := cdpemulation.SetUserAgentOverrideParams{UserAgent: e.UserAgent(o.version), AcceptLanguage: e.Locale}
	if language, _, regional := strings.Cut(e.Locale, "-"); regional {
		agent.AcceptLanguage += "," + language
	}
	switch e.System {
	case emulation.IPhone, emulation.IPad:
		agent.Platform = string(e.System)
	case emulation.AndroidPhone, emulation.AndroidTablet:
		agent.Platform = "Linux armv81"
		agent.UserAgentMetadata = &cdpemulation.UserAgentMetadata{Platform: "Android", PlatformVersion: "14.0.0", Mobile: e.System == emulation.AndroidPhone}
	}
	add(b, start(ctx, s, cdpemulation.SetUserAgentOverride, agent))
}

// emulateInProcess sets the time zone and the locale of Intl. Those belong to a whole process, where the first tab or frame
// to ask holds them, and the browser refuses the others. Windows never share a process, so what is held is what was asked.
func (o WindowOptions) emulateInProcess(ctx context.Context, b *batch, s *session) {
	var asked batch
	if zone := o.Emulation.TimeZone; zone != "" {
		add(&asked, start(ctx, s, cdpemulation.SetTimezoneOverride, cdpemulation.SetTimezoneOverrideParams{TimezoneID: zone}))
	}
	if locale := o.Emulation.Locale; locale != "" {
		add(&asked, start(ctx, s, cdpemulation.SetLocaleOverride, cdpemulation.SetLocaleOverrideParams{Locale: locale}))
	}
	for _, result := range asked {
		*b = append(*b, func() error {
			if err := result(); err != nil && !strings.Contains(err.Error(), "already in effect") {
				return err
			}
			return nil
		})
	}
}

// renewEmulation asks again in each tab and frame, as one that has closed may have taken its process's settings along.
func (w *Window) renewEmulation() {
	if e := w.options.Emulation; e.TimeZone == "" && e.Locale == "" {
		return
	}
	var sessions []*session
	for _, t := range w.tabs {
		sessions = slices.AppendSeq(append(sessions, t.session), maps.Values(t.remote))
	}
	go func() {
		var b batch
		for _, s := range sessions {
			w.options.emulateInProcess(context.Background(), &b, s)
		}
		_ = b.wait() // these may be closing too
	}()
}
