package page

import (
	"fmt"
	"math"
)

// What a page asks of the browser itself.

// Auth is a site's demand for a name and password by HTTP, which has no form on the page.
type Auth struct {
	Origin string
	// Scheme is "basic" or "digest".
	Scheme string
	// Partial says that only a frame or a request to the page's own origin was refused.
	Partial bool
}

// Permission is something that a browser lets a site use only if its user agrees.
type Permission string

// The permissions that a step can allow or block.
const (
	Notifications Permission = "notifications"
	Location      Permission = "location"
	Camera        Permission = "camera"
	Microphone    Permission = "microphone"
	Clipboard     Permission = "clipboard"
)

var webNames = map[Permission]string{
	Notifications: "notifications", Location: "geolocation", Camera: "camera", Microphone: "microphone", Clipboard: "clipboard-read",
}

// WebName is what the Permissions API calls it, or "" if it is none of the permissions.
func (p Permission) WebName() string { return webNames[p] }

// ParsePosition reads a latitude and a longitude: "52.52, 13.40".
func ParsePosition(text string) (latitude, longitude float64, ok bool) {
	_, err := fmt.Sscanf(text+"\n", "%g,%g\n", &latitude, &longitude)
	return latitude, longitude, err == nil && math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180
}
