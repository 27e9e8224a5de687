package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

// telling is the length from which a secret is masked even in runs that do not name it. A short one, such as a user's name, would put holes in them.
const telling = 8

// keptSecrets are those that a job must keep out of sight: the ones that it names, and the user's others.
type keptSecrets struct{ named, others []secret.Secret }

func (k keptSecrets) values() (all []string) {
	for _, s := range slices.Concat(k.named, k.others) {
		all = append(append(all, s.StandIn()), s.Parts()...)
	}
	return all
}

// withSecrets adds to a task's variables what stands for each secret among its names, and in its address.
func (c *Client) withSecrets(request Request, names ...string) (vars map[string]string, kept keptSecrets, err error) {
	known, err := c.knownSecrets(context.Background())
	if err != nil {
		return nil, kept, err
	}
	vars = map[string]string{}
	maps.Copy(vars, request.Vars)
	for _, variable := range task.WithThoseAt(names, request.URL) {
		name, is := strings.CutPrefix(variable, task.SecretPrefix)
		if !is {
			continue
		}
		s, err := request.secretNamed(known, name)
		if value, given := vars[variable]; given {
			sites := s.Sites
			s, err = secret.New(name, value, false)
			s.Sites, kept.others = sites, append(kept.others, secret.Secret{Value: value})
		}
		if err != nil {
			return nil, kept, FieldError{"vars." + variable, err}
		}
		vars[variable], kept.named = s.StandIn(), append(kept.named, s)
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if s := known[name]; len(s.Value) >= telling {
			kept.others = append(kept.others, s.Secret)
		}
	}
	return vars, kept, nil
}

// Redact takes the user's secrets out of a text that belongs to no run, such as another program's output.
func (c *Client) Redact(text string) string {
	_, kept, _ := c.withSecrets(Request{}) // secrets that cannot be read are in no text either
	return journal.NewAddressRedactor(kept.values()...).Redact(text)
}

// registerSecrets keeps a job's secrets out of all that the session writes or sends from now on.
func (s *Session) registerSecrets(j *job) (err error) {
	j.ring = secret.NewKeyring(s.redactor, s.client.codeMoment)
	j.ring.ByAgent = j.request.ByAgent
	for _, kept := range j.kept.named {
		err = cmp.Or(err, j.ring.Add(kept))
	}
	for _, password := range j.secrets {
		s.redactor.Hide(password)
	}
	for _, kept := range j.kept.others {
		for _, part := range kept.Parts() {
			if s.redactor.Withhold(part); strings.Contains(strings.Join(j.task.Steps, "\n"), part) {
				s.redactor.Hide(part) // the task spells it out
			}
		}
	}
	s.redactor.Learn(j.start.url)
	for _, spelled := range s.redactor.Learn(strings.Join(j.task.Steps, "\n")) {
		s.redactor.Hide(spelled) // so that a model can name the address
	}
	return err
}

// redacted is an error in words that hold no secret.
type redacted struct {
	error
	text string
}

func (r redacted) Error() string { return r.text }
func (r redacted) Unwrap() error { return r.error }

// installGuard gives a job its guard, once it is known where it starts.
func (s *Session) installGuard(j *job) error {
	request := j.request
	allow, err := guard.ParseHosts(request.Allow...)
	if err != nil {
		return usage(FieldError{"allow", fmt.Errorf("--allow: %w", err)})
	}
	start := j.start.url
	if start == "" && s.current() != nil {
		start = s.window.Address()
	}
	words := strings.Join(j.task.Steps, "\n")
	rules := guard.Rules{Task: words, Allow: allow, Yes: request.Yes, Reviewed: j.isReviewed()}
	if rules.Sites = j.sitesIn(j.query + "\n" + words); j.start.url == "" {
		rules.Sites = append(rules.Sites, s.sites...) // an earlier task may have been led anywhere
	} else if rules.Guessed = j.startGuessed && len(j.kept.named)+len(j.secrets) > 0; !rules.Guessed {
		rules.Sites = append(rules.Sites, start)
	}
	if request.AllowOwn {
		if rules.Allow = allow.With(j.sitesIn(j.query + "\n" + words)...); !j.startGuessed {
			rules.Allow = rules.Allow.With(start)
		}
	}
	if request.RespectRobots {
		rules.Robots = &s.client.robots
	}
	j.guard, s.sites = guard.New(rules), rules.Sites
	if err := j.guard.AllowRequest(start); err != nil && strings.HasPrefix(start, "http") {
		return usage(fmt.Errorf("the task cannot start: %w", err))
	}
	for _, binding := range j.ring.In(j.start.url, rules.Sites) {
		if err := binding.Check(start); err != nil {
			return usage(err)
		}
	}
	// A window gets its allowlist as it opens, so another list needs another window.
	if only := rules.Allow.Patterns(); !slices.Equal(only, s.allowedHosts) {
		s.allowedHosts, j.start.url = only, start
		_ = s.Close()
	}
	if s.allowedHosts != nil && s.client.settings.CDPURL != "" {
		j.prelude = append(j.prelude, journal.Event{Kind: journal.Noted, Text: "in an attached browser, --allow cannot stop WebSockets and workers"})
	}
	return nil
}

// sitesIn returns the addresses in the user's words, and those of the apps that they name.
func (j *job) sitesIn(words string) []string {
	sites := task.Addresses(words)
	for _, app := range j.apps {
		if task.NamesPlace(words, app.Name) {
			sites = append(sites, app.URL)
		}
	}
	return sites
}

// asker lets the user's answers count as part of the task.
func (j *job) asker() func(context.Context, journal.Question) (string, error) {
	ask := j.request.Ask
	if ask == nil {
		return nil
	}
	return func(ctx context.Context, q journal.Question) (string, error) {
		answer, err := ask(ctx, q)
		if err == nil && !q.Secret && j.guard != nil {
			j.guard.AddToTask(answer, j.sitesIn(answer)...)
		}
		return answer, err
	}
}
