// Package columns gives a table the shape of a JSON Schema whose fields are its columns.
package columns

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/errand/errand/internal/core/english"
)

// Shape is a schema for a list of flat objects, or for an object that holds one such list.
type Shape struct {
	schema *jsonschema.Resolved
	// key is the list's name in that object, if there is one.
	key    *string
	fields []field
}

// field is a property of the list's objects.
type field struct {
	name, title string
	// types are empty if any will do.
	types    []string
	enum     []string
	required bool
}

// ShapeOf returns nil for a schema that a table cannot fill.
func ShapeOf(schema *jsonschema.Resolved) *Shape {
	root := schema.Schema()
	shape, list := &Shape{schema: schema}, follow(root, root)
	if len(list.Properties) == 1 {
		for key, only := range list.Properties {
			shape.key, list = &key, follow(root, only)
		}
	}
	if list.Items == nil {
		return nil
	}
	item := follow(root, list.Items)
	for _, name := range slices.Sorted(maps.Keys(item.Properties)) {
		property := follow(root, item.Properties[name])
		f := field{name: name, title: property.Title, required: slices.Contains(item.Required, name)}
		for _, choice := range slices.Concat([]*jsonschema.Schema{property}, property.AnyOf, property.OneOf) {
			f.allow(follow(root, choice))
		}
		if slices.Contains(f.types, "object") || slices.Contains(f.types, "array") {
			return nil
		}
		shape.fields = append(shape.fields, f)
	}
	if shape.fields == nil {
		return nil
	}
	return shape
}

// follow returns the definition that a schema only refers to, as those written by tools do.
func follow(root, s *jsonschema.Schema) *jsonschema.Schema {
	if s == nil {
		return new(jsonschema.Schema)
	}
	if name, found := strings.CutPrefix(s.Ref, "#/$defs/"); found && root.Defs[name] != nil {
		return root.Defs[name]
	}
	if name, found := strings.CutPrefix(s.Ref, "#/definitions/"); found && root.Definitions[name] != nil {
		return root.Definitions[name]
	}
	return s
}

func (f *field) allow(s *jsonschema.Schema) {
	if f.types = append(f.types, s.Types...); s.Type != "" {
		f.types = append(f.types, s.Type)
	}
	for _, value := range s.Enum {
		if text, ok := value.(string); ok {
			f.enum = append(f.enum, text)
		}
	}
}

// Fill returns the rows as data that fits the schema, and the names of the optional fields that have no column.
// Each row has its cells by heading. The error names the row and the column that do not fit.
func (s *Shape) Fill(headings []string, rows []map[string]string) (data json.RawMessage, absent []string, err error) {
	var columns []column
	for _, f := range s.fields {
		heading, err := f.headingAmong(headings)
		switch {
		case err != nil:
			return nil, nil, err
		case heading != "":
			columns = append(columns, newColumn(f, heading, rows))
		// A page that only says that its list is empty has no headings.
		case f.required && len(headings)+len(rows) > 0:
			return nil, nil, fmt.Errorf("the schema requires %q, and the table's columns are %s; name the field after one of them", f.name, quoted(headings))
		default:
			absent = append(absent, f.name)
		}
	}
	if columns == nil && len(rows) > 0 {
		return nil, nil, fmt.Errorf("none of the schema's fields (%s) is one of the table's columns (%s); name them after the columns", quoted(absent), quoted(headings))
	}
	slices.SortStableFunc(columns, func(a, b column) int { return slices.Index(headings, a.heading) - slices.Index(headings, b.heading) })
	objects := make([][]byte, len(rows))
	for i, row := range rows {
		var members [][]byte
		for _, c := range columns {
			value, err := c.convert(row[c.heading])
			if err != nil {
				return nil, nil, fmt.Errorf("row %d, column %q: %w", i+1, c.heading, err)
			} else if value != "" {
				members = append(members, []byte(encode(c.name)+":"+value))
			}
		}
		objects[i] = slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
	}
	if err := s.check(objects); err != nil {
		return nil, nil, err
	}
	return s.wrap(objects), absent, nil
}

// headingAmong matches "due_date" and "dueDate" to "Due date", and failing that the field's title. It returns "" if none fits.
func (f field) headingAmong(headings []string) (string, error) {
	if slices.Contains(headings, f.name) {
		return f.name, nil
	}
	joined := func(name string) string { return strings.ReplaceAll(english.Fold(name), " ", "") }
	for _, name := range []string{f.name, f.title} {
		switch found := slices.DeleteFunc(slices.Clone(headings), func(heading string) bool { return name == "" || joined(heading) != joined(name) }); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return "", fmt.Errorf("the schema's field %q fits the columns %s; spell it just as one of them", f.name, quoted(found))
		}
	}
	return "", nil
}

func (s *Shape) wrap(objects [][]byte) json.RawMessage {
	list := slices.Concat([]byte("["), bytes.Join(objects, []byte(",")), []byte("]"))
	if s.key == nil {
		return list
	}
	return slices.Concat([]byte("{"+encode(*s.key)+":"), list, []byte("}"))
}

// check blames a row if that has the same fault by itself, since the validator does not say which item it means.
func (s *Shape) check(objects [][]byte) error {
	validate := func(objects [][]byte) error {
		var value any
		if err := json.Unmarshal(s.wrap(objects), &value); err != nil {
			return err
		}
		return s.schema.Validate(value)
	}
	fault := validate(objects)
	if fault == nil {
		return nil
	}
	for i := range objects {
		if own := validate(objects[i : i+1]); own != nil && own.Error() == fault.Error() && strings.Contains(own.Error(), "/properties/") {
			return fmt.Errorf("row %d does not fit the schema: %w; allow that value in the schema", i+1, fault)
		}
	}
	return fmt.Errorf("the table does not fit the schema: %w; change the schema, or the rows that the step reads", fault)
}

// encode leaves < and & as they are, for those who read the output.
func encode(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSpace(out.String())
}

func quoted(names []string) string {
	var list []string
	for _, name := range names {
		list = append(list, strconv.Quote(name))
	}
	return strings.Join(list, ", ")
}
