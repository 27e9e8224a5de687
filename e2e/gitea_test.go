package e2e

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
)

const giteaSignIn = "Type '" + giteaUser + "' into Username or Email Address, type '" + giteaPassword +
	"' into Password, then click the Sign In button."

// giteaView reads from Gitea the part of its state that a task is about.
type giteaView func(*testing.T, gitea, outcome) string

var giteaTasks = []struct {
	name, start, task string
	signedOut         bool
	// twice runs the task again, which must change nothing.
	twice bool
	view  giteaView
	want  string
}{
	{
		name: "new-issue", start: "/ada/storefront/issues",
		task: "Step1: Click New Issue. Step2: Type 'Crash on save' into the title. Step3: Choose bug from Labels. Step4: Click Create Issue.",
		view: issuesTitled("storefront", "Crash on save"),
		want: "[{State:open Body: Comments:0 Labels:[{Name:bug}] Milestone:{Title:} Assignees:[]}]",
	},
	{
		name: "issue-with-milestone", start: "/ada/billing-api",
		task: "Open the Issues tab, then click New Issue. Call it 'Add PDF receipts' and write 'Customers want a receipt they can print.' " +
			"in the comment box. Set the Milestone to Public beta, pick grace under Assignees, and finish with Create Issue.",
		view: issuesTitled("billing-api", "Add PDF receipts"),
		want: "[{State:open Body:Customers want a receipt they can print. Comments:0 Labels:[] Milestone:{Title:Public beta} Assignees:[{Login:grace}]}]",
	},
	{
		name: "new-project", start: "/ada/storefront",
		task: "1. Go to Projects\n2. Click New Project\n3. Enter 'Spring launch' as the Title\n4. Select Basic Kanban as the Template\n5. Click Create Project",
		view: func(t *testing.T, g gitea, _ outcome) string {
			list := g.page(t, "/ada/storefront/projects")
			if !strings.Contains(list, "Spring launch") {
				return "no such project"
			}
			board := g.page(t, "/ada/storefront/projects/1")
			return fmt.Sprint("kanban: ", strings.Contains(board, "In Progress"))
		},
		want: "kanban: true",
	},
	{
		name: "filter-and-sort", start: "/ada/storefront/issues", signedOut: true,
		task: "Open the Label filter and pick performance, then open Sort and choose Oldest.",
		// A filter changes nothing on the server; the address is all there is.
		view: func(t *testing.T, _ gitea, o outcome) string {
			address, err := url.Parse(o.FinalURL)
			check(t, err)
			return fmt.Sprintf("%s labels=%s sort=%s", address.Path, address.Query().Get("labels"), address.Query().Get("sort"))
		},
		want: "/ada/storefront/issues labels=4 sort=oldest",
	},
	{
		name: "search-and-star", start: "/",
		task: "click Explore, search the repos for handbook, open ada/handbook and hit Star",
		view: listed[struct{ Name string }]("/user/starred"),
		want: "[{Name:handbook}]",
	},
	{
		name: "close-with-comment", start: "/ada/storefront/issues",
		task: "Step 1: Open the issue 'Typo on the checkout page'. Step 2: Type 'Fixed in the latest release' in the comment box. " +
			"Step 3: Click Close with Comment.",
		view: issuesTitled("storefront", "Typo on the checkout page"),
		want: `[{State:closed Body:"Adress" should be "Address". Comments:1 Labels:[{Name:bug}] Milestone:{Title:v1.0} Assignees:[]}]`,
	},
	{
		name: "choose-on-an-issue", start: "/ada/storefront/issues/9", twice: true,
		task: "Choose grace from Assignees. Choose v1.1 from Milestone",
		view: func(t *testing.T, g gitea, o outcome) string {
			// The timeline would show a choice that was taken back and made again.
			return issuesTitled("storefront", "Wishlist button overlaps the price")(t, g, o) +
				listed[struct{ Type string }]("/repos/ada/storefront/issues/9/timeline")(t, g, o)
		},
		want: "[{State:open Body:Only on screens narrower than 360 px. Comments:0 Labels:[] Milestone:{Title:v1.1} Assignees:[{Login:grace}]}]" +
			"[{Type:assignees} {Type:milestone}]",
	},
	{
		name: "new-milestone", start: "/ada/handbook/issues",
		task: "First click the Milestones button next to Labels and then New Milestone. " +
			"Fill in the Title with 'Second edition' and the Due Date with 15 October 2031. Finally press Create Milestone.",
		view: func(t *testing.T, g gitea, _ outcome) string {
			type milestone struct {
				Due string `json:"due_on"`
			}
			var days []string
			for _, m := range giteaAPI[[]milestone](t, g, "/repos/ada/handbook/milestones?name=Second+edition") {
				day, _, _ := strings.Cut(m.Due, "T")
				days = append(days, day)
			}
			return fmt.Sprint(days)
		},
		want: "[2031-10-15]",
	},
	{
		name: "close-several", start: "/ada/billing-api/issues",
		task: "- Tick the checkbox next to 'Describe the rate limits'\n- Tick the one next to 'Accept payments in yen'\n- Click the Close button above the list",
		view: listed[struct{ Number int }]("/repos/ada/billing-api/issues?state=closed"),
		want: "[{Number:4} {Number:6} {Number:7}]",
	},
}

// The tasks share one Gitea and one sign-in, so they take turns. None depends on another.
func TestGitea(t *testing.T) {
	t.Parallel()
	signedIn := newUser(t)
	g := startGitea(t)
	signedIn.run(t, string(g)+"/user/login", giteaSignIn).wantSuccess(t)
	if t.Failed() {
		return
	}
	for i, c := range giteaTasks {
		t.Run(c.name, func(t *testing.T) {
			u := signedIn
			if c.signedOut {
				u = newUser(t)
			}
			if c.view(t, g, outcome{}) == c.want {
				t.Fatal("the check holds before the task, so it would prove nothing")
			}
			try := func() {
				o := u.run(t, string(g)+c.start, c.task, "--evidence", map[bool]string{true: "full", false: "none"}[i == 0 || *allEvidence])
				if got := c.view(t, g, o); got != c.want {
					t.Errorf("Gitea has %s\nwant      %s", got, c.want)
				}
				o.wantSuccess(t)
			}
			if try(); c.twice {
				try()
			}
		})
	}
}

// listed shows the fields T of everything in a list, sorted.
func listed[T any](path string) giteaView {
	return func(t *testing.T, g gitea, _ outcome) string {
		var items []string
		for _, item := range giteaAPI[[]T](t, g, path) {
			items = append(items, fmt.Sprintf("%+v", item))
		}
		slices.Sort(items)
		return fmt.Sprint(items)
	}
}

func issuesTitled(repo, title string) giteaView {
	type details struct {
		State, Body string
		Comments    int
		Labels      []struct{ Name string }
		Milestone   struct{ Title string }
		Assignees   []struct{ Login string }
	}
	type issue struct {
		Title string
		details
	}
	return func(t *testing.T, g gitea, _ outcome) string {
		var found []details
		for _, i := range giteaAPI[[]issue](t, g, "/repos/ada/"+repo+"/issues?state=all") {
			if i.Title == title {
				found = append(found, i.details)
			}
		}
		return fmt.Sprintf("%+v", found)
	}
}
