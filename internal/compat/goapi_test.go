package compat

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "github.com/errand/errand"

// compiled is where the compiler has left what each of errand's packages exports.
var compiled = sync.OnceValues(func() (map[string]string, error) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", module+"/internal/frontend/cli")
	list.Stderr = os.Stderr
	out, err := list.Output()
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
	}
	return files, err
})

func load(t *testing.T, path string) *types.Package {
	files, err := compiled()
	check(t, err)
	p, err := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }).Import(path)
	check(t, err)
	return p
}

func goFacts(t *testing.T) facts { return apiOf(load(t, module)) }

// api describes a package as its users see it. An internal type that has no public name goes by the
// field that leads to it, so it can be renamed or moved.
type api struct {
	facts
	public map[types.Type]string
	within []types.Type
}

func apiOf(p *types.Package) facts {
	a := &api{facts: facts{}, public: map[types.Type]string{}}
	names := slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
	for _, name := range names {
		if o, is := p.Scope().Lookup(name).(*types.TypeName); is {
			a.public[types.Unalias(o.Type())] = name
		}
	}
	for _, name := range names {
		switch o := p.Scope().Lookup(name).(type) {
		case *types.TypeName:
			a.describe(name, types.Unalias(o.Type()))
		case *types.Const:
			a.add("%s const %s = %s", name, a.spell(name, o.Type()), o.Val())
		case *types.Var:
			a.add("%s var %s", name, a.spell(name, o.Type()))
		default:
			a.add("%s %s", name, a.spell(name, o.Type()))
		}
	}
	return a.facts
}

func (a *api) describe(name string, t types.Type) {
	if slices.Contains(a.within, t) {
		return
	}
	a.within = append(a.within, t)
	defer func() { a.within = a.within[:len(a.within)-1] }()
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		a.add("%s type %s", name, a.spell(name, t.Underlying()))
	} else if a.add("%s type struct", name); types.Comparable(t) {
		a.add("%s is comparable", name)
	}
	for i := 0; isStruct && i < fields.NumFields(); i++ {
		// What an action carries only from a planner to the agent is no promise.
		if f := fields.Field(i); f.Exported() && (name != "Action" || reflect.StructTag(fields.Tag(i)).Get("json") != "-") {
			if a.add("%s.%s field %s", name, f.Name(), a.spell(name+"."+f.Name(), f.Type())); f.Embedded() {
				a.add("%s.%s is embedded", name, f.Name())
			}
		}
	}
	for prefix, receiver := range map[string]types.Type{"": t, "*": types.NewPointer(t)} {
		for m := range types.NewMethodSet(receiver).Methods() {
			if m.Obj().Exported() && (prefix == "" || types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) == nil) {
				a.add("%s.%s %smethod %s", name, m.Obj().Name(), prefix, a.spell(name+"."+m.Obj().Name(), m.Type()))
			}
		}
	}
}

// spell writes a type without the names of parameters, and describes each internal one that it meets.
func (a *api) spell(at string, t types.Type) string {
	list := func(tuple *types.Tuple) string {
		var spelled []string
		for v := range tuple.Variables() {
			spelled = append(spelled, a.spell(at, v.Type()))
		}
		return strings.Join(spelled, ", ")
	}
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + a.spell(at, t.Elem())
	case *types.Slice:
		return "[]" + a.spell(at, t.Elem())
	case *types.Map:
		return "map[" + a.spell(at, t.Key()) + "]" + a.spell(at, t.Elem())
	case *types.Signature:
		return strings.TrimSuffix("func("+list(t.Params())+map[bool]string{true: "..."}[t.Variadic()]+") ("+list(t.Results())+")", " ()")
	case *types.Named:
		if name, is := a.public[t]; is {
			return name
		}
		if p := t.Obj().Pkg(); p != nil && strings.HasPrefix(p.Path(), module) {
			a.describe(at, t)
			return "internal"
		}
	}
	return types.TypeString(t, nil)
}

func TestAChangeToTheGoAPIIsFound(t *testing.T) {
	const source = `package errand
		type Result = result
		type result struct { ID string; Usage *usage; hidden int }
		type usage struct { Input int }
		func (usage) Total(cached bool) int
		func Run(task string) (Result, error)
		const Failed = "failed"`
	read := func(text string) facts {
		set := token.NewFileSet()
		file, err := parser.ParseFile(set, "", text, 0)
		check(t, err)
		p, _ := (&types.Config{Error: func(error) {}}).Check(module, set, []*ast.File{file}, nil) // its functions have no bodies
		return apiOf(p)
	}
	wantJudged(t, read(source),
		edited(source, read, "func Run → func run", "task string → task []byte", "task string → task string, more ...int", "ID string; → ", "Input int → Input int64",
			"func (usage) → func (*usage)", "Total → total", `"failed" → "failure"`, "hidden int → hidden []int"),
		edited(source, read, "hidden → Shown", "Input int → Input, Output int", "const → func Stop(); const"))
	renamed := strings.NewReplacer("usage", "tokens", "task", "text", "hidden", "private").Replace(source)
	if changed := read(source).without(read(renamed)); len(changed) > 0 {
		t.Errorf("renaming what no user can name changes %q", changed)
	}
}
