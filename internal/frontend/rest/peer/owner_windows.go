package peer

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getExtendedTCPTable = windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetExtendedTcpTable")

// layout has the size of a row of the table, and the offsets of its members.
type layout struct{ size, addressSize, local, localPort, remote, remotePort, process int }

var layouts = map[uintptr]layout{
	windows.AF_INET:  {size: 24, addressSize: 4, local: 4, localPort: 8, remote: 12, remotePort: 16, process: 20},   // MIB_TCPROW_OWNER_PID
	windows.AF_INET6: {size: 56, addressSize: 16, local: 0, localPort: 20, remote: 24, remotePort: 44, process: 52}, // MIB_TCP6ROW_OWNER_PID
}

func checkOwner(e ends) error {
	for family, l := range layouts {
		rows, err := connections(family, l.size)
		if err != nil {
			return fmt.Errorf("could not list the connections: %w", err)
		}
		for row := range slices.Chunk(rows, l.size) {
			end := func(address, port int) netip.AddrPort {
				ip, _ := netip.AddrFromSlice(row[address:][:l.addressSize])
				return netip.AddrPortFrom(ip.Unmap(), binary.BigEndian.Uint16(row[port:]))
			}
			if e == (ends{end(l.local, l.localPort), end(l.remote, l.remotePort)}) {
				return checkProcess(binary.NativeEndian.Uint32(row[l.process:]))
			}
		}
	}
	return ErrStranger
}

func connections(family uintptr, rowSize int) (rows []byte, err error) {
	const ownerPIDConnections = 4 // TCP_TABLE_OWNER_PID_CONNECTIONS
	for size := uint32(1 << 16); ; {
		table := make([]byte, size)
		code, _, _ := getExtendedTCPTable.Call(uintptr(unsafe.Pointer(&table[0])), uintptr(unsafe.Pointer(&size)), 0, family, ownerPIDConnections, 0)
		switch err := windows.Errno(code); err {
		case windows.ERROR_SUCCESS:
			return table[4:][:int(binary.NativeEndian.Uint32(table))*rowSize], nil
		case windows.ERROR_INSUFFICIENT_BUFFER: // size now says how much is needed
		default:
			return nil, err
		}
	}
}

// checkProcess takes a process that it may not look into for another user's.
func checkProcess(id uint32) error {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id)
	if err != nil {
		return ErrStranger
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var token windows.Token
	if windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token) != nil {
		return ErrStranger
	}
	defer func() { _ = token.Close() }()
	theirs, theirErr := token.GetTokenUser()
	ours, ourErr := windows.GetCurrentProcessToken().GetTokenUser()
	if theirErr != nil || ourErr != nil || !theirs.User.Sid.Equals(ours.User.Sid) {
		return ErrStranger
	}
	return nil
}
