// Package emulation describes the device, language and place that a run's browser pretends to have.
package emulation

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no list of zones

	"golang.org/x/text/language"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/platform/config"
)

// Settings say what to emulate. A field that is empty leaves the browser as it is.
type Settings struct {
	Device      string `json:"device,omitempty" yaml:"device,omitempty" doc:"A device's name, such as iPhone 15, perhaps followed by landscape"`
	Viewport    string `json:"viewport,omitempty" yaml:"viewport,omitempty" doc:"The page's size, as in 1280x800; it wins over the device's"`
	Locale      string `json:"locale,omitempty" yaml:"locale,omitempty" doc:"A language tag, such as de-DE"`
	TimeZone    string `json:"timezone,omitempty" yaml:"timezone,omitempty" doc:"A time zone's name, such as Europe/Berlin"`
	ColorScheme string `json:"colorScheme,omitempty" yaml:"color_scheme,omitempty" doc:"light or dark"`
	Location    string `json:"location,omitempty" yaml:"location,omitempty" doc:"A latitude and a longitude, as in 52.52, 13.40"`
}

// Over returns the settings with those of base for the fields that are empty. A device also sets aside the viewport of base.
func (s Settings) Over(base Settings) Settings {
	if s.Device != "" {
		base.Viewport = ""
	}
	return Settings{
		Device: cmp.Or(s.Device, base.Device), Viewport: cmp.Or(s.Viewport, base.Viewport),
		Locale: cmp.Or(s.Locale, base.Locale), TimeZone: cmp.Or(s.TimeZone, base.TimeZone),
		ColorScheme: cmp.Or(s.ColorScheme, base.ColorScheme), Location: cmp.Or(s.Location, base.Location),
	}
}

// Validate names each setting that cannot be emulated, and says how to write it.
func (s Settings) Validate() error {
	_, err := s.Resolve()
	return err
}

// Environment is Settings as a browser takes them. The zero value emulates nothing.
type Environment struct {
	Device
	Locale, TimeZone, ColorScheme string
	// Located says that Latitude and Longitude are set.
	Located             bool
	Latitude, Longitude float64
}

// Zone is the location of TimeZone, or else this machine's.
func (e Environment) Zone() *time.Location {
	if zone, err := time.LoadLocation(e.TimeZone); e.TimeZone != "" && err == nil {
		return zone
	}
	return time.Local
}

// Resolve reads the settings.
func (s Settings) Resolve() (e Environment, err error) {
	var deviceErr, viewportErr, localeErr, zoneErr, schemeErr, locationErr error
	if s.Device != "" {
		e.Device, deviceErr = deviceNamed(s.Device)
	}
	if s.Viewport != "" {
		e.Width, e.Height, viewportErr = config.ParseViewport(s.Viewport)
	}
	if s.Locale != "" {
		e.Locale, localeErr = parseLocale(s.Locale)
	}
	if s.TimeZone != "" {
		e.TimeZone, zoneErr = parseZone(s.TimeZone)
	}
	if e.ColorScheme = strings.ToLower(strings.TrimSpace(s.ColorScheme)); s.ColorScheme != "" && e.ColorScheme != "light" && e.ColorScheme != "dark" {
		schemeErr = fmt.Errorf("the colour scheme is %q; use light or dark", s.ColorScheme)
	}
	if e.Latitude, e.Longitude, e.Located = page.ParsePosition(strings.TrimSpace(s.Location)); s.Location != "" && !e.Located {
		locationErr = fmt.Errorf("the location is %q; write a latitude from -90 to 90 and a longitude from -180 to 180, as in 52.52,13.40", s.Location)
	}
	return e, errors.Join(deviceErr, viewportErr, localeErr, zoneErr, schemeErr, locationErr)
}

func parseLocale(text string) (string, error) {
	tag, err := language.Parse(strings.TrimSpace(text))
	if err != nil || tag.IsRoot() {
		return "", fmt.Errorf("the locale is %q; write a language and perhaps a country, as in de or de-DE", text)
	}
	return tag.String(), nil
}

func parseZone(text string) (string, error) {
	name := strings.ReplaceAll(strings.TrimSpace(text), " ", "_")
	if _, err := time.LoadLocation(name); err != nil || name == "" || name == "Local" {
		return "", fmt.Errorf("the time zone is %q; write its name with its capitals, as in Europe/Berlin, America/New_York or UTC", text)
	}
	return name, nil
}
