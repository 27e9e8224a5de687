package emulation

import (
	"fmt"
	"strings"
)

// Device is a screen, and what the browser on it says of itself.
type Device struct {
	Name string
	// Width and Height are the viewport's, in CSS pixels, and Scale is how many of the screen's pixels make one of those.
	Width, Height int
	Scale         float64
	// Mobile says that the browser heeds a page's viewport tag, and that the screen is a touch screen.
	Mobile bool
	System System
}

// System is a device's operating system, as far as sites tell them apart. It is empty for a computer.
type System string

// The systems of phones and tablets.
const (
	IPhone        System = "iPhone"
	IPad          System = "iPad"
	AndroidPhone  System = "Android phone"
	AndroidTablet System = "Android tablet"
)

// The viewports of phones and tablets are their screens less some room for the browser's bars.
var devices = []Device{
	{"phone", 390, 720, 2, true, AndroidPhone},
	{"tablet", 800, 1180, 2, true, AndroidTablet},
	{"laptop", 1440, 800, 2, false, ""},
	{"desktop", 1920, 1000, 1, false, ""},
	{"iPhone SE", 375, 550, 2, true, IPhone},
	{"iPhone 15", 393, 660, 3, true, IPhone},
	{"iPhone 15 Pro Max", 430, 740, 3, true, IPhone},
	{"Pixel 8", 412, 790, 2.625, true, AndroidPhone},
	{"Galaxy S24", 360, 660, 3, true, AndroidPhone},
	{"iPad", 820, 1100, 2, true, IPad},
	{"iPad Pro", 1024, 1290, 2, true, IPad},
}

// DeviceNames lists the devices that can be emulated.
func DeviceNames() []string {
	names := make([]string, len(devices))
	for i, d := range devices {
		names[i] = d.Name
	}
	return names
}

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

func deviceNamed(name string) (Device, error) {
	plain, turned := strings.CutSuffix(separators.Replace(strings.ToLower(name)), "landscape")
	for _, d := range devices {
		if strings.EqualFold(separators.Replace(d.Name), plain) {
			if turned && d.Mobile {
				d.Width, d.Height = d.Height, d.Width
			}
			return d, nil
		}
	}
	return Device{}, fmt.Errorf("there is no device %q; use one of %s, and add \"landscape\" to turn it", name, strings.Join(DeviceNames(), ", "))
}

// UserAgent is what the device's browser calls itself, given Chromium's major version. It is empty for a computer, which keeps the browser's own.
func (d Device) UserAgent(version string) string {
	const (
		safari = "Mozilla/5.0 (%s 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
		chrome = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%s.0.0.0 %sSafari/537.36"
	)
	switch d.System {
	case IPhone:
		return fmt.Sprintf(safari, "iPhone; CPU iPhone OS")
	case IPad:
		return fmt.Sprintf(safari, "iPad; CPU OS")
	case AndroidPhone:
		return fmt.Sprintf(chrome, version, "Mobile ")
	case AndroidTablet:
		return fmt.Sprintf(chrome, version, "")
	}
	return ""
}
