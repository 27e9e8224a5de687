// Package demo is a small project tracker to practise on. It is an ordinary site: errand gets no
// help from it.
package demo

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
)

//go:generate go run ../../tools/bundle script/main.ts static/app.js

const (
	// App is the tracker's name.
	App = "Practice Tracker"
	// Task is what `errand demo` does on it.
	Task = "Create a project named Backend API with status Planned and priority Urgent"
)

// Examples are tasks on the tracker that need no model, and can be done any number of times.
var Examples = []struct{ Title, Task string }{
	{"Create a project", Task},
	{"Fill in a form, step by step", "Click New project. Name: Data export. Set the priority to Low, then click Create project."},
	{"Search and change a status", "Search for shortcuts, open the first result and change the status to In Progress"},
}

const maxRequestBytes = 64 << 10

//go:embed static
var static embed.FS

// Handler returns a new tracker with sample projects and invoices. It keeps its changes in memory, and
// lists them as JSON at /api/projects and /api/invoices.
func Handler() http.Handler { return newTracker().handler() }

func (t *tracker) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.FileServerFS(static))
	mux.HandleFunc("GET /{$}", t.serveList)
	mux.HandleFunc("GET /projects/{id}", t.serveProject)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) { serveNotFound(w) })
	mux.HandleFunc("GET /api/projects", func(w http.ResponseWriter, r *http.Request) {
		writeJSON(w, http.StatusOK, t.list(filterOf(r)))
	})
	mux.HandleFunc("POST /api/projects", func(w http.ResponseWriter, r *http.Request) {
		save(w, r, http.StatusCreated, t.create)
	})
	mux.HandleFunc("PATCH /api/projects/{id}", func(w http.ResponseWriter, r *http.Request) {
		save(w, r, http.StatusOK, func(change project) (project, error) { return t.update(projectID(r), change) })
	})
	newLedger().addRoutes(mux)
	return http.NewCrossOriginProtection().Handler(mux)
}

func filterOf(r *http.Request) filter {
	query := r.URL.Query()
	return filter{Query: query.Get("q"), Status: query.Get("status"), Lead: query.Get("lead")}
}

// projectID is 0, which no project has, when the address holds no number.
func projectID(r *http.Request) int {
	id, _ := strconv.Atoi(r.PathValue("id"))
	return id
}

// save hands what the request sent to apply, and answers with the outcome.
func save[Sent, Saved any](w http.ResponseWriter, r *http.Request, success int, apply func(Sent) (Saved, error)) {
	var sent Sent
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&sent); err != nil {
		writeError(w, http.StatusBadRequest, fmt.Errorf("could not read the request (%w); send one JSON object", err))
		return
	}
	switch saved, err := apply(sent); {
	case errors.Is(err, errNoProject), errors.Is(err, errNoInvoice):
		writeError(w, http.StatusNotFound, err)
	case err != nil:
		writeError(w, http.StatusUnprocessableEntity, err)
	default:
		writeJSON(w, success, saved)
	}
}

func writeError(w http.ResponseWriter, status int, err error) {
	writeJSON(w, status, map[string]string{"error": err.Error()})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only when the browser has gone
}
