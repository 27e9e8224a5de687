package task

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/platform/weburl"
)

// Sites say on which site a called flow runs. A task that was started on one copy of a site must not wander to another, so:
//
//   - `On ADDRESS, run …` runs a flow there;
//   - a flow runs at its own address if the task has no start without it, or has gone to that site by a step of its own;
//   - any other flow is moved to the task's start. If those are for several sites, nobody can tell which that is a copy of, and the task is refused.
type Sites struct {
	// Start is the address that the run was given, and Fallback the one for a task that names none.
	Start, Fallback string
	// Originals are the sites that Start is known to be a copy of.
	Originals []string
	// OwnSites says that Start is the task's own address and no copy, so that every flow keeps its own too.
	OwnSites bool
	// Apps has the address of each app, by its name, and Vars are the task's variables, which may hold addresses.
	Apps, Vars map[string]string
}

// placement is what has been decided of that so far.
type placement struct {
	// home is the site of the task's start, or "".
	home string
	// moves has the site that each other one stands for. It is nil until the first call.
	moves map[string]string
	// moved lists the sites that flows were moved home from, and guessed is one of them that nothing said so of.
	moved   []string
	guessed string
}

var originOnly = regexp.MustCompile(`^(\w+://)(?:[^/?#]*@)?([^/?#]+)`)

// originOf returns an address's scheme, host and port, or "" for a path.
func originOf(address string) string {
	address, _ = weburl.Parse(address)
	if parts := originOnly.FindStringSubmatch(address); parts != nil {
		return strings.ToLower(parts[1] + parts[2])
	}
	return ""
}

// Move returns a task's text with the addresses on one site changed to another.
func Move(text, from, to string) string {
	if from, to = originOf(from), originOf(to); from == "" || to == "" || from == to {
		return text
	}
	_, host, _ := strings.Cut(from, "://")
	whole := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(from) + `($|[^\w.:-]|[.:]($|\W))`)
	bare := regexp.MustCompile(`(?i)^(www\.)?` + regexp.QuoteMeta(strings.TrimPrefix(host, "www.")) + `($|[/?#])`)
	return rewrite(text, func(before english.Phrase, token english.Token) string {
		// Without a scheme or a path it may be a name, unless the step goes there.
		_, placed := before.Before(placing)
		opens := placed && (len(before) == 1 || startsLine(before[:len(before)-1], before[len(before)-1:]) || before[:len(before)-1].EndsWith(joints+"|"+bullets))
		if bare.MatchString(token.Text) && (opens || before.EndsWith(going) || strings.Contains(token.Text, "/")) {
			return strings.Replace(token.Raw, token.Text, bare.ReplaceAllString(token.Text, to+"${2}"), 1)
		}
		return whole.ReplaceAllString(token.Raw, to+"${1}")
	})
}

// siteIn returns the address in words that only say where: "On shop.test", "In Linear".
func (e *expander) siteIn(words english.Phrase) string {
	place, placed := words.Skip(leadIns).After(placing)
	if !placed || len(place) == 0 {
		return ""
	}
	for name, address := range e.Apps {
		if strings.EqualFold(name, place.String()) {
			return address
		}
	}
	if known := english.Read(e.known(e.Vars, place.String())[0]); len(known) == 1 && grammar.IsAddress(known[0].Text) {
		return place.String()
	}
	return ""
}

// takeStart returns where some steps say to start, and the steps without the words that only say that.
func (e *expander) takeStart(some layout) (address string, rest layout) {
	t := Task{Steps: slices.Clone(some.steps), Depths: some.depths}
	_ = t.takeAddress(some.steps) // the step that has a bad address says so
	if name, without, ok := t.InApp(slices.Sorted(maps.Keys(e.Apps))); ok && !slices.ContainsFunc(without.Steps, func(step string) bool {
		_, err := grammar.Parse(step)
		return err != nil && !slices.Contains(t.Steps, step) && !grammar.IsGoal(step)
	}) {
		t = without
		t.URL = cmp.Or(t.URL, e.Apps[name])
	}
	return t.URL, layout{t.Steps, t.Depths}
}

// place returns a flow's steps for the site that it is to run on, after one that goes to its start.
func (e *expander) place(f Flow, own layout, site string) (layout, error) {
	if e.moves == nil {
		written, _ := e.takeStart(layout{e.known(e.Vars, e.steps...), e.depths})
		e.home, e.moves = originOf(cmp.Or(e.Start, written, e.Fallback)), map[string]string{}
		for _, original := range e.Originals {
			e.moves[originOf(original)] = e.home
		}
	}
	written, own := e.takeStart(own)
	start := cmp.Or(f.URL, written, e.Apps[f.App])
	told := originOf(FillFrom(english.Read(site).Literal(), e.Vars))
	if strings.HasPrefix(start, "/") {
		start = cmp.Or(told, e.home) + start
	} else if from := originOf(start); from != "" {
		to, err := e.siteFor(from, told)
		if err != nil {
			return own, err
		}
		for _, original := range f.CopyOf {
			e.moves[originOf(original)] = to
		}
		if start, _ = weburl.Parse(start); to != from {
			start = to + start[len(originOnly.FindString(start)):]
		}
		for i, step := range own.steps {
			own.steps[i] = Move(step, from, to)
		}
	}
	if first := slices.IndexFunc(own.steps, doesSomething); start == "" || first >= 0 && opensWithVisit(own.steps[first]) {
		return own, nil
	}
	if start = strings.ReplaceAll(start, " ", "%20"); len(english.Read(start)) > 1 {
		start = quote(start)
	}
	if own.steps = slices.Insert(own.steps, 0, "Go to "+start); own.depths != nil {
		own.depths = slices.Insert(slices.Clone(own.depths), 0, 0)
	}
	return own, nil
}

func opensWithVisit(step string) bool {
	readings, err := grammar.Parse(step)
	if err != nil {
		return false
	}
	first := grammar.Plainest(readings)
	return first.Intent == grammar.Visit && !first.IfElsewhere && grammar.IsAddress(first.Value)
}

// siteFor returns where a flow of some site runs. Told is where its call says to, if it does.
func (e *expander) siteFor(own, told string) (string, error) {
	taken := slices.Contains(slices.Collect(maps.Values(e.moves)), e.home)
	switch to, decided := e.moves[own]; {
	case told != "":
		e.moves[own] = told
		return told, nil
	case decided && (to != e.home || own == to || slices.Contains(e.moved, own)):
		return to, nil
	case decided:
	case e.home == "", e.OwnSites && e.Originals == nil, own != e.home && e.hasGoneTo(own):
		return own, nil
	case own == e.home && e.guessed == "":
		e.moves[own] = own
		return own, nil
	case own == e.home:
		return "", unclearSite(e.home, e.guessed)
	case taken:
		return "", unclearSite(e.home, own)
	default:
		e.guessed = own
	}
	e.moves[own], e.moved = e.home, append(e.moved, own)
	return e.home, nil
}

func unclearSite(home, other string) error {
	return fmt.Errorf("the run starts on %s and calls flows of several sites, so it is not clear where one for %s belongs; "+
		"say so in its call, as in `On %[2]s, run FILE`, or give the address of a copy there", home, other)
}

// hasGoneTo reports whether a step so far opens an address on a site.
func (e *expander) hasGoneTo(site string) bool {
	return slices.ContainsFunc(clauses(e.known(e.Vars, e.steps...)), func(step string) bool {
		return hasCommand(step, func(c grammar.Command) bool { return c.Intent == grammar.Visit && originOf(c.Value) == site })
	})
}
