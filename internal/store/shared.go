package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/store/blob"
)

// The note of this name has the deployment's id, and a seal that only its key opens.
const deploymentNote = "deployment"

// Deployment is what all processes on one shared store have in common.
type Deployment struct {
	ID   string
	Keys *crypt.Keys
	// KeyFile says where the key is, if it is not from ERRAND_KEY.
	KeyFile string
}

// Drivers are the clients of a shared store's services. The caller brings them,
// so that a program which keeps everything in its home does not link them.
type Drivers struct {
	// OpenDatabase returns a pool, and a name for its server.
	OpenDatabase func(address string) (db *sql.DB, server string, err error)
	// IsTransient reports whether a statement that failed may succeed later.
	IsTransient func(error) bool
	// Explain says what to do about an error of the server with this name.
	Explain    func(err error, server string) error
	OpenBucket func(name, prefix string, aws config.AWS) (blob.Store, error)
}

// OpenShared opens the store of several machines, and sets it up if it is new. Of the home it uses only scratch folders.
// It refuses files or a key other than those that the database was set up with.
func OpenShared(ctx context.Context, s config.Settings, drivers Drivers, log *slog.Logger) (*Store, error) {
	home, err := filepath.Abs(s.Home)
	if err != nil {
		return nil, fmt.Errorf("could not resolve ERRAND_HOME: %w; set it to an absolute path", err)
	}
	shared := &Store{home: home, db: &database{drivers: drivers, log: log}}
	bucket, path, err := config.BlobsOf(s.Cluster)
	if shared.files = blob.Folder(path); err == nil && bucket != "" {
		shared.files, err = drivers.OpenBucket(bucket, path, s.Cluster.AWS)
	}
	if err != nil {
		return nil, fmt.Errorf("could not use ERRAND_BLOB_URL: %w", err)
	}
	if shared.db.DB, shared.db.server, err = drivers.OpenDatabase(s.Cluster.DatabaseURL); err != nil {
		return nil, err
	}
	if err := shared.join(WithOutageTimeout(ctx, 0), s.Key); err != nil {
		_ = shared.db.Close()
		return nil, shared.explain(err, "open the shared store")
	}
	return shared, nil
}

// Deployment is nil unless the store is shared.
func (s *Store) Deployment() *Deployment { return s.deployment }

// String says where the store is.
func (s *Store) String() string {
	if s.shared() {
		return s.db.server + ", and " + s.files.Locate("")
	}
	return s.home
}

func (s *Store) shared() bool { return s.db.server != "" }

func (s *Store) join(ctx context.Context, key string) error {
	if err := s.db.PingContext(ctx); err != nil {
		return err
	}
	// The lock is spared when there is nothing to do, or one frozen process could keep all others from starting.
	note, _ := s.Note(ctx, deploymentNote) // without the table it is new too
	if note == "" || s.migrateShared(ctx, false) != nil {
		err := s.withSchemaLock(ctx, func() (err error) {
			if err = s.migrateShared(ctx, true); err == nil {
				note, err = s.Note(ctx, deploymentNote)
			}
			if err == nil && note == "" {
				note, err = s.createDeployment(ctx, key)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return s.checkDeployment(ctx, note, key)
}

// withSchemaLock does some work while no other process on this schema does.
func (s *Store) withSchemaLock(ctx context.Context, work func() error) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	const lock = `hashtext('errand ' || coalesce(current_schema(), ''))`
	if _, err := conn.ExecContext(ctx, `SELECT pg_advisory_lock(`+lock+`)`); err != nil {
		return err
	}
	defer func() { _, _ = conn.ExecContext(context.WithoutCancel(ctx), `SELECT pg_advisory_unlock(`+lock+`)`) }()
	return work()
}

func markKey(id string) string { return "deployments/" + id + "/mark" }
func keyKey(id string) string  { return "deployments/" + id + "/key" }

// createDeployment writes its note last, so one that broke off is made anew.
func (s *Store) createDeployment(ctx context.Context, key string) (note string, err error) {
	id := strings.ToLower(rand.Text()[:12])
	if err = s.files.Create(ctx); err == nil {
		err = blob.Write(ctx, s.files, markKey(id), []byte("errand tells by this file that it has the right store. Do not remove it.\n"))
	}
	if err == nil && key == "" {
		key = rand.Text() + rand.Text()
		err = blob.Write(ctx, s.files, keyKey(id), []byte(key+"\n"))
	}
	if err != nil {
		return "", filesError(err)
	}
	sealed, err := crypt.Shared(key).Seal(deploymentNote, nil)
	if err != nil {
		return "", err
	}
	note = id + " " + base64.StdEncoding.EncodeToString(sealed)
	return note, s.SetNote(ctx, deploymentNote, note)
}

func filesError(err error) error {
	if errors.As(err, new(*fs.PathError)) {
		return fmt.Errorf("%s; set ERRAND_BLOB_URL to a folder that this machine can write to", err.Error())
	}
	return err
}

func (s *Store) checkDeployment(ctx context.Context, note, key string) error {
	id, encoded, _ := strings.Cut(note, " ")
	if _, err := blob.Read(ctx, s.files, markKey(id)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the database was set up with other files, as there is no %s; give every machine the same ERRAND_BLOB_URL, and mount it if it is a folder", s.files.Locate(markKey(id)))
	} else if err != nil {
		return filesError(err)
	}
	s.deployment = &Deployment{ID: id, Keys: crypt.Shared(key)}
	sealed, _ := base64.StdEncoding.DecodeString(encoded) // what is damaged does not open
	if _, err := s.deployment.Keys.Open(deploymentNote, sealed); err == nil {
		return nil
	}
	made, err := blob.Read(ctx, s.files, keyKey(id))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("its sign-ins, secrets and queued tasks are encrypted with a key that this machine lacks; set ERRAND_KEY to what the other machines have")
	case err != nil:
		return filesError(err)
	case key != "":
		return fmt.Errorf("it is encrypted with the key in %s, and ERRAND_KEY is another; unset it, or set it to that key", s.files.Locate(keyKey(id)))
	}
	s.deployment.Keys, s.deployment.KeyFile = crypt.Shared(strings.TrimSpace(string(made))), s.files.Locate(keyKey(id))
	_, err = s.deployment.Keys.Open(deploymentNote, sealed)
	return err
}

// Ping reports whether the database and the files can be reached now.
func (s *Store) Ping(ctx context.Context) error {
	err := s.db.PingContext(ctx)
	if err == nil && s.shared() {
		_, err = blob.Read(ctx, s.files, markKey(s.deployment.ID))
	}
	return s.explain(err, "reach the store")
}
