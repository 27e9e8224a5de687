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
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "github.com/errand/errand"

// compiled is where the compiler has left what each of errand's packages exports.
var compiled = sync.OnceValues(func() (map[string]string, error) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", module, module+"/internal/frontend/cli")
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

// api describes a package's exported names, with their fields and methods.
// A type that has no public name is recorded only as "internal", so it can change freely.
type api struct {
	facts
	public map[types.Type]string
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
			a.add("%s const %s = %s", name, a.spell(o.Type()), o.Val())
		case *types.Var:
			a.add("%s var %s", name, a.spell(o.Type()))
		default:
			a.add("%s %s", name, a.spell(o.Type()))
		}
	}
	return a.facts
}

func (a *api) describe(name string, t types.Type) {
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		a.add("%s type %s", name, a.spell(t.Underlying()))
	} else {
		a.add("%s type struct", name)
	}
	// Most of an action is for the planners and the agent. ExampleClient_Run holds what the docs show of it.
	if name == "Action" {
		return
	}
	for i := 0; isStruct && i < fields.NumFields(); i++ {
		if f := fields.Field(i); f.Exported() {
			if a.add("%s.%s field %s", name, f.Name(), a.spell(f.Type())); f.Embedded() {
				a.add("%s.%s is embedded", name, f.Name())
			}
		}
	}
	for prefix, receiver := range map[string]types.Type{"": t, "*": types.NewPointer(t)} {
		for m := range types.NewMethodSet(receiver).Methods() {
			if m.Obj().Exported() && (prefix == "" || types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) == nil) {
				a.add("%s.%s %smethod %s", name, m.Obj().Name(), prefix, a.spell(m.Type()))
			}
		}
	}
}

// spell writes a type without the names of parameters.
func (a *api) spell(t types.Type) string {
	list := func(tuple *types.Tuple) string {
		var spelled []string
		for v := range tuple.Variables() {
			spelled = append(spelled, a.spell(v.Type()))
		}
		return strings.Join(spelled, ", ")
	}
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Signature:
		return strings.TrimSuffix("func("+list(t.Params())+map[bool]string{true: "..."}[t.Variadic()]+") ("+list(t.Results())+")", " ()")
	case *types.Named:
		if name, is := a.public[t]; is {
			return name
		}
		if p := t.Obj().Pkg(); p != nil && strings.HasPrefix(p.Path(), module) {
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
		func (result) Total(cached bool) int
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
		edited(source, read, "func Run → func run", "task string → task []byte", "task string → task string, more ...int", "ID string; → ", "*usage → usage",
			"func (result) → func (*result)", "Total → total", `"failed" → "failure"`),
		edited(source, read, "hidden → Shown", "const → func Stop(); const"))
	renamed := strings.NewReplacer("usage", "tokens", "task", "text", "hidden", "private", "Input", "Prompt").Replace(source)
	if changed := read(source).without(read(renamed)); len(changed) > 0 {
		t.Errorf("renaming what is internal changes %q", changed)
	}
}
