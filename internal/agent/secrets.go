package agent

import (
	"context"
	"slices"
	"strings"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

func (s *runState) copiesSecret(chord string, focus *page.Element) bool {
	held, key, _ := strings.Cut(strings.ToLower(chord), "+")
	copies := key != "" && slices.Contains([]string{"c", "x", "insert", "delete"}, key[strings.LastIndex(key, "+")+1:]) && held != "alt"
	return copies && (focus != nil && focus.Is(page.Masked) || s.options.Secrets.In(s.page.Selection, nil) != nil)
}

// secretsOf returns the bindings of the secrets that an action would enter, whole or in part.
func (s *runState) secretsOf(action journal.Action) []guard.Binding {
	if !action.Verb.Types() && action.Verb != step.Accept && action.Verb != step.Navigate && action.Verb != step.Authenticate {
		return nil
	}
	text := action.Value
	if action.Verb == step.Authenticate {
		text += "\n" + action.Phrase
	}
	if action.FieldIntent != nil {
		text += "\n" + action.FieldIntent.Value
	}
	return s.options.Secrets.In(text, s.options.Guard.Sites())
}

// injectSecrets lets a move enter its secrets if they belong where they would go, and makes a TOTP code for this moment.
func (s *runState) injectSecrets(ctx context.Context, move PreparedAction, action journal.Action) (sent journal.Action, err error) {
	bindings := s.secretsOf(action)
	if bindings == nil {
		return action, nil
	}
	recipient, err := move.Recipient(ctx)
	if err != nil {
		return action, err
	}
	for _, binding := range bindings {
		// A password that the user spelled out also goes to the site that theirs signs in with, and wherever their own steps lead.
		follows := binding.Name == "" && !s.options.Guard.Guessed()
		if follows {
			binding.Addresses = append(slices.Clip(binding.Addresses), s.watch.landing)
		}
		if err := binding.Check(recipient); err != nil && (!follows || s.watch.steered) {
			if action.By == "" {
				err = planner.FatalError{Err: err}
			}
			return action, err
		}
	}
	action.Value, err = s.Current(ctx, action.Value)
	move.RestrictKeys(action.Value)
	return action, err
}

func (s *runState) Current(ctx context.Context, text string) (string, error) {
	return s.options.Secrets.Current(ctx, text)
}

// coverFields keeps out of the journal what fields have made of a secret.
func (s *runState) coverFields(after *page.Snapshot) {
	for i := 0; after != nil && i < len(after.Elements); i++ {
		if field := after.Elements[i]; field.Is(page.Masked) && field.Type != "password" {
			s.options.Secrets.Cover(field.Value)
		}
	}
}

// redacted returns an action as the journal may have it: one that types a piece of a secret shows none.
func (s *runState) redacted(action *journal.Action) *journal.Action {
	bindings := s.secretsOf(*action)
	if bindings == nil {
		return action
	}
	clean := *action
	if clean.Secret = bindings[0].Name; s.options.Secrets.In(action.Value, nil) == nil {
		clean.Value = journal.Mask
	}
	return &clean
}
