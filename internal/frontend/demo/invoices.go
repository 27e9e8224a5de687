package demo

import (
	"cmp"
	"io"
	"net/http"
	"strconv"
)

const invoicesPerPage = 10

// invoicePage is one page of the list. Previous and Next are 0 where there is no such page.
type invoicePage struct {
	Rows               []invoice
	First, Last, Total int
	Previous, Next     int
}

func (l *ledger) addRoutes(mux *http.ServeMux) {
	mux.HandleFunc("GET /invoices", l.serveList)
	mux.HandleFunc("GET /invoices/{number}", l.serveInvoice)
	mux.HandleFunc("GET /invoices/{number}/{file}", l.serveAttachment)
	mux.HandleFunc("GET /api/invoices", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, l.list()) })
	mux.HandleFunc("PATCH /api/invoices/{number}", func(w http.ResponseWriter, r *http.Request) {
		save(w, r, http.StatusOK, func(change invoice) (invoice, error) { return l.setNotes(r.PathValue("number"), change.Notes) })
	})
	mux.HandleFunc("POST /api/invoices/{number}/reminders", func(w http.ResponseWriter, r *http.Request) {
		save(w, r, http.StatusCreated, func(struct{}) (invoice, error) { return l.remind(r.PathValue("number")) })
	})
}

func (l *ledger) serveList(w http.ResponseWriter, r *http.Request) {
	all := l.list()
	pages := (len(all) + invoicesPerPage - 1) / invoicesPerPage
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	if err != nil || number < 1 || number > pages {
		serveNotFound(w)
		return
	}
	from, to := (number-1)*invoicesPerPage, min(number*invoicesPerPage, len(all))
	page := invoicePage{Rows: all[from:to], First: from + 1, Last: to, Total: len(all), Previous: number - 1}
	if number < pages {
		page.Next = number + 1
	}
	render(w, http.StatusOK, "invoices.html", view{Title: "Invoices", Invoices: page})
}

func (l *ledger) serveInvoice(w http.ResponseWriter, r *http.Request) {
	i, err := l.get(r.PathValue("number"))
	if err != nil {
		serveNotFound(w)
		return
	}
	render(w, http.StatusOK, "invoice.html", view{Title: i.Number, Invoice: i})
}

func (l *ledger) serveAttachment(w http.ResponseWriter, r *http.Request) {
	i, err := l.get(r.PathValue("number"))
	if err != nil || r.PathValue("file") != i.Attachment() {
		serveNotFound(w)
		return
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", "attachment")
	_, _ = io.WriteString(w, i.attachment()) // fails only when the browser has gone
}
