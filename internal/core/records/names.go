package records

import (
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// What a page calls its list and the records in it.

func singulars(text string) string {
	words := strings.Fields(english.Fold(text))
	for i := range words {
		words[i] = english.Singular(words[i])
	}
	return strings.Join(words, " ")
}

func mentions(text, name string) bool { return english.Mentions(singulars(text), singulars(name)) }

func (l *List) isCalled(name string) bool {
	return slices.ContainsFunc(append(l.Titles(), l.Container.Hints), func(title string) bool { return mentions(title, name) })
}

func (l *List) hasRecordsCalled(noun string) bool {
	first := slices.IndexFunc(l.Columns, func(c Column) bool { return !c.Unnamed })
	return first >= 0 && mentions(l.Columns[first].Name, noun) || len(l.Records) > 0 && mentions(l.Records[0].Elements[0].Hints, noun)
}

// pageNames returns a page's title, its address, its main heading and its current tab.
func pageNames(s *page.Snapshot) []string {
	names := []string{s.Title}
	if address, err := url.Parse(s.URL); err == nil {
		names = append(names, address.Path+" "+address.RawQuery+" "+address.Fragment)
	}
	for _, e := range s.Elements {
		if (e.Level == 1 || isCurrent(e) && e.Has("link", "tab")) && !e.Is(page.Inert) {
			names = append(names, e.Content())
		}
	}
	return names
}

func isAbout(s *page.Snapshot, name string) bool {
	return slices.ContainsFunc(pageNames(s), func(own string) bool { return mentions(own, name) })
}

// IsAbout reports whether some words are part of what the list or its page is called.
func (l *List) IsAbout(words string) bool {
	return l.isCalled(words) || isAbout(l.Container.Snapshot(), words)
}

// leadsTo reports whether the list of some things is on another page.
func leadsTo(s *page.Snapshot, noun string) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Has("link", "tab", "menuitem") && len(strings.Fields(e.Caption())) <= 2 && mentions(e.Caption(), noun) && !mentions(e.Caption(), "new") && !mentions(e.Caption(), "add")
	})
}

// Naming is how far a page bears out that every record of a list is what a noun says.
type Naming int

// The namings.
const (
	// Unnamed is for a page that does not say what its records are.
	Unnamed Naming = iota
	// Named is for "user" under "Users".
	Named
	// Hinted is for "user" under "User settings".
	Hinted
	// Otherwise is for "admin" under "Users", "Users and admins" or "Site admin".
	Otherwise
)

// NamingOf says whether a noun fits all of the list's records.
func (l *List) NamingOf(noun string) Naming {
	own, around := l.Titles(), pageNames(l.Container.Snapshot())
	says := func(names []string, test func(string) bool) bool { return slices.ContainsFunc(names, test) }
	plural := func(name string) bool { return english.Mentions(name, english.Plural(noun)) }
	single := func(name string) bool { return mentions(name, noun) }
	among := func(name string) bool { return plural(name) && namesSeveral(name) }
	switch isApp := lexicon.NamesApp(noun); {
	case l.hasRecordsCalled(noun) && KindColumn(l.Columns, l.Records, noun) == "":
		return Named
	case says(own, among):
		return Otherwise
	case says(own, plural):
		return Named
	case says(around, among):
		return Otherwise
	case says(around, plural):
		return Named
	case isApp && says(slices.Concat(own, around), single):
		return Otherwise
	case says(own, single):
		return Hinted
	case says(own, func(name string) bool { return namesOthers(name, noun) }):
		return Otherwise
	case says(around, single):
		return Hinted
	}
	return Unnamed
}

func namesSeveral(title string) bool {
	return strings.Contains(title, " & ") || english.Mentions(title, "and") || english.Mentions(title, "or")
}

// namesOthers reports whether a title ends in the plural of another kind of record, as "All posts (3)" does.
func namesOthers(title, noun string) bool {
	words := strings.Fields(strings.Trim(english.Fold(title), " 0123456789"))
	if len(words) == 0 || len(words) > 3 {
		return false
	}
	kind := english.Singular(words[len(words)-1])
	return kind != words[len(words)-1] && !lexicon.FitsAnyRecord(kind) && !lexicon.SameKindOfRecord(kind, noun)
}

// KindColumn returns the column that tells which records are what a noun says, or "". It has the noun as a value, as Role has
// Admin, or it is headed by the noun and says yes or no.
func KindColumn(columns []Column, all []Record, noun string) string {
	for i, c := range DataColumns(columns, all) {
		values, found := map[string]bool{}, false
		for _, r := range all {
			f := r.Field(c.Name)
			values[f.Text], found = true, found || f.IsKind(noun)
		}
		// One of the files may be called "File".
		namesRecords := i == 0 && len(values) == len(all) && !lexicon.IsKindHeading(c.Name)
		if found && !namesRecords {
			return c.Name
		}
	}
	at := slices.IndexFunc(columns, func(c Column) bool {
		return c.asks(noun) && !slices.ContainsFunc(all, func(r Record) bool { return !isSwitch(r.Field(c.Name).Text) })
	})
	if at < 0 || len(all) == 0 {
		return ""
	}
	return columns[at].Name
}

// asks reports whether a heading is the question whether a record is what a noun says: "Admin", "Is admin?".
func (c Column) asks(noun string) bool { return strings.TrimPrefix(singulars(c.Name), "is ") == noun }

func isSwitch(text string) bool {
	return lexicon.IsNothing(text) || switches[strings.ToLower(text)] != ""
}

// IsKind reports whether a field says that its record is what a noun says.
func (f Field) IsKind(noun string) bool {
	if f.Controls || len(f.Text) > 200 {
		return false
	}
	if switches[strings.ToLower(f.Text)] == "on" && (Column{Name: f.Column}).asks(noun) {
		return true
	}
	return slices.ContainsFunc(append(strings.Split(f.Text, ","), f.Parts...), func(value string) bool {
		value = singulars(value)
		return value == noun || lexicon.SameRole(value, noun)
	})
}
