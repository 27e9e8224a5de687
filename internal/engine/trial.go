package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/report"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/platform/config"
)

// Trial is a goal for a model, on a site that can tell whether it was reached.
type Trial struct {
	Goal, App, URL string
	// Check says what is wrong with the site's data afterwards.
	Check   func() error
	OnEvent func(journal.Event)
}

// trialTurns bounds what a trial costs. A good model needs two or three.
const trialTurns = 8

// TryModel has the model of the settings do a trial, and says what was asked, what it cost and how it went.
// The run is isolated, so that no remembered plan answers for the model, and it reaches no other host.
func TryModel(ctx context.Context, s config.Settings, trial Trial) []Diagnosis {
	failed := func(err error) []Diagnosis { return []Diagnosis{{Subject: "model", Problem: err}} }
	if !s.Model.Enabled() {
		return failed(usage(errors.New("there is none to try; " + needsModel)))
	}
	site, err := url.Parse(trial.URL)
	if err != nil {
		return failed(err)
	}
	s.CDPURL = "" // an attached browser has the user's sign-ins
	c, err := New(ctx, s)
	if err != nil {
		return failed(err)
	}
	defer func() { _ = c.Close() }()
	watched := &watchedModel{Model: c.model}
	c.model = watched
	result, err := c.Run(ctx, Request{
		Task: trial.Goal, App: trial.App, URL: trial.URL, OnEvent: trial.OnEvent,
		Isolation: &Isolation{}, Allow: []string{site.Hostname()}, MaxSteps: trialTurns,
	})
	if err != nil {
		return failed(err)
	}
	diagnoses := []Diagnosis{{Subject: "model", Found: whereAsked(watched.name, c.settings.Model)}, {Subject: "goal", Found: trial.Goal}}
	for _, note := range watched.notes {
		diagnoses = append(diagnoses, Diagnosis{Subject: "note", Found: note})
	}
	return append(diagnoses,
		Diagnosis{Subject: "cost", Found: costOf(result)},
		Diagnosis{Subject: "run", Found: "errand runs show " + result.ID},
		Diagnosis{Subject: "outcome", Found: "the goal was reached, and the site's own data shows it", Problem: watched.verdict(result, trial.Check(), s.MaxTokens)})
}

// watchedModel keeps what a run's result has only as text, or not at all. It serves one run.
type watchedModel struct {
	llm.Model
	// name is who was asked, and err how the latest question ended.
	name  string
	err   error
	notes []string
}

func (m *watchedModel) Ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	var waits []string // these have been shown as they began, and say nothing lasting of the server
	if notify := request.Notify; notify != nil {
		request.Notify = func(wait string) { waits = append(waits, wait); notify(wait) }
	}
	reply, err := m.Model.Ask(ctx, request)
	m.name, m.err = reply.Model, err
	for _, note := range reply.Notes {
		if !slices.Contains(m.notes, note) && !slices.Contains(waits, note) {
			m.notes = append(m.notes, note)
		}
	}
	return reply, err
}

// adviceForRuns is what an error goes on to say to someone who ran a task of their own.
var adviceForRuns = regexp.MustCompile(`(?s)(; raise --max-steps| Run it in a terminal|\nThe run has sent).*`)

// verdict tells a model that could not be asked from one that does poor work. Wrong is what the site's data says.
func (m *watchedModel) verdict(result journal.Result, wrong error, budget int) error {
	const another = "choose a more capable model with --model PROVIDER:NAME"
	succeeded, why := result.Status == journal.Succeeded, string(result.Status)
	if result.Error != nil {
		why = adviceForRuns.ReplaceAllString(*result.Error, "")
	}
	switch {
	case succeeded && wrong == nil:
		return nil
	case succeeded:
		return fmt.Errorf("the model said that it was done, and agreed as the judge, but %w\nDo not trust it with real data; %s", wrong, another)
	case errors.Is(m.err, llm.ErrSettings):
		return usage(m.err)
	case result.Status == journal.Cancelled, m.name == "":
		return errors.New(why)
	case m.err != nil:
		return m.err
	case budget > 0 && result.Tokens.Input+result.Tokens.Output >= budget:
		return errors.New(why)
	case wrong == nil:
		return fmt.Errorf("the model made the right change, but the run did not succeed: %s\nTry once more, and if that ends the same way, %s", why, another)
	}
	return fmt.Errorf("the model answers, but did not reach the goal: %s\nThe settings work, so %s", why, another)
}

// whereAsked leaves out the address's path and query, as gateways take keys there.
func whereAsked(name string, m config.Model) string {
	where := cmp.Or(name, m.String())
	if address, err := url.Parse(config.AddressOf(m)); err == nil {
		where += " at " + address.Scheme + "://" + address.Host
	}
	if m.Provider == config.Azure {
		where += ", API version " + m.AzureAPIVersion
	}
	if m.APIKey == "" {
		return where + ", with no key"
	}
	return where + ", with the key in " + config.SettingsOf(m.Provider).Key
}

func costOf(result journal.Result) string {
	if result.ModelCalls == 0 {
		return "nothing, as no call was answered"
	}
	return fmt.Sprintf("%s · %d tokens in (%d from the cache), %d out · %s of waiting", journal.Count(result.ModelCalls, "call"),
		result.Tokens.Input, result.Tokens.Cached, result.Tokens.Output, report.Duration(time.Duration(result.TimeMS.Model)*time.Millisecond))
}
