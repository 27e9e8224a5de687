package demo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	statuses   = []string{"Backlog", "Planned", "In Progress", "Completed", "Canceled"}
	priorities = []string{"No priority", "Urgent", "High", "Medium", "Low"}

	errNoProject = errors.New("there is no such project; choose one from the list")
)

const (
	maxNameLength = 80
	currentUser   = "Robin Vale"
)

type project struct {
	ID          int    `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Status      string `json:"status"`
	Priority    string `json:"priority"`
	Lead        string `json:"lead"`
	Progress    int    `json:"progress"` // percent
	// Activity is what happened to the project, oldest first.
	Activity []string `json:"activity"`
}

// Key is the short name by which people refer to a project.
func (p project) Key() string { return fmt.Sprintf("PRJ-%d", p.ID) }

func (p project) validate() error {
	switch {
	case p.Name == "":
		return errors.New("a project needs a name; enter one")
	case utf8.RuneCountInString(p.Name) > maxNameLength:
		return fmt.Errorf("the name is too long; use at most %d characters", maxNameLength)
	case !slices.Contains(statuses, p.Status):
		return fmt.Errorf("%q is not a status; use one of %s", p.Status, strings.Join(statuses, ", "))
	case !slices.Contains(priorities, p.Priority):
		return fmt.Errorf("%q is not a priority; use one of %s", p.Priority, strings.Join(priorities, ", "))
	}
	return nil
}

// filter narrows the list of projects. An empty field lets everything through.
type filter struct{ Query, Status, Lead string }

func (f filter) admits(p project) bool {
	text := strings.ToLower(p.Key() + " " + p.Name + " " + p.Description)
	return strings.Contains(text, strings.ToLower(strings.TrimSpace(f.Query))) &&
		(f.Status == "" || f.Status == p.Status) &&
		(f.Lead == "" || f.Lead == p.Lead)
}

// tracker holds the projects in memory. A project's ID is its position, counted from 1.
type tracker struct {
	mu       sync.Mutex
	projects []project
}

func newTracker() *tracker {
	projects := []project{
		{Name: "Legacy importer", Description: "Bring in boards from the old tool", Status: "Canceled", Priority: "No priority", Lead: "Tomas Reyes", Progress: 15},
		{Name: "Single sign-on", Description: "SAML and SCIM for larger teams", Status: "Completed", Priority: "High", Lead: "Mei Tanaka", Progress: 100},
		{Name: "Design system", Description: "One set of tokens for web and mobile", Status: "Completed", Priority: "Medium", Lead: currentUser, Progress: 100},
		{Name: "Keyboard shortcuts", Description: "Every command within two keys", Status: "Backlog", Priority: "Low", Lead: "Priya Nair"},
		{Name: "Usage-based billing", Description: "Meter seats and storage by the day", Status: "Planned", Priority: "High", Lead: "Tomas Reyes", Progress: 5},
		{Name: "Onboarding refresh", Description: "From sign-up to first value in a minute", Status: "In Progress", Priority: "Medium", Lead: currentUser, Progress: 40},
		{Name: "Offline mode", Description: "Keep working on a train, sync on arrival", Status: "In Progress", Priority: "High", Lead: "Mei Tanaka", Progress: 65},
		{Name: "Faster page loads", Description: "Under 100 ms at the 95th percentile", Status: "In Progress", Priority: "Urgent", Lead: "Priya Nair", Progress: 80},
	}
	for i := range projects {
		projects[i].ID = i + 1
		projects[i].Activity = []string{projects[i].Lead + " created the project"}
	}
	return &tracker{projects: projects}
}

// list returns the projects that the filter admits, the newest first.
func (t *tracker) list(f filter) []project {
	t.mu.Lock()
	defer t.mu.Unlock()
	found := []project{}
	for _, p := range slices.Backward(t.projects) {
		if f.admits(p) {
			found = append(found, p)
		}
	}
	return found
}

func (t *tracker) get(id int) (project, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if id < 1 || id > len(t.projects) {
		return project{}, errNoProject
	}
	return t.projects[id-1], nil
}

func (t *tracker) create(draft project) (project, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	p := project{
		ID:          len(t.projects) + 1,
		Name:        strings.TrimSpace(draft.Name),
		Description: strings.TrimSpace(draft.Description),
		Status:      cmp.Or(draft.Status, statuses[0]),
		Priority:    cmp.Or(draft.Priority, priorities[0]),
		Lead:        currentUser,
		Activity:    []string{currentUser + " created the project"},
	}
	if err := p.validate(); err != nil {
		return project{}, err
	}
	t.projects = append(t.projects, p)
	return p, nil
}

// update sets the status and the priority, where the change gives them.
func (t *tracker) update(id int, change project) (project, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if id < 1 || id > len(t.projects) {
		return project{}, errNoProject
	}
	p := t.projects[id-1]
	set := func(property string, value *string, to string) {
		if to != "" && to != *value {
			*value = to
			p.Activity = append(slices.Clip(p.Activity), fmt.Sprintf("%s set the %s to %s", currentUser, property, to))
		}
	}
	set("status", &p.Status, change.Status)
	set("priority", &p.Priority, change.Priority)
	if err := p.validate(); err != nil {
		return project{}, err
	}
	t.projects[id-1] = p
	return p, nil
}
