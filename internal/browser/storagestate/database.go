package storagestate

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Database is one of IndexedDB's. It and its parts have the shape that Playwright gives them.
type Database struct {
	Name    string  `json:"name"`
	Version int64   `json:"version"`
	Stores  []Store `json:"stores"`
}

// Store is an object store.
type Store struct {
	Name          string `json:"name"`
	AutoIncrement bool   `json:"autoIncrement"`
	KeyPaths
	Indexes []Index  `json:"indexes"`
	Records []Record `json:"records"`
}

// Index is one of a store's.
type Index struct {
	Name string `json:"name"`
	KeyPaths
	MultiEntry bool `json:"multiEntry"`
	Unique     bool `json:"unique"`
}

// KeyPaths say where in a value its key is. With neither, each record has a key beside its value.
type KeyPaths struct {
	KeyPath      *string  `json:"keyPath,omitempty"`
	KeyPathArray []string `json:"keyPathArray,omitempty"`
}

// Record has its key and its value either as plain JSON, or encoded as the browser's script/values.ts does it.
type Record struct {
	Key          json.RawMessage `json:"key,omitempty"`
	KeyEncoded   json.RawMessage `json:"keyEncoded,omitempty"`
	Value        json.RawMessage `json:"value,omitempty"`
	ValueEncoded json.RawMessage `json:"valueEncoded,omitempty"`
}

func (k KeyPaths) list() []string {
	if k.KeyPath != nil {
		return []string{*k.KeyPath}
	}
	return k.KeyPathArray
}

// keyOf tells a record from the others of its store.
func (s Store) keyOf(r Record) string {
	key := canonical(r.Key) + "|" + canonical(r.KeyEncoded)
	for _, path := range s.list() {
		value, member := r.Value, plainMember
		if value == nil {
			value, member = r.ValueEncoded, encodedMember
		}
		for name := range strings.SplitSeq(path, ".") {
			// A path can also end in what is no member, such as a string's length; the whole then stands for it.
			if inner := member(value, name); inner != nil {
				value = inner
			}
		}
		key += "|" + canonical(value)
	}
	return key
}

func plainMember(object json.RawMessage, name string) json.RawMessage {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(object, &members) // what is no object has no members
	return members[name]
}

func encodedMember(object json.RawMessage, name string) json.RawMessage {
	var encoded struct {
		O []struct {
			K string
			V json.RawMessage
		}
	}
	_ = json.Unmarshal(object, &encoded) // as above
	for _, member := range encoded.O {
		if member.K == name {
			return member.V
		}
	}
	return nil
}

// canonical is the same for the same value, however its JSON was spaced, escaped and ordered.
func canonical(raw json.RawMessage) string {
	var value any
	if json.Unmarshal(raw, &value) != nil {
		return string(raw)
	}
	text, _ := json.Marshal(value)
	return string(text)
}

func (r Record) content() string { return canonical(r.Value) + "|" + canonical(r.ValueEncoded) }

// schema is all of a database but its records.
func (d Database) schema() string {
	schema := fmt.Sprint(d.Version)
	for _, s := range d.Stores {
		schema += fmt.Sprintf("%q %t %q", s.Name, s.AutoIncrement, s.list())
		for _, index := range s.Indexes {
			schema += fmt.Sprintf("%q %q %t %t", index.Name, index.list(), index.MultiEntry, index.Unique)
		}
	}
	return schema
}
