package demo

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

const invoiceCount = 45

var (
	customers = []string{
		"Alder & Finch", "Bluebell Bakery", "Copperline Cycles", "Driftwood Studio", "Elmstead Dental", "Foxglove Books",
		"Granite Peak Outfitters", "Harbour Lights Hotel", "Inkwell Press", "Juniper Labs", "Kestrel Freight",
	}

	errNoInvoice = errors.New("there is no such invoice; choose one from the list")
)

type invoice struct {
	Number    string `json:"number"`
	Customer  string `json:"customer"`
	Due       string `json:"due"`
	Total     cents  `json:"total_cents"`
	Status    string `json:"status"`
	Disputed  bool   `json:"disputed"`
	Notes     string `json:"notes"`
	Reminders int    `json:"reminders"`
	// Activity is what happened to the invoice, oldest first.
	Activity []string `json:"activity"`
}

// Attachment is the name of the file that lists what was billed.
func (i invoice) Attachment() string { return i.Number + ".csv" }

func (i invoice) attachment() string {
	support := i.Total / 5
	return fmt.Sprintf("Item,Amount\r\nSubscription,%s\r\nSupport,%s\r\nTotal,%s\r\n", (i.Total - support).plain(), support.plain(), i.Total.plain())
}

// cents is a sum of less than a million dollars.
type cents int

func (c cents) plain() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }

func (c cents) String() string {
	if c < 1000_00 {
		return "$" + c.plain()
	}
	return fmt.Sprintf("$%d,%06s", c/1000_00, (c % 1000_00).plain())
}

// ledger holds the invoices in memory.
type ledger struct {
	mu       sync.Mutex
	invoices []invoice
}

func newLedger() *ledger {
	invoices := make([]invoice, invoiceCount)
	for n := range invoices {
		status := "Paid"
		switch {
		case n%6 == 2:
			status = "Overdue"
		case n > 30:
			status = "Open"
		}
		invoices[n] = invoice{
			Number:   fmt.Sprintf("INV-%d", 1001+n),
			Customer: customers[n*4%len(customers)],
			Due:      time.Date(2031, time.January, 6+2*n, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
			Total:    cents(180_00 + (n*1237%3900)*100 + n%4*25),
			Status:   status,
			Disputed: n%18 == 8,
			Activity: []string{currentUser + " issued the invoice"},
		}
	}
	return &ledger{invoices: invoices}
}

func (l *ledger) list() []invoice {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.invoices)
}

func (l *ledger) get(number string) (invoice, error) {
	return l.change(number, func(*invoice) {})
}

func (l *ledger) setNotes(number, notes string) (invoice, error) {
	return l.change(number, func(i *invoice) {
		if notes = strings.TrimSpace(notes); notes != i.Notes {
			i.Notes = notes
			i.Activity = append(slices.Clip(i.Activity), currentUser+" changed the notes")
		}
	})
}

func (l *ledger) remind(number string) (invoice, error) {
	return l.change(number, func(i *invoice) {
		i.Reminders++
		i.Activity = append(slices.Clip(i.Activity), currentUser+" sent a reminder to "+i.Customer)
	})
}

func (l *ledger) change(number string, apply func(*invoice)) (invoice, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.IndexFunc(l.invoices, func(i invoice) bool { return i.Number == number })
	if at < 0 {
		return invoice{}, errNoInvoice
	}
	apply(&l.invoices[at])
	return l.invoices[at], nil
}
