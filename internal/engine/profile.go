package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/store"
)

const defaultProfile = "default"

// Profile is a set of sign-ins, one a site. A [Request] names the one that its run uses.
// Its methods take a target, which is an address or the name of an app.
type Profile struct {
	client *Client
	name   string
}

// Profile returns the one of this name, or with "" the default. A profile exists once it has a sign-in.
func (c *Client) Profile(name string) Profile { return Profile{c, name} }

// A profile's name is also that of a folder.
var profileName = regexp.MustCompile(`^[\pL\pN]([\pL\pN\pM._@-]{0,48}[\pL\pN\pM])?$`)

// profileOf checks a profile's name, and returns it as it is stored.
func (c *Client) profileOf(name string) (string, error) {
	switch stored := cmp.Or(strings.ToLower(name), defaultProfile); {
	case !profileName.MatchString(stored):
		return "", fmt.Errorf(`%q cannot name a profile; use up to 50 letters and digits, with ".", "_", "@" or "-" between them`, name)
	case stored != defaultProfile && c.settings.CDPURL != "":
		return "", fmt.Errorf("the profile %s cannot be used while ERRAND_CDP_URL is set, as an attached browser has sign-ins of its own; unset one of them", name)
	default:
		return stored, nil
	}
}

// joinProfile gives a job its profile. A task that goes on from the window's page goes on as whoever is signed in there.
func (c *Client) joinProfile(j *job) error {
	profile, err := c.profileOf(j.request.Profile)
	if err != nil {
		return err
	}
	if j.start.profile = cmp.Or(j.start.profile, profile); j.request.Profile != "" && j.start.profile != profile {
		return fmt.Errorf("the open page is the profile %s's; to go on as %s, give an address or an app", j.start.profile, profile)
	}
	return nil
}

func (t startTarget) as(profile string) startTarget {
	t.profile = profile
	return t
}

// flag returns the --profile flag that selects the target's profile, or "" for the default.
func (t startTarget) flag() string {
	if t.profile == "" || t.profile == defaultProfile {
		return ""
	}
	return " --profile " + t.profile
}

func (p Profile) locate(target string) (startTarget, error) {
	at, err := p.client.locate(target)
	if err == nil {
		at.profile, err = p.client.profileOf(p.name)
	}
	return at, usage(err)
}

// Snapshot opens the target, and returns what errand sees there.
func (p Profile) Snapshot(ctx context.Context, target string) (*page.Snapshot, error) {
	start, err := p.locate(target)
	if err != nil {
		return nil, err
	}
	_, kept, err := p.client.withSecrets(Request{})
	if err != nil {
		return nil, err
	}
	s := p.client.NewSession()
	defer func() { _ = s.Close() }()
	if err := s.openFor(ctx, start, emulation.Environment{}); err != nil {
		return nil, err
	}
	if err := s.window.Visit(ctx, start.url); err != nil {
		return nil, err
	}
	snapshot, err := s.window.FullSnapshot(ctx)
	if err != nil {
		return nil, err
	}
	// A site may replace its token at any visit, and then refuse the old one.
	_, err = s.saveSignIn(ctx)
	redactor := journal.NewAddressRedactor(append(kept.values(), task.PasswordsAt(start.url)...)...)
	redactor.Learn(start.url + " " + snapshot.URL)
	return redactor.Snapshot(snapshot), err
}

// SignIn says that a profile has cookies or storage saved for a site.
type SignIn struct {
	Profile string    `json:"profile"`
	Site    string    `json:"site"`
	Saved   time.Time `json:"saved"`
	// Lacks says what could not be kept. It is set only when the sign-in has just been made.
	Lacks []string `json:"-"`
}

// SignIns lists those of all profiles.
func (c *Client) SignIns(ctx context.Context) ([]SignIn, error) {
	rows, err := c.store.SignIns(ctx)
	all := []SignIn{}
	for _, row := range rows {
		all = append(all, SignIn{Profile: row.Profile, Site: row.Site, Saved: row.Saved})
	}
	return all, err
}

// Forget removes the sign-in for a target, or for a site as [Client.SignIns] names it. The site itself is not told.
func (p Profile) Forget(ctx context.Context, target string) error {
	ids := []string{store.SignInID(target), target}
	if at, err := p.client.locate(target); err == nil {
		ids = append(ids, store.SignInID(at.site), store.SignInID(at.host))
	}
	found, err := p.forget(ctx, func(row store.SignIn) bool { return slices.Contains(ids, row.ID) })
	if err == nil && !found {
		return p.lacks("for " + target)
	}
	return err
}

// Remove forgets all the profile's sign-ins, and the folder of its plain browser.
func (p Profile) Remove(ctx context.Context) error {
	name, err := p.client.profileOf(p.name)
	if err != nil {
		return usage(err)
	}
	found, err := p.forget(ctx, func(store.SignIn) bool { return true })
	hadFolder, folderErr := p.client.store.RemovePlainFolder(name)
	if err = errors.Join(err, folderErr); err == nil && !found && !hadFolder {
		return p.lacks("at all")
	}
	return err
}

func (p Profile) forget(ctx context.Context, unwanted func(store.SignIn) bool) (found bool, err error) {
	name, err := p.client.profileOf(p.name)
	if err != nil {
		return false, usage(err)
	}
	rows, err := p.client.store.SignIns(ctx)
	for _, row := range rows {
		if row.Profile == name && unwanted(row) {
			found, err = true, errors.Join(err, p.client.store.RemoveSignIn(ctx, row))
		}
	}
	return found, err
}

func (p Profile) lacks(what string) error {
	return usage(fmt.Errorf(`the profile %s has no sign-in %s; "errand logins" lists those there are`, cmp.Or(p.name, defaultProfile), what))
}
