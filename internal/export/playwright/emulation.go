package playwright

import (
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/emulation"
)

// chromeVersion is for an Android device's user agent. The journal does not say which the run had.
const chromeVersion = "140"

// emulating sets the test up as the run's browser was.
func emulating(settings emulation.Settings) string {
	e, _ := settings.Resolve() // the run could not have begun otherwise
	var options []string
	if e.Width > 0 {
		options = append(options, fmt.Sprintf("viewport: { width: %d, height: %d }", e.Width, e.Height))
	}
	if e.Scale > 0 {
		options = append(options, fmt.Sprintf("deviceScaleFactor: %g, isMobile: %t, hasTouch: %[2]t", e.Scale, e.Mobile))
	}
	for _, option := range [][2]string{{"userAgent", e.UserAgent(chromeVersion)}, {"locale", e.Locale}, {"timezoneId", e.TimeZone}, {"colorScheme", e.ColorScheme}} {
		if option[1] != "" {
			options = append(options, option[0]+": "+quote(option[1]))
		}
	}
	if e.Located {
		options = append(options, fmt.Sprintf("geolocation: { latitude: %g, longitude: %g }, permissions: ['geolocation']", e.Latitude, e.Longitude))
	}
	if options == nil {
		return ""
	}
	return "test.use({\n  " + strings.Join(options, ",\n  ") + ",\n});\n"
}

// inZone has the helper for {{today}} tell the time as the test's browser does.
func inZone(helper string, settings emulation.Settings) string {
	if e, _ := settings.Resolve(); e.TimeZone != "" {
		return strings.Replace(helper, "toLocaleString('sv')", "toLocaleString('sv', { timeZone: "+quote(e.TimeZone)+" })", 1)
	}
	return helper
}
