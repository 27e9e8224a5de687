package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// pageFile is one file in testdata/pages: a site, and the cases to try on it. docs/development.md
// describes the format.
type pageFile struct {
	cases  []pageCase
	routes map[string]route  // by address, with or without its query
	files  map[string][]byte // served, by path
	local  map[string][]byte // put in the user's working folder, by name
}

// pageCase is a task and what must be true after it.
type pageCase struct {
	name, start, task   string
	browserFlag         string
	saved, refused      []string // JSON: everything that the server took, and did not take, in order
	lastSaved           string   // JSON: for pages that save as one types
	fails               string   // a pattern for the cause; empty if the task should succeed
	uncertain           bool
	answer, noted       string
	download            string // the served files, with spaces between, that the run must have kept
	flags, env          []string
	needsInput          bool
	person              []string // what someone does while errand records, which must give the task
	data, stoppedBefore string
	// model is nil for a case that has none, and then calls is not checked.
	model *script
	calls int

	// then is a later run, by the same user on the same server. Swaps serve one file as another from this run on.
	then              *pageCase
	swaps             []string
	sources, statuses string // those of the steps, with spaces between
	repair            string // a pattern for what the run reports as repaired; empty if nothing should be
}

// route is how the server treats one address.
type route struct {
	kind   string // save, refuse, read, socket-save, socket-refuse, socket-ignore, events or hang
	status int
	delay  time.Duration
	reply  string // the file to answer with; by default the one at the address
	header [2]string
}

func readPageFile(path string) (pageFile, error) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return pageFile{}, err
	}
	p := pageFile{
		routes: map[string]route{"/save": {kind: "save", status: http.StatusOK}},
		files:  map[string][]byte{},
		local:  map[string][]byte{},
	}
	for _, file := range archive.Files {
		switch kind, name, _ := strings.Cut(file.Name, " "); kind {
		case "case":
			err = p.addCase(name, string(file.Data))
		case "routes":
			err = p.addRoutes(string(file.Data))
		case "local":
			p.local[name] = file.Data
		default:
			p.files["/"+file.Name] = file.Data
		}
		if err != nil {
			return pageFile{}, fmt.Errorf("%s, section %q: %w", path, file.Name, err)
		}
	}
	if len(p.cases) == 0 {
		return pageFile{}, fmt.Errorf("%s has no case; add a section named `case`", path)
	}
	return p, nil
}

func (p *pageFile) addCase(name, text string) error {
	runs := []*pageCase{}
	for part := range strings.SplitSeq(text, "\nthen\n") {
		c := &pageCase{name: name, start: "/"}
		if err := c.read(part); err != nil {
			return err
		}
		if len(runs) > 0 {
			earlier := runs[len(runs)-1]
			if earlier.then, c.task = c, cmp.Or(c.task, earlier.task); !strings.Contains(part, "start: ") {
				c.start = earlier.start
			}
		}
		runs = append(runs, c)
	}
	p.cases = append(p.cases, *runs[0])
	return nil
}

func (c *pageCase) read(text string) error {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch key {
		case "start":
			c.start = value
		case "task":
			c.task = strings.TrimPrefix(c.task+"\n"+value, "\n")
		case "person":
			c.person = append(c.person, value)
		case "browser-flag":
			c.browserFlag = value
		case "saved":
			c.saved = append(c.saved, value)
		case "last-saved":
			c.lastSaved = value
		case "refused":
			c.refused = append(c.refused, value)
		case "fails":
			c.fails = value
		case "uncertain":
			c.uncertain = value == "true"
		case "answer":
			c.answer = value
		case "noted":
			c.noted = value
		case "download":
			c.download = value
		case "flags":
			c.flags = strings.Fields(value)
		case "env":
			c.env = append(c.env, value)
		case "needs-input":
			c.fails, c.needsInput = value, true
		case "data":
			c.data = value
		case "swap":
			c.swaps = append(c.swaps, value)
		case "sources":
			c.sources = value
		case "statuses":
			c.statuses = value
		case "repair":
			c.repair = value
		case "stopped-before":
			c.stoppedBefore = value
		default:
			if err := c.addToScript(key, value); err != nil {
				return err
			}
		}
	}
	if c.saved == nil && c.lastSaved+c.fails+c.answer+c.noted+c.download+c.data+c.stoppedBefore+c.statuses == "" {
		return fmt.Errorf("nothing would show that %q was done; add saved, last-saved, answer, download or fails", c.task)
	}
	return nil
}

func (c *pageCase) addToScript(key, value string) (err error) {
	if c.model == nil {
		c.model, c.calls = &script{}, -1
	}
	switch s := c.model; key {
	case "turn":
		s.turns = append(s.turns, value)
	case "judge":
		s.judge = value
	case "locate":
		s.locate = value
	case "write":
		s.write = value
	case "sees":
		s.sees = append(s.sees, value)
	case "never-sees":
		s.neverSees = append(s.neverSees, value)
	case "judge-never-sees":
		s.judgeNeverSees = append(s.judgeNeverSees, value)
	case "calls":
		c.calls, err = strconv.Atoi(value)
	default:
		err = fmt.Errorf("%q is no field of a case", key)
	}
	return err
}

func (p *pageFile) addRoutes(text string) error {
	for line := range strings.Lines(text) {
		line, header, _ := strings.Cut(strings.TrimSpace(line), " header=")
		words := strings.Fields(line)
		if len(words) < 2 || routeKinds[words[1]] == nil {
			return fmt.Errorf("%q is not an address followed by a kind of route", line)
		}
		r := route{kind: words[1], status: http.StatusOK}
		r.header[0], r.header[1], _ = strings.Cut(header, ": ")
		for _, option := range words[2:] {
			var err error
			switch key, value, _ := strings.Cut(option, "="); key {
			case "status":
				r.status, err = strconv.Atoi(value)
			case "delay":
				r.delay, err = time.ParseDuration(value)
			case "reply":
				r.reply = "/" + value
			default:
				err = fmt.Errorf("%q is no option of a route", key)
			}
			if err != nil {
				return err
			}
		}
		p.routes[words[0]] = r
	}
	return nil
}
