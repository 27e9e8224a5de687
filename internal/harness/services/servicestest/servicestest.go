// Package servicestest gives each test a part of the services that no other test sees.
package servicestest

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/harness/services"
)

// Deployment is an empty schema and an empty part of the bucket.
type Deployment struct {
	*services.Set
	Schema string
	// Settings make errand use it.
	Settings map[string]string
}

// New returns a deployment. Without the services it calls [chromiumtest.Skip].
func New(t testing.TB) Deployment {
	t.Helper()
	set, err := services.Find(repository())
	if err != nil {
		chromiumtest.Skip(t, err.Error())
	}
	name := "test_" + strings.ToLower(rand.Text()[:12])
	if _, err := set.SQL(set.DatabaseURL(), "CREATE SCHEMA "+name); err != nil {
		t.Fatal(err)
	}
	d := Deployment{set, name, map[string]string{}}
	for _, setting := range set.Settings() {
		key, value, _ := strings.Cut(setting, "=")
		d.Settings[key] = value
	}
	d.Settings["ERRAND_DATABASE_URL"] += "&options=-csearch_path%3D" + name
	d.Settings["ERRAND_BLOB_URL"] += "/" + name
	return d
}

// Environment is the settings as NAME=VALUE.
func (d Deployment) Environment() (list []string) {
	for name, value := range d.Settings {
		list = append(list, name+"="+value)
	}
	return list
}

func repository() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}
