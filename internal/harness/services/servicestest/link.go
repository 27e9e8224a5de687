package servicestest

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"testing"
)

// Link is the network between a client and a service, which a test can cut.
type Link struct {
	// Address is where the client is to connect.
	Address string

	mu       sync.Mutex
	down     bool
	open     []net.Conn
	refused  chan struct{}
	fatal    []byte
	swallows int
}

// Through puts a link in front of the service that a setting names.
func (d Deployment) Through(t testing.TB, setting string) *Link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &Link{Address: listener.Addr().String()}
	t.Cleanup(func() { _ = listener.Close(); l.Cut() })
	service := d.Settings[setting]
	d.Settings[setting] = l.Address
	if address, err := url.Parse(service); err == nil && address.Host != "" {
		service, address.Host = address.Host, l.Address
		d.Settings[setting] = address.String()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go l.carry(client, service)
		}
	}()
	return l
}

// Cut closes every connection, and refuses new ones until Mend. The channel is closed when it has refused one.
func (l *Link) Cut() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, connection := range l.open {
		_ = connection.Close()
	}
	l.down, l.open, l.refused = true, nil, make(chan struct{})
	return l.refused
}

// Mend lets connections through again.
func (l *Link) Mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = false
}

// Swallow closes the connection in place of the next reply that holds this text: the service has done the work, and the client cannot know.
func (l *Link) Swallow(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fatal = []byte(text)
}

// Swallowed counts the replies that were lost so.
func (l *Link) Swallowed() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.swallows
}

func (l *Link) carry(client net.Conn, service string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", service)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	if l.admit(client, server) {
		go relay(server, client, func([]byte) bool { return true })
		relay(client, server, l.passes)
	}
}

func (l *Link) admit(ends ...net.Conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.down {
		l.open = append(l.open, ends...)
	} else if l.refused != nil {
		close(l.refused)
		l.refused = nil
	}
	return !l.down
}

func (l *Link) passes(reply []byte) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fatal == nil || !bytes.Contains(reply, l.fatal) {
		return true
	}
	l.fatal = nil
	l.swallows++
	return false
}

func relay(to, from net.Conn, passes func([]byte) bool) {
	defer func() { _ = to.Close() }()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if err != nil || !passes(buffer[:n]) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
