package cli

import (
	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/core/emulation"
)

// registerEmulation adds the flags that say what a run's browser pretends to be. --viewport is registered by itself.
func registerEmulation(cmd *cobra.Command, s *emulation.Settings) {
	flags := cmd.Flags()
	flags.StringVar(&s.Device, "device", "", "emulate the device of this `name`, such as phone or \"iPhone 15\"")
	offer(cmd, "device", emulation.DeviceNames()...)
	flags.StringVar(&s.Locale, "locale", "", "the browser's `language`, as in de-DE")
	flags.StringVar(&s.TimeZone, "timezone", "", "the browser's time `zone`, as in Europe/Berlin")
	flags.StringVar(&s.ColorScheme, "color-scheme", "", "the colour `scheme` that the browser prefers: light or dark")
	offer(cmd, "color-scheme", "light", "dark")
	flags.StringVar(&s.Location, "location", "", "where the browser is, as `LATITUDE,LONGITUDE`")
}

// checkEmulation validates what the flags say, and has a --viewport win over a device.
func checkEmulation(cmd *cobra.Command, s *emulation.Settings, viewport viewportFlag) error {
	if cmd.Flags().Changed("viewport") {
		s.Viewport = string(viewport)
	}
	if err := s.Validate(); err != nil {
		return usageError{err}
	}
	return nil
}
