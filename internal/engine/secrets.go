package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/platform/config"
)

// Secret describes what a task can name as {{secret.NAME}}. Nothing gives its value back.
type Secret struct {
	Name string `json:"name"`
	// Sites are the only hosts that it is typed on. Without any, those are the task's own, and "errand mcp" does not type it.
	Sites []string `json:"sites"`
	// TOTP says that the value is an authenticator's setup key, and that its code of the moment is typed.
	TOTP bool `json:"totp"`
	// Setting names the setting that gives it, if it is not stored.
	Setting string `json:"setting,omitempty"`
	// Problem says why it cannot be used.
	Problem string `json:"problem,omitempty"`
}

// SetSecret stores a secret, encrypted. With an empty value it only binds the stored one to other sites.
func (c *Client) SetSecret(ctx context.Context, about Secret, value string) error {
	hosts, err := guard.ParseHosts(about.Sites...)
	if err = errors.Join(err, secret.CheckName(about.Name)); err != nil {
		return usage(err)
	}
	if value == "" {
		stored, err := c.storedSecrets(ctx)
		if err != nil {
			return err
		}
		value = stored[secret.Canonical(about.Name)].Value
	}
	s, err := secret.New(about.Name, value, about.TOTP)
	if err != nil {
		return usage(err)
	}
	s.Sites = hosts.Strings()
	plain, _ := json.Marshal(s) // it is all text
	sealed, err := c.keys.Seal(secretPurpose(s.Name), plain)
	if err != nil {
		return err
	}
	return c.store.SetSecret(ctx, s.Name, sealed)
}

func secretPurpose(name string) string { return "secret " + name }

// RemoveSecret undoes [Client.SetSecret].
func (c *Client) RemoveSecret(ctx context.Context, name string) error {
	c.opened.Delete(secret.Canonical(name))
	removed, err := c.store.RemoveSecret(ctx, secret.Canonical(name))
	if err == nil && !removed {
		return usage(fmt.Errorf(`no stored secret is named %q; "errand secrets" lists them`, name))
	}
	return err
}

// Secrets lists the secrets by name. One from a setting wins over a stored one.
func (c *Client) Secrets(ctx context.Context) ([]Secret, error) {
	known, err := c.knownSecrets(ctx)
	list := []Secret{}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		s := known[name]
		list = append(list, Secret{Name: name, Sites: append([]string{}, s.Sites...), TOTP: s.IsKey(), Setting: s.setting})
		if s.problem != nil {
			list[len(list)-1].Problem = s.problem.Error()
		}
	}
	return list, err
}

// knownSecret has a problem instead of an error, which only a task that names it need hear of.
type knownSecret struct {
	secret.Secret
	setting string
	problem error
}

func (c *Client) storedSecrets(ctx context.Context) (map[string]knownSecret, error) {
	sealed, err := c.store.Secrets(ctx)
	known := map[string]knownSecret{}
	for name := range sealed {
		s, problem := c.openSecret(name, sealed[name])
		if problem != nil {
			problem = fmt.Errorf(`could not read {{secret.%s}}: %w; or store it anew with "errand secrets set %[1]s"`, name, problem)
		}
		known[name] = knownSecret{Secret: s, problem: problem}
	}
	return known, err
}

// openedSecret is a secret with the bytes that it was decrypted from.
type openedSecret struct {
	secret.Secret
	sealed []byte
}

// openSecret decrypts a secret only when it has changed. Every run needs them all, to keep them out of what it writes.
func (c *Client) openSecret(name string, sealed []byte) (s secret.Secret, err error) {
	if kept, found := c.opened.Load(name); found && bytes.Equal(kept.(openedSecret).sealed, sealed) {
		return kept.(openedSecret).Secret, nil
	}
	plain, err := c.keys.Open(secretPurpose(name), sealed)
	if err == nil {
		err = json.Unmarshal(plain, &s)
	}
	if err == nil {
		c.opened.Store(name, openedSecret{s, sealed})
	}
	return s, err
}

func (c *Client) knownSecrets(ctx context.Context) (map[string]knownSecret, error) {
	known, err := c.storedSecrets(ctx)
	for name, given := range config.Secrets(c.settings) {
		s, stored := known[name]
		if given.OnlySites && !stored {
			continue
		} else if !given.OnlySites {
			s.setting = config.SecretPrefix + strings.ToUpper(name)
			s.Secret, s.problem = secret.New(name, given.Value, false)
		}
		// Another value does not loosen the binding.
		if s.Sites = known[name].Sites; given.Sites != "" {
			hosts, err := guard.ParseHosts(given.Sites)
			if s.Sites = hosts.Strings(); err != nil {
				s.problem = fmt.Errorf("%s: %w", config.SitesPrefix+strings.ToUpper(name), err)
			}
		}
		s.problem = cmp.Or(given.Flaw, s.problem)
		known[name] = s
	}
	return known, err
}

// secretNamed returns the secret that the request names.
func (r Request) secretNamed(known map[string]knownSecret, name string) (secret.Secret, error) {
	s, found := known[secret.Canonical(name)]
	if !found {
		return secret.Secret{}, fmt.Errorf(`{{secret.%s}} has no value; run "errand secrets set %[1]s", or set %s`,
			name, config.SecretPrefix+strings.ToUpper(secret.Canonical(name)))
	}
	if r.ByAgent && s.problem == nil && len(s.Sites) == 0 {
		bind := fmt.Sprintf(`run "errand secrets bind %s HOST"`, s.Name)
		if s.setting != "" {
			bind = "set " + config.SitesPrefix + strings.ToUpper(s.Name) + "=HOST"
		}
		return secret.Secret{}, fmt.Errorf("{{secret.%s}} is bound to no site, and an agent may not choose one for it; ask the user to %s for the site that it belongs to", s.Name, bind)
	}
	return s.Secret, s.problem
}

// codeMoment waits for a code that no run has used, as a site takes each only once.
func (c *Client) codeMoment(ctx context.Context, key secret.Secret) (time.Time, error) {
	note := "code " + plan.Digest(key.Parts()[0])
	for {
		old, err := c.store.Note(ctx, note)
		if err != nil {
			return time.Time{}, err
		}
		last, _ := time.Parse(time.RFC3339Nano, old) // without one, it is long ago
		now := time.Now()
		next := key.Next(now, last)
		if next.Equal(now) {
			if claimed, err := c.store.ClaimCode(ctx, note, old, now.Format(time.RFC3339Nano)); claimed || err != nil {
				return now, err
			}
		}
		select {
		case <-time.After(time.Until(next)):
		case <-ctx.Done():
			return now, context.Cause(ctx)
		}
	}
}
