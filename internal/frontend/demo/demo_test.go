package demo

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func send(site http.Handler, method, path, body string) (int, string) {
	reply := httptest.NewRecorder()
	site.ServeHTTP(reply, httptest.NewRequest(method, path, strings.NewReader(body)))
	return reply.Code, reply.Body.String()
}

func TestRequests(t *testing.T) {
	// In order: each request sees what the earlier ones saved.
	requests := []struct {
		method, path, body string
		status             int
		has, lacks         string
	}{
		{"GET", "/", "", 200, "8 projects", "Backend API"},
		{"GET", "/static/app.js", "", 200, "/api/projects", ""},
		{"POST", "/api/projects", `{"name": " Backend API ", "status": "Planned", "priority": "Urgent"}`, 201,
			`"id":9,"name":"Backend API","description":"","status":"Planned","priority":"Urgent"`, ""},
		{"GET", "/projects/9", "", 200, "<h1>Backend API</h1>", ""},
		{"GET", "/?q=BACKEND", "", 200, "Backend API", "Offline mode"},
		{"GET", "/?status=Completed", "", 200, "Design system", "Backend API"},
		{"GET", "/?lead=Robin+Vale", "", 200, "Backend API", "Offline mode"},
		{"GET", "/?q=zebra", "", 200, "No matching projects", "<table"},
		{"PATCH", "/api/projects/9", `{"status": "Completed"}`, 200, `"status":"Completed","priority":"Urgent"`, ""},
		{"GET", "/projects/9", "", 200, "set the status to Completed", "set the priority"},
		{"PATCH", "/api/projects/9", `{"status": "Backlog", "priority": "Soon"}`, 422, "is not a priority", ""},
		{"GET", "/api/projects?q=backend", "", 200, `"status":"Completed"`, "Backlog"},
		{"POST", "/api/projects", `{"name": "<b>Bold</b>"}`, 201, `"status":"Backlog","priority":"No priority"`, ""},
		{"GET", "/projects/10", "", 200, "&lt;b&gt;Bold", "<b>"},
		{"POST", "/api/projects", `{"name": "  "}`, 422, "needs a name", ""},
		{"POST", "/api/projects", `{"name": "` + strings.Repeat("é", 81) + `"}`, 422, "too long", ""},
		{"POST", "/api/projects", `name=x`, 400, "JSON", ""},
		{"PATCH", "/api/projects/99", `{}`, 404, "no such project", ""},
		{"GET", "/projects/first", "", 404, "Page not found", ""},
		{"GET", "/", "", 200, "10 projects", ""},
		{"GET", "/invoices", "", 200, "Showing 1–10 of 45", `rel="prev"`},
		{"GET", "/invoices?page=5", "", 200, "Showing 41–45 of 45", `rel="next"`},
		{"GET", "/invoices?page=6", "", 404, "Page not found", ""},
		{"GET", "/invoices/INV-1002", "", 200, "$1,417.25", "Disputed"},
		{"GET", "/invoices/INV-1009", "", 200, "Disputed", ""},
		{"GET", "/invoices/INV-1002/INV-1002.csv", "", 200, "Total,1417.25", ""},
		{"PATCH", "/api/invoices/INV-1009", `{"notes": "<b>Held</b>"}`, 200, `"reminders":0`, ""},
		{"POST", "/api/invoices/INV-1009/reminders", `{}`, 201, `"reminders":1`, ""},
		{"GET", "/invoices/INV-1009", "", 200, "&lt;b&gt;Held", "<b>"},
		{"POST", "/api/invoices/INV-9/reminders", `{}`, 404, "no such invoice", ""},
	}
	site := Handler()
	for _, r := range requests {
		status, body := send(site, r.method, r.path, r.body)
		if status != r.status || !strings.Contains(body, r.has) || (r.lacks != "" && strings.Contains(body, r.lacks)) {
			t.Fatalf("%s %s %s: want %d with %q and without %q, got %d:\n%s",
				r.method, r.path, r.body, r.status, r.has, r.lacks, status, body)
		}
	}
}

func TestEachHandlerStartsAfresh(t *testing.T) {
	if status, body := send(Handler(), "POST", "/api/projects", `{"name": "Backend API"}`); status != http.StatusCreated {
		t.Fatalf("creating a project: %d %s", status, body)
	}
	if _, body := send(Handler(), "GET", "/api/projects", ""); strings.Contains(body, "Backend API") {
		t.Errorf("a second tracker has the first one's project: %s", body)
	}
}
