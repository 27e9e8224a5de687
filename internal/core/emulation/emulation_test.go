package emulation

import (
	"strings"
	"testing"
)

func TestSettingsAreReadAsPeopleTypeThem(t *testing.T) {
	got, err := Settings{Device: "iphone-se Landscape", Locale: "pt_br", TimeZone: "America/New York", ColorScheme: "Dark", Location: "-33.9, 18.4"}.Resolve()
	want := Environment{
		Device: Device{"iPhone SE", 550, 375, 2, true, IPhone}, Locale: "pt-BR", TimeZone: "America/New_York", ColorScheme: "dark",
		Located: true, Latitude: -33.9, Longitude: 18.4,
	}
	if err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, err := (Settings{}).Resolve(); err != nil || got != (Environment{}) {
		t.Errorf("no settings give %+v, %v", got, err)
	}
}

func TestEachMistakeSaysHowToWriteIt(t *testing.T) {
	for settings, advice := range map[Settings]string{
		{Device: "Nokia"}: "Pixel 8", {Viewport: "wide"}: "1280x800", {Locale: "German"}: "de-DE", {Locale: " "}: "de-DE", {TimeZone: "Berlin"}: "Europe/Berlin",
		{TimeZone: "Local"}: "UTC", {ColorScheme: "black"}: "light or dark", {Location: "Berlin"}: "52.52", {Location: "91,0"}: "-90 to 90",
	} {
		if err := settings.Validate(); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%+v: %v", settings, err)
		}
	}
}

func TestTheNearerSettingWins(t *testing.T) {
	base := Settings{Viewport: "1000x700", Locale: "de", TimeZone: "UTC"}
	if got := (Settings{Device: "phone", Locale: "fr"}).Over(base); got != (Settings{Device: "phone", Locale: "fr", TimeZone: "UTC"}) {
		t.Errorf("got %+v", got)
	}
	if got, _ := (Settings{Viewport: "300x500"}).Over(Settings{Device: "phone"}).Resolve(); got.Width != 300 || !got.Mobile {
		t.Errorf("got %+v", got)
	}
}
