package giteaserver

import (
	"context"
	_ "embed"
	"encoding/json"
	"net/http"
)

//go:embed sample.json
var sampleJSON []byte

// seed creates the sample's second user, repositories, labels, milestones and issues.
func seed(ctx context.Context, address string) error {
	type fields = map[string]any
	var sample struct {
		Labels []fields
		Repos  []struct {
			Name, Description string
			Milestones        []fields
			Issues            []struct {
				Title, Body, Milestone, Assignee string
				Labels                           []string
				Closed                           bool
			}
		}
	}
	err := json.Unmarshal(sampleJSON, &sample)
	// After the first error, nothing more is sent.
	send := func(method, path string, body fields) int {
		var made struct{ ID int }
		if err == nil {
			made, err = API[struct{ ID int }](ctx, address, method, path, body)
		}
		return made.ID
	}
	create := func(path string, body fields) int { return send(http.MethodPost, path, body) }

	create("/admin/users", fields{"username": "grace", "full_name": "Grace Hopper", "email": "grace@example.test",
		"password": Password, "must_change_password": false})
	for _, repo := range sample.Repos {
		path := "/repos/" + User + "/" + repo.Name
		create("/user/repos", fields{"name": repo.Name, "description": repo.Description, "auto_init": true, "readme": "Default"})
		send(http.MethodPut, path+"/collaborators/grace", fields{"permission": "write"})
		ids := map[any]int{}
		for _, label := range sample.Labels {
			ids[label["name"]] = create(path+"/labels", label)
		}
		for _, milestone := range repo.Milestones {
			ids[milestone["title"]] = create(path+"/milestones", milestone)
		}
		for _, issue := range repo.Issues {
			var labels []int
			for _, name := range issue.Labels {
				labels = append(labels, ids[name])
			}
			create(path+"/issues", fields{"title": issue.Title, "body": issue.Body, "labels": labels,
				"milestone": ids[issue.Milestone], "assignee": issue.Assignee, "closed": issue.Closed})
		}
	}
	return err
}
