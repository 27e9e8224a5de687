package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/weburl"
)

// The steps that send a request of their own, or answer the page's.

// sentRequests is what the run's own requests have left behind.
type sentRequests struct {
	// reply is the answer to the latest.
	reply *journal.Reply
	// outdated is the document that the tab showed when a request last changed something.
	outdated string
}

func (s *runState) Reply() *journal.Reply { return s.sent.reply }
func (s *runState) Hide(secret string)    { s.journal.Hide(secret) }

// useNetwork carries out a verb that is step.Networking. No other planner may stand in for one that fails.
func (s *runState) useNetwork(ctx context.Context, action journal.Action) error {
	if action.HTTP == nil || action.By != "" {
		return planner.FatalError{Err: errors.New("only a step of the task can send or answer a request; write it there, and not in a plan")}
	}
	err := checkHeaders(action.HTTP.Headers)
	// A save that the page has put off belongs before this step.
	if err == nil && action.Verb != step.Mock {
		err = s.flushPendingSaves(ctx)
	}
	switch {
	case err != nil:
	case action.Verb == step.SendRequest:
		err = s.send(ctx, action)
	default:
		err = s.mock(ctx, action)
	}
	if err != nil {
		return planner.FatalError{Err: err}
	}
	return nil
}

func checkHeaders(headers []step.Header) error {
	for _, h := range headers {
		switch {
		case !httpguts.ValidHeaderFieldName(h.Name):
			return fmt.Errorf("%q cannot name a header; use letters, digits and hyphens", h.Name)
		case !httpguts.ValidHeaderFieldValue(h.Value):
			return fmt.Errorf("the value of the header %s has a line break or another control character, which no header can hold; take it out", h.Name)
		case slices.Contains([]string{"host", "content-length", "transfer-encoding", "connection"}, strings.ToLower(h.Name)):
			return fmt.Errorf("errand sets the header %s itself; take it out", h.Name)
		}
	}
	return nil
}

func (s *runState) mock(ctx context.Context, action journal.Action) error {
	change := s.window.Mock
	if action.Verb == step.Unmock {
		change = s.window.Unmock
	}
	if err := change(ctx, *action.HTTP); err != nil {
		return err
	}
	// A run that went on from here would have no mock, and send the server what was never meant for it.
	s.resumePoint.inBrowser = true
	return s.recordAssertion(ctx, action, nil)
}

func (s *runState) send(ctx context.Context, action journal.Action) (err error) {
	request := *action.HTTP
	if request.URL, err = s.resolve(request.URL); err != nil {
		return err
	}
	action.HTTP, action.Value = new(request), request.String()
	if err := cmp.Or(s.options.Access.Open(request.URL), s.options.Guard.Open(ctx, request.URL)); err != nil {
		return err
	}
	hasSecrets, err := s.admitSecrets(ctx, &request)
	if err != nil {
		return err
	}
	// The intent is on record before the request is sent, so that a run which is killed can tell what it may have done.
	if s.Record(journal.Event{Kind: journal.ActionStarted, Action: &action, Safe: !request.Writes()}); s.journalErr != nil {
		return s.journalErr
	}
	if s.options.Rehearse && request.Writes() {
		s.Record(journal.Event{Kind: journal.ActionFinished, Action: new(pointAt(action)), Verdict: new(verify.Seen("it is ready, and was not sent"))})
		return s.rehearsed(action)
	}
	reply, err := s.window.SendRequest(ctx, request, s.options.Access.Stay)
	if err != nil {
		s.Record(journal.Event{Kind: journal.ActionFinished, Action: &action, Verdict: &journal.Verdict{Error: err.Error()}})
		return err
	}
	s.recordExchange(*action.HTTP, reply)
	reply.Document = s.page.Document
	decision := verify.JudgeReply(request, reply)
	s.Record(journal.Event{Kind: journal.ActionFinished, Action: &action, Verdict: &decision.Verdict, Wrote: reply.Write && !reply.Unsent, Writes: decision.Writes})
	s.results = append(s.results, planner.ActionResult{
		Action: action, Observation: journal.Observation{Before: s.page, After: s.page, Requested: true, Wrote: reply.Write},
		Passed: decision.Success, Confirmed: decision.Success, Step: s.step, Number: s.actions,
	})
	if s.sent.reply, s.uncertain = reply, decision.Uncertain; !decision.Success {
		return errors.New(decision.Error)
	}
	if reply.Write {
		s.sent.outdated = s.page.Document
	}
	if hasSecrets && reply.Header.Get("Set-Cookie") != "" {
		s.window.NoteSignIn()
	}
	s.observe(ctx)
	return s.journalErr
}

var userInfo = regexp.MustCompile(`^(\w+://)[^/?#]*@`)

// recordExchange keeps a step's request among those of the page, if it failed or could change something.
func (s *runState) recordExchange(request step.HTTP, reply *journal.Reply) {
	// The address is neither cut nor encoded anew, or the journal would not know a secret in it.
	x := journal.Exchange{Method: request.Method, URL: userInfo.ReplaceAllString(request.URL, "$1"), Type: journal.OfStep, Status: reply.Status, Failure: reply.Failure}
	if reply.Write || x.Failed() {
		s.Record(journal.Event{Kind: journal.Requested, Request: &x})
	}
}

// resolve puts a path on the site that the task opened. The page may have gone on to another, such as one that signs users in.
func (s *runState) resolve(address string) (string, error) {
	if !strings.HasPrefix(address, "/") {
		return weburl.Parse(address)
	}
	here, hereErr := url.Parse(s.page.URL)
	base, err := url.Parse(s.siteAddress())
	if err != nil || base.Host == "" {
		return "", fmt.Errorf("no site is open that %s could be on; give the whole address", address)
	}
	// A site may send its visitors on to https, or to its name with www.
	if bare := func(u *url.URL) string { return strings.TrimPrefix(u.Host, "www.") }; hereErr == nil && bare(here) == bare(base) {
		base.Scheme, base.Host = here.Scheme, here.Host
	}
	return weburl.Parse((&url.URL{Scheme: base.Scheme, User: base.User, Host: base.Host}).String() + address)
}

// admitSecrets lets a request carry its secrets if they belong where it goes, and makes a TOTP code for this moment.
func (s *runState) admitSecrets(ctx context.Context, request *step.HTTP) (found bool, err error) {
	address := request.URL
	for _, text := range request.Texts() {
		for _, binding := range s.options.Secrets.In(*text, s.options.Guard.Sites()) {
			if found = true; binding.Name == "" && !s.options.Guard.Guessed() {
				binding.Addresses = append(slices.Clip(binding.Addresses), s.watch.landing)
			}
			if err := binding.Check(address); err != nil {
				return true, err
			}
		}
		if *text, err = s.Current(ctx, *text); err != nil {
			return found, err
		}
	}
	return found, nil
}

// explainNetwork adds to a failure on the page what the run's requests and mocks may have to do with it.
func (s *runState) explainNetwork(err error) error {
	if s.sent.outdated != "" && s.sent.outdated == s.page.Document {
		err = fmt.Errorf("%w\nThe page was loaded before the task sent its request; to see what that changed, add \"Reload the page\" after it", err)
	}
	unused := s.window.UnusedMocks()
	if len(unused) == 0 {
		return err
	}
	advice := `correct its address, or add "Reload the page" after it if the page asks as it loads`
	if writes := journal.WritesOf(s.events); len(writes) > 0 {
		advice = "the page's latest write was " + writes[len(writes)-1].String() + "; " + advice
	}
	return fmt.Errorf("%w\nNo request has matched the step that answers %s; %s", err, unused[0], advice)
}
