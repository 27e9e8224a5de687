package peer

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"testing"
	"testing/fstest"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

func TestTheClientsSocketDecides(t *testing.T) {
	e := ends{netip.MustParseAddrPort("127.0.0.1:50000"), netip.MustParseAddrPort("127.0.0.1:8080")}
	line := func(bytes int, from, to netip.AddrPort, user, inode int) string {
		return fmt.Sprintf("   7: %s %s 01 00000000:00000000 00:00000000 00000000 %5d 0 %d 1\n", spell(from, bytes), spell(to, bytes), user, inode)
	}
	for name, test := range map[string]struct {
		tcp, tcp6 string
		want      error
	}{
		"the user's":              {tcp: line(4, e.client, e.server, 0, 41)},
		"the user's, IPv6 socket": {tcp6: line(16, e.client, e.server, 0, 41)},
		"another user's":          {tcp: line(4, e.client, e.server, 1001, 41), want: ErrStranger},
		"closed":                  {tcp: line(4, e.client, e.server, 0, 0), want: ErrStranger},
		"to another port":         {tcp: line(4, e.client, netip.MustParseAddrPort("127.0.0.1:8081"), 0, 41), want: ErrStranger},
		"not listed":              {want: ErrStranger},
	} {
		tables := fstest.MapFS{"tcp": {Data: []byte(line(4, e.server, e.client, 0, 40) + test.tcp)}}
		if test.tcp6 != "" {
			tables["tcp6"] = &fstest.MapFile{Data: []byte(test.tcp6)}
		}
		if err := checkIn(tables, e, 0); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
	if checkIn(fstest.MapFS{}, e, 0) == nil {
		t.Error("it passed with no table to read")
	}
}

func TestARealConnectionIsOnlyItsOwners(t *testing.T) {
	for name, check := range map[string]func(ends, int) error{
		"proc": func(e ends, user int) error { return checkIn(os.DirFS("/proc/net"), e, user) },
		"lsof": func(e ends, user int) error { return checkWithLsof("lsof", e, user) },
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(name); err != nil && name == "lsof" {
				chromiumtest.Skip(t, err.Error())
			}
			client, _ := connect(t, "127.0.0.1:0")
			e := ends{netip.MustParseAddrPort(client.LocalAddr().String()), netip.MustParseAddrPort(client.RemoteAddr().String())}
			if own, other := check(e, os.Geteuid()), check(e, os.Geteuid()+1); own != nil || !errors.Is(other, ErrStranger) {
				t.Errorf("for its owner: %v; for another user: %v", own, other)
			}
			_ = client.Close()
			if err := check(e, os.Geteuid()); !errors.Is(err, ErrStranger) {
				t.Errorf("once it is closed: %v", err)
			}
		})
	}
}
