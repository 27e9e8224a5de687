package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

type shape int

const (
	scalar shape = iota
	list
	object
)

// value is JSON that keeps the order of an object's members, which is that of a table's columns.
type value struct {
	shape   shape
	text    string
	items   []*value
	names   []string
	members map[string]*value
}

// decode returns nil for no data.
func decode(data json.RawMessage) *value {
	if !json.Valid(data) || string(data) == "null" {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return read(decoder)
}

// read meets no error, as the data is valid.
func read(decoder *json.Decoder) *value {
	v := &value{}
	switch token, _ := decoder.Token(); token {
	case nil:
		return &value{text: "null"}
	case json.Delim('['):
		for v.shape = list; decoder.More(); {
			v.items = append(v.items, read(decoder))
		}
	case json.Delim('{'):
		for v.shape, v.members = object, map[string]*value{}; decoder.More(); {
			name := read(decoder).text
			v.names, v.members[name] = append(v.names, name), read(decoder)
		}
	default:
		return &value{text: fmt.Sprint(token)}
	}
	_, _ = decoder.Token() // the closing bracket
	return v
}

// String is for people, as in "Name: Apollo, Progress: 40%".
func (v *value) String() string {
	if v.shape == scalar {
		return v.text
	}
	var parts []string
	for _, name := range v.names {
		parts = append(parts, name+": "+v.members[name].String())
	}
	for _, item := range v.items {
		parts = append(parts, "["+item.String()+"]")
	}
	return strings.Join(parts, ", ")
}

// canonical is the same only for equal values.
func (v *value) canonical() string {
	parts := []string{v.text}
	for _, name := range slices.Sorted(slices.Values(v.names)) {
		parts = append(parts, name, v.members[name].canonical())
	}
	for _, item := range v.items {
		parts = append(parts, item.canonical())
	}
	return fmt.Sprintf("%d%q", v.shape, parts)
}
