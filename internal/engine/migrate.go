package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
	"github.com/errand/errand/internal/store/apps"
)

// Migration counts what copying a home into the shared store has added.
type Migration struct {
	store.Copied
	SignIns, Secrets, Apps, Schedules int
	// NamesTaken are those of the schedules that were not copied, as the shared store has others of the same names.
	NamesTaken []string
	// Problems has an error for each thing that could not be decrypted, and so was not copied.
	Problems []error
}

// Migrate copies a home into the shared store, and leaves it whole. What the shared store has already stays as it is, so it can be repeated.
// The key is the home's ERRAND_KEY, if it had one.
func (c *Client) Migrate(ctx context.Context, home, key string, progress func(done, total int)) (m Migration, err error) {
	switch {
	case !c.settings.Cluster.Enabled():
		return m, usage(errors.New("there is no shared store to move into; set TEMPORAL_ADDRESS, ERRAND_DATABASE_URL and ERRAND_BLOB_URL"))
	case !store.IsHome(home):
		return m, usage(fmt.Errorf("%s is no home of errand's, as it has no errand.db; name the folder that ERRAND_HOME was", home))
	}
	old := &Client{settings: config.Settings{Home: home, Key: key}}
	if err := old.openStore(ctx); err != nil {
		return m, usage(err)
	}
	defer func() { _ = old.store.Close() }()
	for _, part := range []func(context.Context, *Client, *Migration) error{c.copyApps, c.copySecrets, c.copySignIns, c.copySchedules} {
		if err := part(ctx, old, &m); err != nil {
			return m, err
		}
	}
	m.Copied, err = c.store.CopyFrom(ctx, old.store, progress)
	return m, err
}

func (c *Client) copyApps(_ context.Context, old *Client, m *Migration) error {
	theirs, err := old.store.Apps().Own()
	if err != nil {
		return err
	}
	return c.store.Apps().Change(func(ours apps.List) (apps.List, error) {
		before := len(ours)
		for _, app := range theirs {
			if _, has := ours.Named(app.Name); !has {
				ours = append(ours, app)
			}
		}
		m.Apps = len(ours) - before
		return ours, nil
	})
}

func (c *Client) copySecrets(ctx context.Context, old *Client, m *Migration) error {
	theirs, oldErr := old.store.Secrets(ctx)
	ours, err := c.store.Secrets(ctx)
	if err := errors.Join(err, oldErr); err != nil {
		return err
	}
	for name, sealed := range theirs {
		if ours[name] != nil {
			continue
		}
		if sealed, err = c.reseal(old, secretPurpose(name), sealed); err != nil {
			m.Problems = append(m.Problems, fmt.Errorf("could not move the secret %s: %w", name, err))
			continue
		}
		if err := c.store.SetSecret(ctx, name, sealed); err != nil {
			return err
		}
		m.Secrets++
	}
	return nil
}

func (c *Client) copySignIns(ctx context.Context, old *Client, m *Migration) error {
	rows, err := old.store.SealedSignIns(ctx)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if row.Sealed, err = c.reseal(old, purposeOf(row), row.Sealed); err != nil {
			m.Problems = append(m.Problems, fmt.Errorf("could not move the sign-in for %s: %w", row.Site, err))
			continue
		}
		// With no revision, it takes the place of none.
		if added, err := c.store.SwapSignIn(ctx, row); err != nil {
			return err
		} else if added {
			m.SignIns++
		}
	}
	return nil
}

func (c *Client) copySchedules(ctx context.Context, old *Client, m *Migration) error {
	theirs, oldErr := old.store.Schedules(ctx, "")
	ours, err := c.store.Schedules(ctx, "")
	if err := errors.Join(err, oldErr); err != nil {
		return err
	}
	for _, row := range theirs {
		if slices.ContainsFunc(ours, func(our store.Schedule) bool { return our.ID == row.ID }) {
			continue
		}
		if row.Request, err = c.reseal(old, row.Purpose(), row.Request); err != nil {
			m.Problems = append(m.Problems, fmt.Errorf("could not move the schedule %s: %w", row.Name, err))
			continue
		}
		reading, err := old.store.Reading(ctx, row.ID)
		if err != nil {
			return err
		}
		if added, err := c.store.AddSchedule(ctx, row, reading); err != nil {
			return err
		} else if added {
			m.Schedules++
		} else {
			m.NamesTaken = append(m.NamesTaken, row.Name)
		}
	}
	return nil
}

func (c *Client) reseal(old *Client, purpose string, sealed []byte) ([]byte, error) {
	plain, err := old.keys.Open(purpose, sealed)
	if err != nil {
		return nil, err
	}
	return c.keys.Seal(purpose, plain)
}
