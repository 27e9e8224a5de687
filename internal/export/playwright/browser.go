package playwright

import (
	"fmt"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// httpCredentials sets the test up for the first sign-in by HTTP, if it has one. Playwright takes only one.
func (w writer) httpCredentials(actions []action) string {
	for _, d := range actions {
		if origin := quote(d.Target); d.Verb == step.Authenticate {
			if d.Target == w.origin {
				origin = "new URL(process.env.BASE_URL ?? " + origin + ").origin"
			}
			return fmt.Sprintf("test.use({ httpCredentials: { username: %s, password: %s, origin: %s } });\n", value(d.Phrase), entered(d), origin)
		}
	}
	return ""
}

func grant(d action) string {
	call := fmt.Sprintf("page.context().grantPermissions([%s], { origin: new URL(page.url()).origin })", quote(page.Permission(d.Value).WebName()))
	if latitude, longitude, given := page.ParsePosition(d.Phrase); given {
		call += fmt.Sprintf(".then(() => page.context().setGeolocation({ latitude: %g, longitude: %g }))", latitude, longitude)
	}
	return call
}
