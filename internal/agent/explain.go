package agent

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// explain adds to a step's failure what the browser knows of its cause.
func (s *runState) explain(err error) error {
	if _, needsUser := errors.AsType[needsUserError](err); err == nil || needsUser {
		return err
	}
	missing, isMissing := errors.AsType[*locator.Missing](err)
	_, unmet := errors.AsType[planner.RetryableError](err)
	switch {
	case !isMissing && !unmet:
	case s.page.Auth != nil && s.page.Auth.Partial:
		err = fmt.Errorf("%w\nPart of the page has not loaded: %w", err, authAdvice(s.page.Auth))
	case s.page.Status >= http.StatusBadRequest && isMissing && s.isErrorPage():
		err = fmt.Errorf("%s, so there is no %s on it; %s", s.answered(), strings.TrimSpace(missing.What+" "+missing.Words), statusAdvice(s.page.Status))
	case s.page.Status >= http.StatusBadRequest:
		err = fmt.Errorf("%s, and %w", s.answered(), err)
	case s.page.FileFrom > 0:
		err = fmt.Errorf("%w\n%w", err, errFileTab)
	case isMissing && grammar.AsSelector(missing.Words) != "":
		err = fmt.Errorf("%w\nIf it is a selector, write: %s", err, grammar.AsSelector(missing.Words))
	}
	if isMissing || unmet {
		err = s.explainNetwork(err)
	}
	for _, permission := range s.page.Unanswered {
		if !strings.Contains(err.Error(), string(permission)+" permission") {
			err = fmt.Errorf("%w\nThe page has asked the browser for the %s permission; if it needs that, add \"Allow %[2]s when the browser asks\"", err, permission)
		}
	}
	return err
}

// isErrorPage tells a page that only reports its status from an app that is served with one, as some are with 404.
func (s *runState) isErrorPage() bool {
	const fewControls = 5
	used := s.last.Before != nil && s.last.Before.Document == s.page.Document
	return !used && (s.page.Status >= http.StatusInternalServerError || len(s.page.All(func(e *page.Element) bool { return e.Is(page.Control) })) <= fewControls)
}

func (s *runState) answered() string {
	which := "the page"
	if s.last.Verb == "" {
		which = "the start page"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s answered %d %s", which, s.page.URL, s.page.Status, http.StatusText(s.page.Status)))
}

func statusAdvice(status int) string {
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return "sign in as someone who may see it"
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return "run the task again when the site works"
	}
	return "check the address"
}

// checkDenial refuses a check that something is absent, on a page from which everything is.
func (s *runState) checkDenial(action journal.Action) error {
	switch claim := action.Claim; {
	case claim == nil || !claim.Not || claim.Test == step.InAddress || claim.Reply != "":
	case s.page.FileFrom > 0:
		return errFileTab
	case s.page.Status >= http.StatusInternalServerError && s.isErrorPage():
		return fmt.Errorf("%s, so what it lacks proves nothing; %s", s.answered(), statusAdvice(s.page.Status))
	}
	return nil
}
