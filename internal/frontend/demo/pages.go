package demo

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"net/http"
	"strings"
	"sync"
)

//go:embed templates
var templateFiles embed.FS

// Parsed on first use, so that errand's other commands do not pay for it.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"app":      func() string { return App },
		"user":     func() string { return currentUser },
		"statuses": func() []string { return statuses },
		"slug":     func(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "-") },
		"initials": initials,
		"statusDropdown": func(value string) dropdown {
			return dropdown{"status", "Status", cmp.Or(value, statuses[0]), statuses}
		},
		"priorityDropdown": func(value string) dropdown {
			return dropdown{"priority", "Priority", cmp.Or(value, priorities[0]), priorities}
		},
	}).ParseFS(templateFiles, "templates/*.html"))
})

// view is what a page's template is given.
type view struct {
	Title    string
	Filter   filter
	Projects []project
	Project  project
	Invoices invoicePage
	Invoice  invoice
}

type dropdown struct {
	Name, Label, Value string
	Options            []string
}

func (t *tracker) serveList(w http.ResponseWriter, r *http.Request) {
	f := filterOf(r)
	title := cmp.Or(f.Status, f.Lead, "Projects")
	if title == currentUser {
		title = "Led by me"
	}
	render(w, http.StatusOK, "list.html", view{Title: title, Filter: f, Projects: t.list(f)})
}

func (t *tracker) serveProject(w http.ResponseWriter, r *http.Request) {
	p, err := t.get(projectID(r))
	if err != nil {
		serveNotFound(w)
		return
	}
	render(w, http.StatusOK, "project.html", view{Title: p.Name, Project: p})
}

func serveNotFound(w http.ResponseWriter) {
	render(w, http.StatusNotFound, "missing.html", view{Title: "Page not found"})
}

func render(w http.ResponseWriter, status int, name string, v view) {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name, v); err != nil {
		http.Error(w, "could not draw this page: "+err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // fails only when the browser has gone
}

func initials(name string) string {
	var letters []rune
	for word := range strings.FieldsSeq(name) {
		letters = append(letters, []rune(word)[0])
	}
	return string(letters)
}
