package records

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Identity is how a record is known again, after its list has been sorted, shortened or loaded anew. It holds digests, and no text.
type Identity struct {
	// Content is of all that the record shows.
	Content string `json:"content"`
	// Name is of its name with its link, if no other has both. It still fits once another of its fields has changed.
	Name string `json:"name,omitempty"`
	// Mark is of its link or its number in the list, and only ever chooses among records of one Content.
	Mark string `json:"mark,omitempty"`
}

// Identifier gives the records of one list their identities.
type Identifier struct {
	// counter is a column that counts 1, 2, 3. It may be an id, but may as well be counted anew when a row goes.
	counter     string
	name, label string
	names       map[string]int
}

// NewIdentifier learns from all the records of a list.
func NewIdentifier(columns []Column, all []Record) *Identifier {
	id := &Identifier{names: map[string]int{}}
	columns = DataColumns(columns, all)
	if len(columns) > 1 && len(all) > 0 && isCounter(columns[0], all) {
		id.counter, columns = columns[0].Name, columns[1:]
	}
	for _, c := range columns {
		isName := !slices.ContainsFunc(all, func(r Record) bool {
			text := r.Field(c.Name).Text
			return lexicon.WithoutAges(text) != text || text == "true" || text == "false"
		})
		if isName && (id.name == "" || c.Unnamed && c.Name == "Title") {
			id.name = c.Name
		}
	}
	// A key that a database made up says nothing to people.
	id.label = id.name
	for _, c := range slices.Backward(columns) {
		if strings.EqualFold(id.name, "id") && slices.Contains([]string{"name", "title", "number"}, strings.ToLower(c.Name)) {
			id.label = c.Name
		}
	}
	for _, r := range all {
		id.names[id.nameOf(r)]++
	}
	return id
}

func isCounter(c Column, all []Record) bool {
	first, err := strconv.Atoi(strings.Trim(all[0].Field(c.Name).Text, "#."))
	for i := 0; i < len(all) && err == nil; i++ {
		if strings.Trim(all[i].Field(c.Name).Text, "#.") != strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil && (len(all) > 1 || first == 1)
}

// LabelColumn is the one by which people would call a record, and Label what a record has there.
func (id *Identifier) LabelColumn() string   { return id.label }
func (id *Identifier) Label(r Record) string { return page.Shorten(r.Field(id.label).Text, 200) }

func (id *Identifier) nameOf(r Record) string { return digest(r.Field(id.name).Text + "\x00" + r.Link) }

// Of returns a record's identity.
func (id *Identifier) Of(r Record) Identity {
	identity := Identity{Content: digest(r.contentWithout(id.counter))}
	if name := id.nameOf(r); id.names[name] == 1 && r.Field(id.name).Text != "" {
		identity.Name = name
	}
	if mark := r.Link + r.Field(id.counter).Text; mark != "" {
		identity.Mark = digest(mark)
	}
	return identity
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
