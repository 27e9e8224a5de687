package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/platform/config"
)

const contactTask = "Type {{name}} into Name, type {{email}} into Email, type {{amount}} into Amount and click Save"

// BenchmarkFirstRowOf100000 measures from the table's file to the start of the first row's run, in a new home.
func BenchmarkFirstRowOf100000(b *testing.B) {
	rows := make([][]string, 100_000)
	for i := range rows {
		rows[i] = []string{fmt.Sprint("Person ", i), fmt.Sprintf("p%d@example.test", i), strconv.Itoa(i % 9000), fmt.Sprint("call back about order ", i), "2031-03-04"}
	}
	f, err := ParseFlow("version: 1\nurl: http://shop.test\ntask: "+contactTask, time.Time{})
	must(b, err)
	request, err := f.Request("", nil)
	must(b, err)
	for _, format := range []string{"csv", "xlsx"} {
		b.Run(format, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "people."+format)
			must(b, table.Write(path, []string{"name", "email", "amount", "notes", "joined"}, rows))
			for b.Loop() {
				client, batch := newClient(b, config.Settings{}), Batch{Request: request, Name: "contact", Source: path}
				t, err := f.ReadTable(request, TableSource{Names: f.Names(), Read: func(wanted []string) (table.Table, error) { return table.Read(path, wanted) }})
				must(b, err)
				batch.AddRows(t)
				ctx, stop := context.WithCancel(b.Context())
				_, err = client.runBatch(ctx, batch, func(context.Context, Request) (journal.Result, error) {
					stop()
					return journal.Result{Status: journal.Succeeded}, nil
				})
				stop()
				must(b, err)
			}
		})
	}
}

// withPlans has a site with a plan for each of so many customers, and one for any name.
func withPlans(t testing.TB, customers int) (*Client, job) {
	client := newClient(t, config.Settings{})
	save := func(text, target string, params ...plan.Param) {
		p := plan.Plan{Step: text, Params: params, Page: "/", Source: journal.Rules, Actions: []plan.Action{{Verb: step.Click, Target: &locator.Fingerprint{Role: "button", Name: target}}}}
		must(t, client.store.SavePlan(t.Context(), p.On("shop.test"), ""))
	}
	for i := range customers {
		save(fmt.Sprintf(`Click "Customer %d"`, i), fmt.Sprint("Customer ", i))
	}
	save("Type {{1}} into Name", "Name", plan.Param{Value: "Bob"})
	j, err := client.prepare(Request{Task: "Click \"Customer 7\"\ntype \"Ada\" into NAME.\nClick Save", URL: "shop.test"}, nil)
	must(t, err)
	return client, j
}

// BenchmarkPlansOfARun measures all that a run of three steps does with its site's plans before it acts.
func BenchmarkPlansOfARun(b *testing.B) {
	for _, plans := range []int{30, 10_000} {
		b.Run(strconv.Itoa(plans), func(b *testing.B) {
			client, j := withPlans(b, plans)
			for b.Loop() {
				must(b, client.loadPlans(b.Context(), new(j)))
			}
		})
	}
}

func TestARunReadsOnlyThePlansOfItsSteps(t *testing.T) {
	client, j := withPlans(t, 30)
	must(t, client.loadPlans(t.Context(), &j))
	var read []string
	// The last is a step as a loop fills it in, which is not known beforehand.
	for _, text := range append(j.task.Steps, `Click "Customer 21"`) {
		plans, err := j.stored.forStep(text)
		must(t, err)
		read = append(read, each(plans, func(p plan.Plan) string { return p.Step })...)
	}
	if got := strings.Join(read, "; "); got != `Click "Customer 7"; Type {{1}} into Name; Click "Customer 21"` {
		t.Errorf("read %s", got)
	}
}
