package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"
)

// A lease is to several machines what a file's lock is to one. The database's clock says when it has lapsed.
// Its holder trusts it for a shorter time, by its own clock, so the two never both think it theirs.
const (
	leaseTerm    = 8 * time.Second
	leaseTrust   = leaseTerm - 2*time.Second
	leaseRenewal = 2 * time.Second
)

// Nobody could renew while PostgreSQL was down, so every lease has a new term from its start.
var leaseHolds = fmt.Sprintf(`greatest(leases.renewed, pg_postmaster_start_time()) > now() - interval '%d milliseconds'`, leaseTerm.Milliseconds())

type lease struct {
	store        *Store
	name, holder string
	end          context.CancelFunc

	mu sync.Mutex
	// confirmed is when the latest renewal that took was sent.
	confirmed time.Time
	lost      bool
}

// takeLease takes the first of these names that is free, or returns nil.
func (s *Store) takeLease(ctx context.Context, names ...string) (*lease, error) {
	for _, name := range names {
		l := &lease{store: s, name: name, holder: rand.Text(), confirmed: time.Now()}
		taken, err := changed(s.db.ExecContext(ctx, `INSERT INTO leases (name, holder) VALUES ($1, $2)
			ON CONFLICT (name) DO UPDATE SET holder = $2, renewed = now() WHERE leases.holder = $2 OR NOT `+leaseHolds, name, l.holder))
		if err != nil {
			return nil, err
		}
		if taken {
			ctx, l.end = context.WithCancel(context.Background())
			s.leases.Store(name, l)
			go l.keep(ctx)
			return l, nil
		}
	}
	return nil, nil
}

func (l *lease) keep(ctx context.Context) {
	for !l.store.db.closed.Load() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(leaseRenewal):
			_ = l.renew(ctx) // check tells of it
		}
	}
}

// renew also succeeds for a lease that has lapsed, as long as nobody has taken it.
func (l *lease) renew(ctx context.Context) error {
	sent := time.Now()
	kept, err := changed(l.store.db.ExecContext(ctx, `UPDATE leases SET renewed = now() WHERE name = $1 AND holder = $2`, l.name, l.holder))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lost = l.lost || err == nil && !kept; kept {
		l.confirmed = sent
	}
	return err
}

// check returns nil only while nobody else can have the lease. It asks the database if it cannot know.
// Where there is no lease, there is none to lose.
func (l *lease) check(ctx context.Context) error {
	for l != nil {
		l.mu.Lock()
		// The monotonic clock stands still while a machine sleeps, and the other can be set back.
		age, lost := max(time.Since(l.confirmed), time.Since(l.confirmed.Round(0))), l.lost
		l.mu.Unlock()
		switch {
		case lost:
			return ErrFenced
		case age < leaseTrust:
			return nil
		}
		if err := l.renew(ctx); err != nil {
			return err
		}
	}
	return nil
}

// release does not wait out a long outage, as the lease lapses anyway.
func (l *lease) release() {
	l.end()
	l.store.leases.CompareAndDelete(l.name, l)
	_, _ = l.store.db.ExecContext(WithOutageTimeout(context.Background(), leaseTerm), `DELETE FROM leases WHERE name = $1 AND holder = $2`, l.name, l.holder)
}

func (s *Store) claimLease(ctx context.Context, names ...string) (release func(), err error) {
	l, err := s.takeLease(ctx, names...)
	switch {
	case err != nil:
		return nil, s.explain(err, "claim the work")
	case l == nil:
		return nil, fmt.Errorf("%w; wait for that one, or stop it", ErrClaimed)
	}
	return l.release, nil
}

// awaitLease allows for a holder that has just been killed.
func (s *Store) awaitLease(name string) (release func(), err error) {
	for began := time.Now(); ; <-time.After(leaseRenewal / 4) {
		release, err = s.claimLease(context.Background(), name)
		if !errors.Is(err, ErrClaimed) || time.Since(began) > leaseTerm+leaseRenewal {
			return release, err
		}
	}
}

// leaseOf is this process's on a job, or nil.
func (s *Store) leaseOf(id string) *lease {
	held, _ := s.leases.Load("job-" + id)
	l, _ := held.(*lease)
	return l
}

func (s *Store) isLeased(ctx context.Context, id string) (bool, error) {
	var leased bool
	err := s.db.QueryRowContext(ctx, `SELECT count(*) > 0 FROM leases WHERE name IN ('run-' || $1, 'job-' || $1) AND `+leaseHolds, id).Scan(&leased)
	return leased, err
}
