// Package services runs PostgreSQL, Temporal and an S3 server on loopback, for tests and for trying several workers on one machine.
package services

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// Folder, in the repository's root, says where the services are.
const Folder = ".services"

const stateFile, settingsFile = "state.json", "env"

// Set is the three services. They outlive the process that starts them.
type Set struct {
	// Data holds all that they store. It is outside the repository, which PostgreSQL's user may not be able to read.
	Data string
	// PostgresBin is the folder of PostgreSQL's programs, and Bin that of the others.
	Bin, PostgresBin                   string
	PostgresPort, TemporalPort, S3Port int
	// Password is that of PostgreSQL and of S3, and Key is errand's.
	Password, Key string
}

// Find returns the services that were started for the repository at root.
func Find(root string) (*Set, error) {
	content, err := os.ReadFile(filepath.Join(root, Folder, stateFile))
	if err != nil {
		return nil, errors.New(`PostgreSQL, Temporal and S3 are not running; "make services" starts them`)
	}
	s := &Set{}
	if err := json.Unmarshal(content, s); err != nil {
		return nil, fmt.Errorf("could not read %s: %w; remove that folder", Folder, err)
	}
	for _, name := range []string{postgres, temporal, seaweed} {
		if s.process(name) == nil {
			return s, fmt.Errorf(`%s has stopped; "make services" starts all three anew`, name)
		}
	}
	return s, nil
}

// Start installs what is missing, and starts the services empty, unless they are running.
func Start(ctx context.Context, root string) (*Set, error) {
	if s, err := Find(root); err == nil {
		return s, nil
	}
	if err := Stop(root); err != nil {
		return nil, err
	}
	programs, postgresBin, err := Install(ctx)
	if err != nil {
		return nil, err
	}
	ports, err := freePorts(3 + seaweedPorts)
	if err != nil {
		return nil, err
	}
	s := &Set{Bin: programs, PostgresBin: postgresBin, PostgresPort: ports[0], TemporalPort: ports[1], S3Port: ports[2], Password: rand.Text(), Key: rand.Text() + rand.Text()}
	if s.Data, err = os.MkdirTemp("", "errand-services-"); err != nil {
		return nil, err
	}
	if err := errors.Join(os.Chmod(s.Data, 0o711), s.save(filepath.Join(root, Folder))); err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.createPostgres(ctx) })
	group.Go(func() error { return s.startTemporal(ctx) })
	group.Go(func() error { return s.startSeaweed(ctx, ports[3:]) })
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, Stop(root))
	}
	return s, nil
}

// Stop ends the services, and deletes what they stored.
func Stop(root string) error {
	if s, _ := Find(root); s != nil {
		if err := errors.Join(s.stop(postgres, os.Interrupt), s.stop(temporal, os.Kill), s.stop(seaweed, os.Kill), os.RemoveAll(s.Data)); err != nil {
			return err
		}
	}
	return os.RemoveAll(filepath.Join(root, Folder))
}

// Processes returns each service's process id, by its name.
func (s *Set) Processes() map[string]int {
	ids := map[string]int{}
	for _, name := range []string{postgres, temporal, seaweed} {
		if process := s.process(name); process != nil {
			ids[name] = process.Pid
		}
	}
	return ids
}

// DatabaseURL is the address of the one database.
func (s *Set) DatabaseURL() string {
	return fmt.Sprintf("postgres://errand:%s@%s/postgres?sslmode=disable", s.Password, loopback(s.PostgresPort))
}

// Settings are those that make errand use the services, as NAME=VALUE.
func (s *Set) Settings() []string {
	return []string{
		"TEMPORAL_ADDRESS=" + loopback(s.TemporalPort),
		"ERRAND_DATABASE_URL=" + s.DatabaseURL(),
		"ERRAND_BLOB_URL=s3://errand",
		"ERRAND_KEY=" + s.Key,
		"AWS_ENDPOINT_URL=http://" + loopback(s.S3Port),
		"AWS_ACCESS_KEY_ID=errand",
		"AWS_SECRET_ACCESS_KEY=" + s.Password,
	}
}

func (s *Set) save(folder string) error {
	var script []byte
	for _, setting := range s.Settings() {
		script = fmt.Appendf(script, "export '%s'\n", setting)
	}
	state, err := json.Marshal(s)
	const private = fs.FileMode(0o600)
	return errors.Join(err, os.MkdirAll(folder, 0o700),
		os.WriteFile(filepath.Join(folder, stateFile), state, private), os.WriteFile(filepath.Join(folder, settingsFile), script, private))
}
