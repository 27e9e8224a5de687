package compat

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// documented lists the JSON objects whose members the user docs show, and the Go type behind each.
// Without a list of members, the docs show them all.
var documented = []struct {
	name, source string
	members      []string
}{
	{"result", "/internal/core/journal.Result", nil},
	{"version", "/internal/frontend/cli.Build", nil},
	{"event", "/internal/core/journal.Event", []string{"seq", "kind"}},
	{"run", "/internal/jobs/queue.Run", []string{"id", "status", "task", "position", "question", "question.seq"}},
	{"schedule", "/internal/jobs/schedule.Schedule", nil},
	{"delivery", "/internal/jobs/schedule.Delivery", nil},
	{"storage", "/internal/jobs/retention.Storage", nil},
}

func jsonFacts(t *testing.T) facts {
	f := facts{}
	for _, object := range documented {
		path, typeName, _ := strings.Cut(object.source, ".")
		all := facts{}
		all.addJSON(object.name, load(t, module+path).Scope().Lookup(typeName).Type(), "", nil)
		for fact := range all {
			member, _, _ := strings.Cut(strings.TrimPrefix(fact, object.name+"."), " ")
			if object.members == nil || slices.Contains(object.members, member) {
				f[fact] = true
			}
		}
	}
	scope := load(t, module+"/internal/core/journal").Scope()
	for _, name := range scope.Names() {
		if c, is := scope.Lookup(name).(*types.Const); is && c.Exported() {
			if named, is := c.Type().(*types.Named); is && slices.Contains([]string{"Status", "Source"}, named.Obj().Name()) {
				f.add("%s may be %s", strings.ToLower(named.Obj().Name()), c.Val())
			}
		}
	}
	return f
}

// addJSON says what encoding/json writes for a type. presence says whether it can be null or left out.
func (f facts) addJSON(at string, t types.Type, presence string, within []types.Type) {
	// The docs show an action's checks, and not the members that describe the action itself.
	if named, is := t.(*types.Named); slices.Contains(within, t) || is && named.Obj().Name() == "Action" {
		return
	}
	if types.NewMethodSet(t).Lookup(nil, "MarshalJSON") != nil {
		f.add("%s own form%s", at, presence)
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		f.addJSON(at, u.Elem(), cmp.Or(presence, ", or null"), within)
	case *types.Slice:
		f.add("%s list%s", at, presence)
		f.addJSON(at+"[]", u.Elem(), "", within)
	case *types.Map:
		f.add("%s object%s", at, presence)
		f.addJSON(at+".*", u.Elem(), "", within)
	case *types.Struct:
		f.add("%s object%s", at, presence)
		for i := range u.NumFields() {
			field := u.Field(i)
			name, options, _ := strings.Cut(reflect.StructTag(u.Tag(i)).Get("json"), ",")
			if field.Embedded() && name == "" {
				f.addJSON(at, field.Type(), presence, append(within, t))
			} else if field.Exported() && name != "-" {
				f.addJSON(at+"."+cmp.Or(name, field.Name()), field.Type(), map[bool]string{true: ", or absent"}[strings.Contains(options, "omit")], append(within, t))
			}
		}
	default:
		f.add("%s %s%s", at, strings.TrimRight(u.String(), "0123456789"), presence)
	}
}
