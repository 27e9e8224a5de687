package grammar

import (
	"fmt"
	"strings"
	"testing"
)

func sketchCondition(c *Condition) string {
	if c == nil {
		return ""
	}
	var parts []string
	for _, part := range append(c.All, c.Any...) {
		parts = append(parts, sketchCondition(&part))
	}
	text := strings.Join(parts, " & ")
	if c.Any != nil {
		text = strings.Join(parts, " | ")
	}
	if len(c.Fields) > 0 {
		f := c.Fields[len(c.Fields)-1]
		if f.Not {
			f.Field += " not"
		}
		text = strings.Join(strings.Fields(fmt.Sprint(f.Field, " ", f.Test, " ", f.Bound, " ", f.Edge, " ", f.Value)), " ")
	}
	if c.Not {
		return "NOT " + text
	}
	return text
}

func TestTables(t *testing.T) {
	for step, want := range map[string]string{
		"Read the table": "",
		"Read the products table from every page":                    "all name=products",
		"Extract the whole list as people":                           "all as=people",
		"Read the second table with links":                           "nth=2 links",
		"Get the number, date and customer of every order":           "all noun=order columns=[number date customer]",
		"Read the Price column on this page":                         "columns=[Price]",
		"Read the names of the first 5 rows":                         "all first=5 columns=[names]",
		"List all rows where Status is Open or Pending":              "all where=Status is Open | Status is Pending",
		"Read every row where Status is not Open or Pending":         "all where=Status not is Open & Status not is Pending",
		"Read all users whose Name starts with A and Age is over 30": "all noun=user where=Name contains start A & Age is more than 30",
		"Read every row where Name is Alder and Finch":               "all where=Name is Alder and Finch",
		"Read every row where Total is between 10 and 20":            "all where=Total is at least 10 & Total is at most 20",
		"Read every row where Updated is older than 30 days":         "all where=Updated is less than 30 days ago",
		"Read every row where Updated is more than 2 weeks ago":      "all where=Updated is less than 2 weeks ago",
		"Read every row where Status is under review":                "all where=Status is under review",
		"Read every row where Owner is empty":                        "all where=Owner is",
		"Read every issue without the label bug":                     "all noun=issue where=NOT is bug",
		"Count the orders where Total is at least $5 as n":           "all noun=order count where=Total is at least $5 as=n",
		"How many orders are on hold?":                               "all noun=order count where=is hold",
		"Add up the Total of all paid invoices":                      "all noun=invoice columns=[Total] sum",
		"What is the average Price of every product?":                "all noun=product columns=[Price] average",

		"Read all rows where Status is not yet Paid":                        "all where=Status not is Paid",
		"Read all rows where Status is not Paid yet":                        "all where=Status not is Paid",
		"Read all rows where Status is neither Paid nor Void":               "all where=Status not is Paid & Status not is Void",
		"Read all rows where Status is not one of Paid, Void":               "all where=Status not is Paid & Status not is Void",
		"Read all rows where Status is either Paid or Void":                 "all where=Status is Paid | Status is Void",
		"Read all rows where Status is Open, Paid or Void":                  "all where=Status is Open | Status is Paid | Status is Void",
		"Read all rows where Name is Smith, Ada or Jones, Grace":            "all where=Name is Smith, Ada | Name is Jones, Grace",
		"Read all rows where Total is 100 or more":                          "all where=Total is at least 100",
		"Read all rows where Total is more than 5 and less than 9":          "all where=Total is more than 5 & Total is less than 9",
		"Read all rows except those where Status is Paid":                   "all where=NOT Status is Paid",
		"Read all rows where Total is 0, except those whose Status is Paid": "all where=Total is 0 & NOT Status is Paid",

		"Read the whole products table, all pages":              "all name=products",
		"Scrape all pages of the ticket list":                   "all name=ticket",
		"Get the Expenses by Month table":                       "name=Expenses by Month",
		"Pull every expense from all the pages":                 "all noun=expense",
		"List all the folders with their status":                "all noun=folder",
		"Extract the list of tags":                              "noun=tag",
		"How many models are there in total, across all pages?": "all noun=model count",
		"What is the total Amount of all Approved expenses?":    "all noun=expense columns=[Amount] sum",

		"Read the Total":                    "none",
		"Read the price in the table":       "none",
		"Read the first row of the table":   "none",
		"Read the number of seats":          "none",
		"Read all the text":                 "none",
		"Read the highest bid":              "none",
		"How many seats does Room 21 have?": "none",
	} {
		readings, _ := Parse(step)
		got := "none"
		if len(readings) > 0 && readings[0].Table != nil {
			table := readings[0].Table
			var parts []string
			for _, part := range [][2]any{
				{table.AllPages, "all"}, {table.Name != "", "name=" + table.Name}, {table.Noun != "", "noun=" + table.Noun}, {table.Ordinal != 0, fmt.Sprint("nth=", table.Ordinal)},
				{table.First != 0, fmt.Sprint("first=", table.First)}, {table.Columns != nil, fmt.Sprint("columns=", table.Columns)}, {table.Links, "links"},
				{table.Aggregate != "", string(table.Aggregate)}, {table.Filter != nil, "where=" + sketchCondition(table.Filter)}, {readings[0].Value != "", "as=" + readings[0].Value},
			} {
				if part[0].(bool) {
					parts = append(parts, part[1].(string))
				}
			}
			got = strings.Join(parts, " ")
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", step, got, want)
		}
	}
}
