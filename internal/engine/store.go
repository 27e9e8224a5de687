package engine

import (
	"context"
	"errors"
	"log/slog"

	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/store"
)

// sharedDrivers is nil in a program that does not import the public package cluster.
var sharedDrivers *store.Drivers

// RegisterDrivers lets clients open a shared store. Call it from an init function.
func RegisterDrivers(drivers store.Drivers) { sharedDrivers = &drivers }

var errNoDrivers = errors.New("could not open the shared store that Settings.Cluster or ERRAND_DATABASE_URL names, " +
	`as this program lacks the clients for PostgreSQL and S3; add the line: import _ "github.com/errand/errand/cluster"`)

// openStore opens the home, or what several machines share.
func (c *Client) openStore(ctx context.Context) (err error) {
	s := c.settings
	switch {
	case !s.Cluster.Enabled():
		c.keys = crypt.New(s.Home, s.Key)
		c.store, err = store.Open(context.WithoutCancel(ctx), s.Home)
	case sharedDrivers == nil:
		err = errNoDrivers
	default:
		if c.store, err = store.OpenShared(ctx, s, *sharedDrivers, slog.Default()); err == nil {
			c.keys = c.store.Deployment().Keys
		}
	}
	return err
}
