package disk

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestReplaceLeavesOnePrivateFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	for _, content := range []string{"a long first text", "short"} {
		if err := Replace(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(path); string(got) != content {
			t.Errorf("read %q, want %q", got, content)
		}
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestLockHasOneHolderAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				lock, err := Acquire(path)
				if err != nil {
					t.Error(err)
					return
				}
				if holders.Add(1) != 1 || !Held(path) {
					t.Error("the lock is not this holder's alone")
				}
				holders.Add(-1)
				lock.Release()
			}
		})
	}
	group.Wait()
	if _, err := os.Stat(path); Held(path) || err == nil {
		t.Error("the lock outlived its holders")
	}
}

func TestLockOfADeadProcessIsFree(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if Held(path) {
		t.Error("a file that was left behind reads as held")
	}
}

func TestALockOutwaitsAnErrorThatPasses(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "late")
	path := filepath.Join(folder, "lock")
	if _, err := openForLock(path, func(error) bool { return false }); err == nil {
		t.Fatal("opened a file in a missing folder")
	}
	file, err := openForLock(path, func(error) bool { return os.Mkdir(folder, 0o700) == nil })
	if err != nil {
		t.Fatal(err)
	}
	_ = file.Close()
}
