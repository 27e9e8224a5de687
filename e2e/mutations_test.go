package e2e

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand"
	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

var (
	mutations    = flag.Int("mutations", 32, "how many mutated pages TestMutations tries")
	mutationSeed = flag.Uint64("mutation-seed", 1, "the seed of TestMutations")
)

// A scene is a series of like units, each with the same controls. The task is for the Archive of the Brass Hinge.
type scene struct {
	layout, written string
	// control is the HTML of one, from its attributes and its name.
	control func(attributes, name string) string
}

const wantedUnit, wantedControl = "Brass Hinge", "Archive"

func button(attributes, name string) string { return "<button" + attributes + ">" + name + "</button>" }

var scenes = []scene{
	{"table", "Click Archive in the Brass Hinge row", button},
	{"list", "Click Archive next to Brass Hinge", func(attributes, name string) string { return `<a href="#"` + attributes + ">" + name + "</a>" }},
	{"cards", "Click Archive on the Brass Hinge card", button},
	{"sections", "Click Archive in the Brass Hinge section", button},
	{"flat", "Click Archive under Brass Hinge", button},
	{"table", "Check Archive in the Brass Hinge row", func(attributes, name string) string {
		return `<input type="checkbox" aria-label="` + name + `"` + attributes + ">"
	}},
	{"cards", "Click Archive for Brass Hinge", func(attributes, name string) string {
		return `<button aria-label="` + name + `"` + attributes + `><svg width="12" height="12"><rect width="12" height="12"/></svg></button>`
	}},
	{"single", "Click Archive", button},
}

// variant is a scene as one page shows it. Without dice it is the page that plans are learned on.
type variant struct {
	scene
	dice                                        *rand.Rand
	units, controls                             []string
	ids, classes, wrappers, counts, noTestIDs   bool
	renamed, unitRemoved, controlRemoved, moved bool
}

func (s scene) plain() variant {
	v := variant{scene: s, units: []string{"Steel Bolt", wantedUnit, "Oak Dowel", "Brass Tack"}, controls: []string{"Share", wantedControl, "Delete"}}
	if s.layout == "single" {
		v.units, v.controls = []string{wantedUnit}, append(v.controls, "Archive copy")
	}
	return v
}

func (s scene) mutate(dice *rand.Rand) variant {
	v := s.plain()
	chance := func(percent int) bool { return dice.IntN(100) < percent }
	v.dice, v.ids, v.classes, v.wrappers, v.counts, v.noTestIDs = dice, chance(50), chance(50), chance(50), chance(50), chance(30)
	for _, decoy := range []string{"Brass Hinge Pin", "Brass Hinge 2", "Old Brass Hinge", "Hinge"} {
		if chance(25) {
			v.units = append(v.units, decoy)
		}
	}
	for _, decoy := range []string{"Archive all", "Unarchive", "Archive draft", "Archived"} {
		if chance(20) {
			v.controls = append(v.controls, decoy)
		}
	}
	for _, list := range [][]string{v.units, v.controls} {
		if v.moved = chance(70); v.moved {
			dice.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		}
	}
	switch roll := dice.IntN(100); {
	case roll < 8 && s.layout != "single":
		v.unitRemoved = true
	case roll < 16:
		v.controlRemoved = true
	case roll < 24 && !v.noTestIDs:
		v.renamed = true
	}
	return v
}

func (v variant) solvable() bool { return !v.unitRemoved && !v.controlRemoved }

func (v variant) html() string {
	noise := func() (attributes string) {
		if v.ids {
			attributes += fmt.Sprintf(` id="x%x"`, v.dice.Uint32())
		}
		if v.classes {
			attributes += fmt.Sprintf(` class="css-%x"`, v.dice.Uint32())
		}
		return attributes
	}
	wrap := func(html string) string {
		for v.wrappers && v.dice.IntN(3) == 0 {
			html = "<div" + noise() + ">" + html + "</div>"
		}
		return html
	}
	var body strings.Builder
	for n, unit := range v.units {
		if unit == wantedUnit && v.unitRemoved {
			continue
		}
		var controls strings.Builder
		for _, name := range v.controls {
			attributes := noise() + fmt.Sprintf(` data-act="%s/%s"`, unit, name)
			if !v.noTestIDs {
				attributes += ` data-testid="` + strings.ToLower(name) + `"`
			}
			if name == wantedControl && unit == wantedUnit && v.controlRemoved {
				continue
			} else if name == wantedControl && v.renamed {
				name = "Put away"
			}
			controls.WriteString(wrap(v.control(attributes, name)) + " ")
		}
		if v.counts {
			n = v.dice.IntN(500)
		}
		count, acts := fmt.Sprintf("%d in stock", n), wrap(controls.String())
		switch v.layout {
		case "table":
			fmt.Fprintf(&body, "<tr%s><td>%s<td>%s<td>%s", noise(), wrap(unit), count, acts)
		case "list":
			fmt.Fprintf(&body, "<li%s><p>%s</p><p>%s</p><div>%s</div></li>", noise(), unit, count, acts)
		case "cards":
			body.WriteString(wrap(fmt.Sprintf(`<div%s style="border: 1px solid; margin: 4px"><div>%s</div><div><p>%s</p>%s</div></div>`, noise(), wrap(unit), count, acts)))
		case "sections", "single":
			body.WriteString(wrap(fmt.Sprintf("<section%s><h2>%s</h2><p>%s</p>%s</section>", noise(), unit, count, acts)))
		case "flat":
			fmt.Fprintf(&body, "<h2%s>%s</h2>%s", noise(), unit, controls.String())
		}
	}
	around := map[string][2]string{"table": {"<table><tr><th>Part<th>Stock<th>Actions", "</table>"}, "list": {"<ul>", "</ul>"}}[v.layout]
	return `<!doctype html><title>Stores</title><link rel="icon" href="data:,"><h1>Stores</h1>` + around[0] + body.String() + around[1] + `<p role="status"></p><script>
		addEventListener("click", async ({ target }) => {
			const act = target.closest("[data-act]")?.dataset.act;
			if (act) await fetch("/act", { method: "POST", body: act }), document.querySelector("[role=status]").textContent = "Noted";
		})</script>`
}

// try runs a request on a server of the variant's own, and returns the controls that were used.
func (v variant) try(run func(url string) errand.Result) (result errand.Result, used []string) {
	var mu sync.Mutex
	page := v.html()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost {
			used = append(used, string(body))
		} else {
			_, _ = io.WriteString(w, page)
		}
	}))
	result = run(server.URL)
	server.Close()
	return result, used
}

// TestMutations learns each scene as a written step and as a goal, and repeats both, with no model, on pages that have changed.
func TestMutations(t *testing.T) {
	t.Parallel()
	client := func(model errand.Model) *errand.Client {
		c, err := errand.New(t.Context(), errand.Settings{
			Home: t.TempDir(), Dataset: t.TempDir(), Browser: chromiumtest.Path(t), NoScreenshots: true, ForgetSignIns: true, Model: model,
		})
		check(t, err)
		t.Cleanup(func() { _ = c.Close() })
		return c
	}
	right := []string{wantedUnit + "/" + wantedControl}
	var flows []errand.Flow
	for _, s := range scenes {
		_, target, _ := strings.Cut(s.written, " ")
		m := serveModel(t, script{turns: []string{`[{"do": "click", "target": "` + target + `"}, {"do": "task_complete", "text": "Noted"}]`}})
		teacher := client(errand.Model{Provider: "openai", Name: "scripted", BaseURL: m.url})
		for _, task := range []string{s.written, "We are through with the Brass Hinge"} {
			result, used := s.plain().try(func(url string) errand.Result {
				result, _ := teacher.Run(t.Context(), errand.Request{Task: task, URL: url})
				return result
			})
			flow, err := teacher.SaveFlow(t.Context(), result.ID, filepath.Join(t.TempDir(), "flow.yaml"))
			if err != nil || !slices.Equal(used, right) {
				t.Fatalf("could not learn %q on %s: it used %q (%v)", task, s.layout, used, err)
			}
			flows = append(flows, flow)
		}
		check(t, teacher.Close())
	}

	pupil := client(errand.Model{})
	var mu sync.Mutex
	var solvable, solved int
	var group errgroup.Group
	group.SetLimit(6) // most of a failing run is waiting
	for n := range *mutations {
		group.Go(func() error {
			v, flow := scenes[n/2%len(scenes)].mutate(rand.New(rand.NewPCG(*mutationSeed, uint64(n)))), flows[n%len(flows)]
			result, used := v.try(func(url string) errand.Result {
				request, _ := flow.Request(url, nil)
				request.ClearCache = true // a port may come round again
				result, _ := pupil.Run(t.Context(), request)
				return result
			})
			mu.Lock()
			defer mu.Unlock()
			done, story := result.Status == errand.Succeeded, fmt.Sprintf("mutation %d of %q, as %+v", n, result.Steps[0].Text, v)
			if used != nil && !slices.Equal(used, right) || done && used == nil {
				t.Errorf("%s: it used %q, and %s", story, used, result.Status)
			} else if v.solvable() && done {
				solved++
			} else if v.solvable() {
				t.Logf("%s: %s", story, *result.Error)
			}
			if v.solvable() {
				solvable++
			}
			return nil
		})
	}
	_ = group.Wait()
	if t.Logf("%d mutations: %d could be solved, and %d were", *mutations, solvable, solved); solved*100 < solvable*95 {
		t.Errorf("want at least 95%% of them solved")
	}
}
