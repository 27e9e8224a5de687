package engine

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/platform/weburl"
	"github.com/errand/errand/internal/store/apps"
)

// startTarget is where a task is done.
type startTarget struct {
	url string // empty to stay where the window is
	app string // as the dataset calls it
	// site owns the sign-in. It follows from the address alone, so that every way of naming the target shares it.
	site string
	host string
	// profile is whose sign-in it is.
	profile string
}

// home is the site of a task's plans. That of about:blank, which has no host, is stored as "file"; "" would mean every site.
func (t startTarget) home() string { return cmp.Or(t.host, "file") }

func startAt(known apps.List, address string) startTarget {
	host := apps.Host(address)
	app, _ := known.At(address)
	site := cmp.Or(app.Name, host)
	return startTarget{url: address, app: site, site: site, host: host}
}

// locate reads an app's name or an address.
func (c *Client) locate(target string) (startTarget, error) {
	known, err := apps.Load(c.store.Apps())
	if err != nil {
		return startTarget{}, err
	}
	if app, ok := known.Named(target); ok {
		return startAt(known, app.URL), nil
	}
	if target != "localhost" && !strings.ContainsAny(target, ".:/") {
		return startTarget{}, unknownApp(target)
	}
	address, err := weburl.Parse(target)
	return startAt(known, address), err
}

func unknownApp(name string) error {
	return fmt.Errorf(`no app is named %q; give an address instead, or add it with "errand apps add NAME URL"`, name)
}

// checkOpening refuses a job that would start elsewhere than on the site that its task opens with.
// A flow that was moved is reworded instead, so that its journal names the site that it ran on.
func (j *job) checkOpening(site string) error {
	start := j.start.url
	app, isApp := j.apps.Named(site)
	switch {
	case site == "" || start == "", strings.EqualFold(site, strings.TrimSpace(j.request.App)):
		return nil
	case isApp && apps.Covers(app, start), !isApp && apps.Within(start, site):
		return nil
	case j.request.moved:
		j.query = strings.Replace(j.query, site, apps.Origin(start), 1)
		return nil
	case isApp:
		return fmt.Errorf(`the task is to be done on %s (%s), but its start address is on %s; take out the one that is wrong, or run "errand apps add %[1]s ADDRESS" if that is where the app is`,
			app.Name, apps.Host(app.URL), j.start.host)
	}
	return fmt.Errorf("the task is to be done on %s, but its start address is %s; take out the one that is wrong", apps.Plain(site), apps.Plain(start))
}
