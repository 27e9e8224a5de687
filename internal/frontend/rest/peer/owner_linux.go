package peer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

func checkOwner(e ends) error { return checkIn(os.DirFS("/proc/net"), e, os.Geteuid()) }

// checkIn looks for the client's socket in the kernel's tables. An IPv6 socket can have an IPv4 connection, so both are read.
func checkIn(tables fs.FS, e ends, user int) error {
	// A table is read a page at a time, and skips a line if another socket closes between two pages.
	const readings = 5
	for range readings {
		for name, bytes := range map[string]int{"tcp": 4, "tcp6": 16} {
			table, err := fs.ReadFile(tables, name)
			if err != nil && (name == "tcp" || !errors.Is(err, fs.ErrNotExist)) {
				return fmt.Errorf("could not read /proc/net: %w", err)
			}
			if owner, found := ownerIn(string(table), spell(e.client, bytes), spell(e.server, bytes)); found && owner == strconv.Itoa(user) {
				return nil
			} else if found {
				return ErrStranger
			}
		}
	}
	return ErrStranger
}

func ownerIn(table, local, remote string) (user string, found bool) {
	const uid, inode = 7, 9
	for line := range strings.Lines(table) {
		if !strings.Contains(line, ": "+local+" "+remote+" ") {
			continue
		}
		// A socket that its program has closed has no inode, and is listed as root's.
		if fields := strings.Fields(line); len(fields) > inode && fields[inode] != "0" {
			return fields[uid], true
		}
	}
	return "", false
}

// spell writes an address as a table does whose addresses have so many bytes: as words in the machine's own order.
func spell(at netip.AddrPort, bytes int) string {
	address := at.Addr().As16()
	if bytes < len(address) && !at.Addr().Unmap().Is4() {
		return "none"
	}
	var text strings.Builder
	for i := len(address) - bytes; i < len(address); i += 4 {
		fmt.Fprintf(&text, "%08X", binary.NativeEndian.Uint32(address[i:]))
	}
	return fmt.Sprintf("%s:%04X", &text, at.Port())
}
