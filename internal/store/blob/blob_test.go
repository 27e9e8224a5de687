package blob_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store/blob"
	"github.com/errand/errand/internal/store/blob/s3"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bucket(t *testing.T, settings map[string]string) blob.Store {
	t.Helper()
	name, prefix, _ := strings.Cut(strings.TrimPrefix(settings["ERRAND_BLOB_URL"], "s3://"), "/")
	b, err := s3.Open(name, prefix, config.AWS{
		Endpoint: settings["AWS_ENDPOINT_URL"], AccessKeyID: settings["AWS_ACCESS_KEY_ID"], SecretAccessKey: settings["AWS_SECRET_ACCESS_KEY"],
	})
	must(t, err)
	return b
}

func onBoth(t *testing.T, test func(*testing.T, blob.Store)) {
	created := func(t *testing.T, s blob.Store) blob.Store {
		must(t, errors.Join(s.Create(t.Context()), s.Create(t.Context())))
		return s
	}
	t.Run("folder", func(t *testing.T) { test(t, created(t, blob.Folder(t.TempDir()+"/new"))) })
	t.Run("S3", func(t *testing.T) { test(t, created(t, bucket(t, servicestest.New(t).Settings))) })
}

func TestFilesReadBack(t *testing.T) {
	onBoth(t, func(t *testing.T, s blob.Store) {
		for key, content := range map[string][]byte{
			"runs/1/0001.png": bytes.Repeat([]byte{0, 1, 0xff}, 1<<20), "empty": {}, "runs/1/downloads/知乎 100% +a&b#1.txt": []byte("text"),
		} {
			if _, err := blob.Read(t.Context(), s, key); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("before it is written, %s gives %v", key, err)
			}
			must(t, blob.Write(t.Context(), s, key, []byte("an older content")))
			must(t, blob.Write(t.Context(), s, key, content))
			if got, err := blob.Read(t.Context(), s, key); err != nil || !bytes.Equal(got, content) {
				t.Errorf("%s has %d of %d bytes: %v", key, len(got), len(content), err)
			}
		}
	})
}

func TestBrokenWriteLeavesTheOldFile(t *testing.T) {
	onBoth(t, func(t *testing.T, s blob.Store) {
		must(t, blob.Write(t.Context(), s, "a/file", []byte("old")))
		if s.Put(t.Context(), "a/file", io.MultiReader(strings.NewReader("ne"), iotest.ErrReader(errors.New("broken"))), 3) == nil {
			t.Error("half a file was taken")
		}
		got, _ := blob.Read(t.Context(), s, "a/file")
		if entries, _ := s.List(t.Context(), "a"); string(got) != "old" || len(entries) != 1 {
			t.Errorf("left %q, among %v", got, entries)
		}
	})
}

func TestListAndRemoveKeepToTheirFolder(t *testing.T) {
	onBoth(t, func(t *testing.T, s blob.Store) {
		for _, key := range []string{"runs/1/a", "runs/1/deep/b c", "runs/10/a"} {
			must(t, blob.Write(t.Context(), s, key, []byte(key)))
		}
		expect := func(folder string, want ...blob.Entry) {
			t.Helper()
			got, err := s.List(t.Context(), folder)
			slices.SortFunc(got, func(a, b blob.Entry) int { return strings.Compare(a.Key, b.Key) })
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%s lists %v, %v", folder, got, err)
			}
		}
		expect("runs/1", blob.Entry{Key: "runs/1/a", Size: 8}, blob.Entry{Key: "runs/1/deep/b c", Size: 15})
		must(t, errors.Join(s.Remove(t.Context(), "runs/1"), s.Remove(t.Context(), "runs/1")))
		expect("runs/1")
		expect("runs", blob.Entry{Key: "runs/10/a", Size: 9})
	})
}

func TestKeysStayInside(t *testing.T) {
	onBoth(t, func(t *testing.T, s blob.Store) {
		for _, key := range []string{"", ".", "..", "../up", "a/../../up", "/root", `a\..\..`, "a//b"} {
			_, openErr := s.Open(t.Context(), key)
			_, listErr := s.List(t.Context(), key)
			for _, err := range []error{openErr, listErr, blob.Write(t.Context(), s, key, nil), s.Remove(t.Context(), key)} {
				if !errors.Is(err, fs.ErrInvalid) {
					t.Errorf("%q gave %v", key, err)
				}
			}
		}
	})
}

func TestOutageIsToldFromRefusal(t *testing.T) {
	d := servicestest.New(t)
	link := d.Through(t, "AWS_ENDPOINT_URL")
	s := bucket(t, d.Settings)
	must(t, s.Create(t.Context()))
	link.Cut()
	if err := blob.Write(t.Context(), s, "a", []byte("a")); !errors.Is(err, blob.ErrUnavailable) || !strings.Contains(err.Error(), link.Address) {
		t.Errorf("an outage gave %v", err)
	}
	link.Mend()
	d.Settings["AWS_SECRET_ACCESS_KEY"] = "mistyped"
	err := blob.Write(t.Context(), bucket(t, d.Settings), "a", []byte("a"))
	if err == nil || errors.Is(err, blob.ErrUnavailable) || !strings.Contains(err.Error(), "AWS_SECRET_ACCESS_KEY") {
		t.Errorf("a wrong key gave %v", err)
	}
}
