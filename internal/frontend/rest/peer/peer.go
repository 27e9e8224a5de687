// Package peer finds out whether the other end of a loopback connection belongs to the user that errand runs as.
package peer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
)

// ErrStranger says that the connection is not the user's own. Any other error says that this could not be found out.
var ErrStranger = errors.New("the connection is not from a program of the user that errand runs as")

// ends are those of a connection as its client sees them.
type ends struct{ client, server netip.AddrPort }

type checkKey struct{}

// Note is for [net/http.Server.ConnContext]. The owner is looked up once, when [Check] first asks.
func Note(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, checkKey{}, sync.OnceValue(func() error {
		client, clientErr := netip.ParseAddrPort(conn.RemoteAddr().String())
		server, serverErr := netip.ParseAddrPort(conn.LocalAddr().String())
		if err := errors.Join(clientErr, serverErr); err != nil {
			return fmt.Errorf("it is no TCP connection: %w", err)
		}
		return checkOwner(ends{client, server})
	}))
}

// Check returns nil only if the connection that [Note] was given is known to be the user's own.
func Check(ctx context.Context) error {
	if check, noted := ctx.Value(checkKey{}).(func() error); noted {
		return check()
	}
	return errors.New("its connection is not known")
}
