package crypt

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/zalando/go-keyring"
)

const setting = "0123456789abcdef0123456789abcdef"

func withKeyring(t testing.TB, there bool) {
	keyring.MockInit()
	was := hasKeyring
	hasKeyring = func() bool { return there }
	t.Cleanup(func() { hasKeyring = was })
}

func mustSeal(t testing.TB, k *Keys) []byte {
	sealed, err := k.Seal("sign-in", []byte("the cookie"))
	if err != nil || bytes.Contains(sealed, []byte("cookie")) {
		t.Errorf("sealed %q, %v", sealed, err)
	}
	return sealed
}

func opens(k *Keys, sealed []byte) bool {
	plain, err := k.Open("sign-in", sealed)
	return err == nil && string(plain) == "the cookie"
}

func TestWhereTheKeyIs(t *testing.T) {
	for _, c := range []struct {
		keyring        bool
		setting, place string
	}{{true, "", "the OS keyring"}, {true, setting, "ERRAND_KEY"}, {false, setting, "ERRAND_KEY"}, {false, "", "key"}} {
		withKeyring(t, c.keyring)
		home := t.TempDir()
		sealed := mustSeal(t, New(home, c.setting))
		later := New(home, c.setting)
		if place, _ := later.Place(); filepath.Base(place) != c.place || !opens(later, sealed) {
			t.Errorf("%+v: the key is in %q, and opens: %v", c, place, opens(later, sealed))
		}
		info, err := os.Stat(filepath.Join(home, "key"))
		if (err == nil) != (c.place == "key") || err == nil && runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%+v: the key file is %v, %v", c, info, err)
		}
	}
}

func TestABrokenKeyringLeavesTheFile(t *testing.T) {
	withKeyring(t, true)
	keyring.MockInitWithError(errors.New("locked"))
	home := t.TempDir()
	if !opens(New(home, ""), mustSeal(t, New(home, ""))) {
		t.Error("it does not open")
	}
}

func TestANewSettingLosesNothing(t *testing.T) {
	withKeyring(t, false)
	home := t.TempDir()
	old := mustSeal(t, New(home, ""))
	if fresh := mustSeal(t, New(home, setting)); !opens(New(home, setting), old) || !opens(Shared(setting), fresh) {
		t.Error("the setting must seal from now on, and the file still open what it sealed")
	}
	if _, err := Shared(setting).Open("sign-in", old); !errors.Is(err, ErrNoKey) {
		t.Errorf("without the file: %v", err)
	}
}

func TestFirstRunsAgreeOnOneKey(t *testing.T) {
	withKeyring(t, false)
	home, sealed := t.TempDir(), make([][]byte, 8)
	var all sync.WaitGroup
	for i := range sealed {
		all.Go(func() { sealed[i] = mustSeal(t, New(home, "")) })
	}
	all.Wait()
	for i := range sealed {
		if !opens(New(home, ""), sealed[i]) {
			t.Errorf("run %d had a key of its own", i)
		}
	}
}

func TestWhatDoesNotOpen(t *testing.T) {
	keys := Shared(setting)
	sealed := mustSeal(t, keys)
	if _, err := keys.Open("secret", sealed); err == nil {
		t.Error("it opened for another purpose")
	}
	for i := range sealed {
		changed := bytes.Clone(sealed)
		if changed[i]++; opens(keys, changed) || opens(keys, sealed[:i]) {
			t.Errorf("it opened with byte %d changed or gone", i)
		}
	}
	sealed[len(magic)]++
	if _, err := keys.Open("sign-in", sealed); err == nil || !strings.Contains(err.Error(), "upgrade errand") {
		t.Errorf("a newer format: %v", err)
	}
}

func TestTheKeyringIsFoundWithoutTheEnvironment(t *testing.T) {
	present := t.TempDir()
	absent := filepath.Join(present, "bus")
	for _, c := range []struct {
		system, address, bus string
		set, want            bool
	}{
		{system: "darwin", bus: absent, want: true},
		{system: "windows", bus: absent, want: true},
		{system: "linux", bus: absent},
		{system: "linux", bus: present, want: true},
		{system: "linux", bus: present, set: true},
		{system: "linux", bus: absent, set: true, address: "unix:path=/elsewhere", want: true},
	} {
		if got := keyringOn(c.system, func(string) (string, bool) { return c.address, c.set }, c.bus); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

func TestAKeyringOutOfReachIsNamed(t *testing.T) {
	home := t.TempDir()
	withKeyring(t, true)
	sealed := mustSeal(t, New(home, ""))
	withKeyring(t, false)
	if _, err := New(home, "").Open("sign-in", sealed); !errors.Is(err, ErrNoKey) || !strings.Contains(err.Error(), "DBUS_SESSION_BUS_ADDRESS") {
		t.Errorf("got %v; want the variable to set", err)
	}
}
