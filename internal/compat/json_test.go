package compat

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// printed are the types behind what the commands print with --json, and behind the journal's events.
var printed = map[string]string{
	"result": "/internal/core/journal.Result", "event": "/internal/core/journal.Event", "snapshot": "/internal/core/page.Snapshot", "plan": "/internal/core/plan.Plan",
	"run": ".RunSummary", "app": ".App", "secret": ".Secret", "sign-in": ".SignIn", "row": ".Row",
	"schedule": "/internal/jobs/cluster.Schedule", "version": "/internal/frontend/cli.Build", "check": "/internal/frontend/cli.Check",
}

func jsonFacts(t *testing.T) facts {
	f := facts{}
	for name, source := range printed {
		path, typeName, _ := strings.Cut(source, ".")
		f.addJSON(name, load(t, module+path).Scope().Lookup(typeName).Type(), "", nil)
	}
	scope := load(t, module+"/internal/core/journal").Scope()
	for _, name := range scope.Names() {
		if c, is := scope.Lookup(name).(*types.Const); is && c.Exported() {
			if named, is := c.Type().(*types.Named); is && slices.Contains([]string{"Kind", "Status", "Source", "Verb"}, named.Obj().Name()) {
				f.add("%s may be %s", strings.ToLower(named.Obj().Name()), c.Val())
			}
		}
	}
	return f
}

// addJSON says what encoding/json writes for a type. The manner is whether it can be null or left out.
func (f facts) addJSON(at string, t types.Type, manner string, within []types.Type) {
	if slices.Contains(within, t) {
		return
	}
	if types.NewMethodSet(t).Lookup(nil, "MarshalJSON") != nil {
		f.add("%s own form%s", at, manner)
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		f.addJSON(at, u.Elem(), cmp.Or(manner, ", or null"), within)
	case *types.Slice:
		f.add("%s list%s", at, manner)
		f.addJSON(at+"[]", u.Elem(), "", within)
	case *types.Map:
		f.add("%s object%s", at, manner)
		f.addJSON(at+".*", u.Elem(), "", within)
	case *types.Struct:
		f.add("%s object%s", at, manner)
		for i := range u.NumFields() {
			field := u.Field(i)
			name, options, _ := strings.Cut(reflect.StructTag(u.Tag(i)).Get("json"), ",")
			if field.Embedded() && name == "" {
				f.addJSON(at, field.Type(), manner, append(within, t))
			} else if field.Exported() && name != "-" {
				f.addJSON(at+"."+cmp.Or(name, field.Name()), field.Type(), map[bool]string{true: ", or absent"}[strings.Contains(options, "omit")], append(within, t))
			}
		}
	default:
		f.add("%s %s%s", at, strings.TrimRight(u.String(), "0123456789"), manner)
	}
}
