package flow

import "go.yaml.in/yaml/v3"

// The bounds of a flow, as docs/limits.md has them.
const (
	mostBytes         = 1 << 20
	mostExpandedBytes = 4 << 20
	mostDepth         = 32
	// The YAML library compares each key of a mapping with every other.
	mostKeys = 1000
)

// measure refuses what would be too large or deep with each alias written out. It stops as soon as room is used up.
func (p place) measure(depth int, room *int) error {
	switch *room -= len(p.Value) + 1; {
	case *room < 0:
		return p.errorf("with its aliases written out, the flow is larger than 4 MB; use fewer of them")
	case depth > mostDepth:
		return p.errorf("this is nested more than %d deep, or holds an alias of itself; see docs/flows.md for the format", mostDepth)
	case p.Kind == yaml.MappingNode && len(p.Content) > 2*mostKeys:
		return p.errorf("this has %d fields, and the most is %d; put many values in a table, and run the flow for each row", len(p.Content)/2, mostKeys)
	case p.Kind == yaml.AliasNode:
		return place{p.Alias}.measure(depth, room)
	}
	for _, part := range p.Content {
		if err := (place{part}).measure(depth+1, room); err != nil {
			return err
		}
	}
	return nil
}
