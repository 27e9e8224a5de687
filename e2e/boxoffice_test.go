//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// boxOffice is a site that counts how often each ticket is ordered.
type boxOffice struct {
	url string

	mu     sync.Mutex
	orders map[string]int
	// gates hold the next request of a method for a ticket.
	gates map[string]*boxGate
}

type boxGate struct{ reached, open chan struct{} }

func orderTask(ticket string) string {
	return fmt.Sprintf("Type %q into Ticket. Click Order. Verify that the page shows \"Thank you\".", ticket)
}

func serveBoxOffice(t *testing.T) *boxOffice {
	b := &boxOffice{orders: map[string]int{}, gates: map[string]*boxGate{}}
	server := httptest.NewServer(b)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	b.url = server.URL
	return b
}

func (b *boxOffice) hold(method, ticket string) *boxGate {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.gates[method+ticket] = &boxGate{make(chan struct{}), make(chan struct{})}
	return b.gates[method+ticket]
}

func (b *boxOffice) ordered(ticket string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.orders[ticket]
}

func (b *boxOffice) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ticket := r.FormValue("ticket")
	b.mu.Lock()
	gate := b.gates[r.Method+ticket]
	if delete(b.gates, r.Method+ticket); r.Method == http.MethodPost {
		b.orders[ticket]++
	}
	b.mu.Unlock()
	if gate != nil {
		close(gate.reached)
		select {
		case <-gate.open:
		case <-r.Context().Done():
		}
	}
	switch {
	case r.URL.Path == "/prices.csv":
		w.Header().Set("Content-Disposition", "attachment")
		fmt.Fprint(w, "stalls,25")
	case r.Method == http.MethodPost:
		fmt.Fprint(w, `<!doctype html><title>Box office</title><h1>Thank you</h1>`)
	default:
		fmt.Fprint(w, `<!doctype html><title>Box office</title><link rel="icon" href="data:,"><h1>Box office</h1><a href="/prices.csv">Prices</a>
			<form method="post" action="/"><label>Ticket <input name="ticket"></label> <button>Order</button> <button>Delete account</button></form>`)
	}
}
