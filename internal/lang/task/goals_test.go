package task

import (
	"slices"
	"testing"
)

// marked lists the steps, each goal behind a star.
func marked(t Task) (steps []string) {
	for i, step := range t.Steps {
		if n, _ := t.node(i, step, place{}); n.Goal {
			step = "*" + step
		}
		steps = append(steps, step)
	}
	return steps
}

func TestWithGoals(t *testing.T) {
	for name, c := range map[string]struct {
		steps, want []string
		wantsData   bool
		lastGoal    int
	}{
		"written steps stay": {
			steps: []string{"Click New", "Type Ada into Name", "Save it"},
			want:  []string{"Click New", "Type Ada into Name", "Save it"}, lastGoal: -1,
		},
		"a goal between steps": {
			steps: []string{"Click Products", "Open the cheapest poster", "Click Save"},
			want:  []string{"Click Products", "*Open the cheapest poster", "Click Save"}, lastGoal: 1,
		},
		"goals in a row are one": {
			steps: []string{"Which poster is cheapest?", "Lower the price by 10%"},
			want:  []string{"*Which poster is cheapest? Lower the price by 10%"},
		},
		"a step that refers back joins the goal": {
			steps: []string{"Open the cheapest poster", "Delete it", "Click Home"},
			want:  []string{"*Open the cheapest poster. Delete it", "Click Home"},
		},
		"a form waits for its goal": {
			steps: []string{"Create a project named Apollo", "Write a relevant description"},
			want:  []string{"*Create a project named Apollo. Write a relevant description"},
		},
		"data is read after the last step": {
			steps: []string{"Click Products", "Close the browser"}, wantsData: true,
			want: []string{"Click Products", "*Read the data from the page", "Close the browser"}, lastGoal: 1,
		},
		"a step that reads gives the data": {
			steps: []string{"Click Products", "Read the Total"}, wantsData: true,
			want: []string{"Click Products", "*Read the Total"}, lastGoal: 1,
		},
		"a question gives the data": {
			steps: []string{"What does it cost?"}, wantsData: true,
			want: []string{"*What does it cost?"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			written := Task{Steps: slices.Clone(c.steps)}
			got := written.WithGoals(c.wantsData)
			if !slices.Equal(marked(got), c.want) || got.LastGoal() != c.lastGoal {
				t.Errorf("got %q with the last goal at %d; want %q and %d", marked(got), got.LastGoal(), c.want, c.lastGoal)
			}
			if !slices.Equal(written.Steps, c.steps) {
				t.Errorf("the original became %q", written.Steps)
			}
		})
	}
}

func TestWithoutAModelOnlyAnOpenValueMakesAGoal(t *testing.T) {
	got := marked(Task{Steps: []string{"Open the best sellers", "Fill in the form with test data"}})
	if want := []string{"Open the best sellers", "*Fill in the form with test data"}; !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}
