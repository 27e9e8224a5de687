package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"
)

// The bounds of a reply and of the schema for its data, as docs/limits.md has them.
const (
	mostNesting     = 64
	mostSchemaBytes = 64 << 10
	// mostSchemaParts is how many subschemas one value may be held against.
	mostSchemaParts = 10_000
)

// checkNesting passes over text that is no JSON, which its reader has better words for.
func checkNesting(text []byte) error {
	decoder, depth := json.NewDecoder(bytes.NewReader(text)), 0
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			if depth++; depth > mostNesting {
				return fmt.Errorf("is nested more than %d deep; make it flatter", mostNesting)
			}
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
	}
	return nil
}

// checkSchemaBounds refuses a schema that the validator would never finish with. On a cycle of references it overflows its stack.
func checkSchemaBounds(text []byte) error {
	if len(text) > mostSchemaBytes {
		return fmt.Errorf("the schema has %d bytes, and the most is %d; describe only the data that you need", len(text), mostSchemaBytes)
	}
	if err := checkNesting(text); err != nil {
		return fmt.Errorf("the schema %w", err)
	}
	var document any
	_ = json.Unmarshal(text, &document) // as above
	parts := schemaParts{}
	parts.add(document, "", "")
	weights := map[string]int{}
	for at := range parts {
		if parts.weigh(at, weights) > mostSchemaParts {
			return fmt.Errorf("the schema's references lead in a circle, or to more than %d parts for one value; "+
				`refer to a part that holds the reference only from within "properties" or "items"`, mostSchemaParts)
		}
	}
	return nil
}

// schemaParts has each object of a schema, by its JSON pointer.
type schemaParts map[string]schemaPart

type schemaPart struct {
	keywords map[string]any
	// base is the pointer of the nearest part with an $id, from which its references start.
	base string
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (parts schemaParts) add(value any, at, base string) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			parts.add(item, at+"/"+strconv.Itoa(i), base)
		}
	case map[string]any:
		if id, _ := value["$id"].(string); id != "" && id[0] != '#' {
			base = at
		}
		parts[at] = schemaPart{value, base}
		for name, member := range value {
			parts.add(member, at+"/"+pointerEscapes.Replace(name), base)
		}
	}
}

// weigh counts the parts that apply to the same value as this one, and stops once they are too many.
func (parts schemaParts) weigh(at string, weights map[string]int) int {
	if weight, known := weights[at]; known {
		return weight
	}
	weights[at] = mostSchemaParts + 1 // for whoever comes round to it again
	weight := 1
	for _, next := range parts.alongside(at) {
		if weight += parts.weigh(next, weights); weight > mostSchemaParts {
			break
		}
	}
	weights[at] = weight
	return weight
}

func (parts schemaParts) alongside(at string) (next []string) {
	for keyword, value := range parts[at].keywords {
		switch keyword {
		case "not", "if", "then", "else":
			next = append(next, at+"/"+keyword)
		case "allOf", "anyOf", "oneOf":
			list, _ := value.([]any)
			for i := range list {
				next = append(next, at+"/"+keyword+"/"+strconv.Itoa(i))
			}
		case "dependentSchemas", "dependencies":
			named, _ := value.(map[string]any)
			for name := range named {
				next = append(next, at+"/"+keyword+"/"+pointerEscapes.Replace(name))
			}
		case "$ref", "$dynamicRef":
			if reference, is := value.(string); is {
				next = append(next, parts.targets(reference, parts[at].base)...)
			}
		}
	}
	return next
}

// targets errs on the side of too many: it knows an $id by its last part, and an anchor in any resource.
func (parts schemaParts) targets(reference, base string) (found []string) {
	to, err := url.Parse(reference)
	if err != nil {
		return nil
	}
	resource, _, _ := strings.Cut(reference, "#")
	byPointer := to.Fragment == "" || to.Fragment[0] == '/'
	if byPointer && resource == "" {
		return []string{base + to.Fragment}
	}
	for at, part := range parts {
		switch id, _ := part.keywords["$id"].(string); {
		case byPointer && id != "" && path.Base(strings.TrimSuffix(id, "#")) == path.Base(resource):
			found = append(found, at+to.Fragment)
		case !byPointer && (part.keywords["$anchor"] == to.Fragment || part.keywords["$dynamicAnchor"] == to.Fragment || id == "#"+to.Fragment):
			found = append(found, at)
		}
	}
	return found
}
