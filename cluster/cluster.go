// Package cluster lets a program use the store that several machines share, which the Cluster field of errand's Settings names.
// It links the clients for PostgreSQL and S3, which other programs do without. Import it for that effect alone:
//
//	import _ "github.com/errand/errand/cluster"
package cluster

import (
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/store"
	"github.com/errand/errand/internal/store/blob/s3"
	"github.com/errand/errand/internal/store/postgres"
)

func init() {
	engine.RegisterDrivers(store.Drivers{OpenDatabase: postgres.Open, IsTransient: postgres.Passing, Explain: postgres.Explain, OpenBucket: s3.Open})
}
