package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"
)

func withCluster(changes map[string]string) (Settings, error) {
	values := map[string]string{
		"TEMPORAL_ADDRESS": "temporal.test", "ERRAND_DATABASE_URL": "postgres://ada:swordfish@db.test/errand", "ERRAND_BLOB_URL": "s3://files/team/",
		"AWS_ACCESS_KEY_ID": "ada", "AWS_SECRET_ACCESS_KEY": "swordfish",
	}
	maps.Copy(values, changes)
	s, err := read(func(name string) entry { return entry{value: values[name], origin: "the environment"} })
	if err != nil {
		return s, err
	}
	return s.Complete()
}

func TestClusterSettings(t *testing.T) {
	s, err := withCluster(nil)
	bucket, prefix, _ := BlobsOf(s.Cluster)
	if err != nil || s.Cluster.Temporal.Address != "temporal.test:7233" || bucket != "files" || prefix != "team" {
		t.Errorf("got %s, %q, %q: %v", s.Cluster, bucket, prefix, err)
	}
	if printed := fmt.Sprintf("%v %+v %#v", s, s, s); strings.Contains(printed, "swordfish") {
		t.Errorf("the settings print as %s", printed)
	}
	if _, folder, _ := BlobsOf(Cluster{BlobURL: "file:///mnt/our%20files"}); folder != filepath.FromSlash("/mnt/our files") {
		t.Errorf("the folder is %q", folder)
	}
}

func TestOneMachineMindsNoServiceSettings(t *testing.T) {
	s, err := withCluster(map[string]string{"TEMPORAL_ADDRESS": "", "ERRAND_DATABASE_URL": "", "ERRAND_BLOB_URL": "", "AWS_ENDPOINT_URL": "?", "TEMPORAL_TLS": "?"})
	if err != nil || s.Cluster != (Cluster{}) {
		t.Errorf("got %v", err)
	}
}

func TestBadClusterSettings(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"TEMPORAL_ADDRESS", "", "found ERRAND_DATABASE_URL and ERRAND_BLOB_URL, but no TEMPORAL_ADDRESS"},
		{"ERRAND_DATABASE_URL", "", "but no ERRAND_DATABASE_URL"},
		{"ERRAND_BLOB_URL", "", "but no ERRAND_BLOB_URL"},
		{"AWS_ACCESS_KEY_ID", "", "set both"},
		{"TEMPORAL_TLS_CLIENT_KEY_PATH", "key.pem", "set both"},
		{"TEMPORAL_ADDRESS", "http://temporal.test:7233", "a host and a port"},
		{"TEMPORAL_ADDRESS", "http://temporal.test", "a host and a port"},
		{"ERRAND_DATABASE_URL", "mysql://ada:swordfish@db.test/errand", "postgres://"},
		{"ERRAND_BLOB_URL", "/mnt/files", "file:///shared/folder"},
		{"ERRAND_BLOB_URL", "file://files", "file:///shared/folder"},
		{"ERRAND_BLOB_URL", "s3://ada:swordfish@files", "AWS_SECRET_ACCESS_KEY"},
		{"AWS_ENDPOINT_URL", "s3.test:9000", "http://"},
	} {
		_, err := withCluster(map[string]string{c.name: c.value})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.name) || strings.Contains(err.Error(), "swordfish") {
			t.Errorf("%s=%s gave %v, want %q", c.name, c.value, err, c.want)
		}
	}
}
