//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

//go:embed pages/pages.html
var pagesSource string

var templates = template.Must(template.New("").Parse(pagesSource))

// content fills a template. It is the same on every visit, but for Visit and Last.
type content struct {
	template    string
	Title       string
	Visit, Last string
	Live, Polls bool
	Fields      []string
	Sections    []section
	Orders      []order
	// Pages is how many pages the orders are spread over, and Page which of them this is, from 1.
	Page, Pages int
}

// pages returns the content of each page.
func (c content) pages() (pages []content) {
	if c.Pages == 0 {
		return []content{c}
	}
	for orders := range slices.Chunk(c.Orders, len(c.Orders)/c.Pages) {
		c.Orders, c.Page = orders, c.Page+1
		pages = append(pages, c)
	}
	return pages
}

func (c content) Previous() int { return c.Page - 1 }
func (c content) Next() int     { return c.Page + 1 }

type section struct {
	Number     int
	Heading    string
	Paragraphs []paragraph
	Points     []string
}

type paragraph struct{ Opening, Link, Slug, Middle, Stress, Close string }

type order struct {
	Number                        int
	Customer, Date, Total, Status string
}

func (o order) name() string { return fmt.Sprint("Order ", o.Number) }

const (
	elementsInSection = 25
	elementsInRow     = 10
	firstItem         = 1001
)

var (
	formFields = []string{"First name", "Last name", "Email", "Company", "Street", "City", "Postcode"}
	formValues = []string{"Ada", "Lovelace", "ada@example.test", "Analytical Engines", "12 Harbour Road", "Bergen", "5003"}
)

func contents() map[string]content {
	list := table(1_000 * elementsInRow)
	list.Pages = 20
	return map[string]content{
		"blank":   {template: "blank", Title: "Home"},
		"form":    {template: "form", Title: "Your details", Fields: formFields},
		"quote":   {template: "quote", Title: "Postage"},
		"polling": {template: "quote", Title: "Postage", Polls: true},
		"article": article(3_000),
		"table":   table(10_000),
		"list":    list,
		"huge":    table(100_000),
	}
}

var vocabulary = strings.Fields(`the of and a to in is that for with as on by from at which their more most after between
	river harbour bridge market council railway village winter century history museum garden island library northern
	ancient coastal public early local wooden narrow built opened carried became remained crossed served described
	trade timber grain stone families merchants travellers engineers records season journey district population`)

type writer struct{ *rand.Rand }

func newWriter() writer { return writer{rand.New(rand.NewPCG(1, 2))} }

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) words(least, most int) string {
	words := make([]string, least+w.IntN(most-least+1))
	for i := range words {
		words[i] = w.pick(vocabulary...)
	}
	return strings.Join(words, " ")
}

func (w writer) opening(least, most int) string {
	text := w.words(least, most)
	return strings.ToUpper(text[:1]) + text[1:]
}

func article(elements int) content {
	w, c := newWriter(), content{template: "article", Title: "Handbook"}
	for i := range elements / elementsInSection {
		s := section{Number: firstItem + i, Heading: w.opening(2, 5)}
		for range 6 {
			link := w.words(1, 3)
			s.Paragraphs = append(s.Paragraphs, paragraph{
				w.opening(4, 14), link, strings.ReplaceAll(link, " ", "_"), w.words(4, 14), w.words(1, 2), w.words(3, 12),
			})
		}
		for range 3 {
			s.Points = append(s.Points, w.opening(3, 8))
		}
		c.Sections = append(c.Sections, s)
	}
	return c
}

func table(elements int) content {
	w, c := newWriter(), content{template: "table", Title: "Orders"}
	for i := range elements / elementsInRow {
		c.Orders = append(c.Orders, order{
			Number:   firstItem + i,
			Customer: w.pick("Ana", "Ben", "Chloe", "Dev", "Elif", "Femi", "Greta", "Hugo") + " " + w.pick("Berg", "Costa", "Ito", "Khan", "Moreau", "Novak", "Okafor"),
			Date:     time.Date(2025, 1, 1+w.IntN(365), 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
			Total:    fmt.Sprintf("$%d.%02d", 5+w.IntN(900), w.IntN(100)),
			Status:   w.pick("Open", "Packed", "Shipped", "Delivered"),
		})
	}
	return c
}
