package journal

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
)

// Mask stands where a secret was. It has no letters, so it cannot spell one.
const Mask = page.Mask

// Redactor takes secrets out of text. It is safe for concurrent use.
type Redactor struct {
	mu      sync.Mutex
	secrets secrets
	// slots counts the secrets that have a number.
	slots int
	// addresses says that it also masks the credentials in addresses, which it need not know beforehand.
	addresses bool
}

// filter is what a redactor hides at one moment.
type filter struct {
	secrets
	addresses bool
}

// NewRedactor returns a redactor that hides these secrets.
func NewRedactor(secrets ...string) *Redactor {
	r := &Redactor{}
	for _, secret := range secrets {
		r.Hide(secret)
	}
	return r
}

// Secrets lists what is hidden, for the places that must drop data rather than mask it.
func (r *Redactor) Secrets() []string {
	var plain []string
	for _, s := range r.current().secrets {
		plain = append(plain, s.plain)
	}
	return plain
}

// Redact returns the text with a Mask for every secret in it, plain or encoded.
func (r *Redactor) Redact(text string) string { return r.current().redact(text) }

func (r *Redactor) current() filter {
	r.mu.Lock()
	defer r.mu.Unlock()
	return filter{r.secrets, r.addresses}
}

// event redacts all that a user or a page can have written. Our own vocabulary
// (kinds, verbs, roles, names of checks) stays, or a password "click" would break the journal.
func (r *Redactor) event(e Event) Event {
	r.Learn(e.URL)
	if e.Snapshot != nil {
		r.Learn(e.Snapshot.URL)
	}
	s := r.current()
	s.scrub(&e.Text, &e.URL, &e.FileName)
	if e.Task != nil {
		e.Task = new(*e.Task)
		s.scrub(&e.Task.Query, &e.Task.URL, &e.Task.App, &e.Task.Type)
		s.scrubLists(&e.Task.Steps)
		if e.Task.Calls != nil {
			e.Task.Calls = new(*e.Task.Calls)
			s.scrub(&e.Task.Calls.Folder)
			s.scrubLists(&e.Task.Calls.CopyOf)
		}
		e.Task.Vars, e.Task.BuiltIns = s.values(e.Task.Vars), s.values(e.Task.BuiltIns)
	}
	if e.Question != nil {
		e.Question = new(*e.Question)
		s.scrub(&e.Question.Text)
	}
	if e.Choice != nil {
		e.Choice = new(*e.Choice)
		s.scrub(&e.Choice.Clause, &e.Choice.Step)
	}
	s.scrubLists(&e.Suggestions, &e.Columns)
	if e.Loop != nil {
		e.Loop = new(*e.Loop)
		e.Loop.Items = slices.Clone(e.Loop.Items)
		for i := range e.Loop.Items {
			s.scrub(&e.Loop.Items[i].Name)
		}
	}
	if e.Edits != nil {
		e.Edits = s.edits(*e.Edits)
	}
	if e.Entry != nil {
		e.Entry = new(*e.Entry)
		s.scrub(&e.Entry.Field, &e.Entry.Value)
	}
	e.Texts = slices.Clone(e.Texts)
	for i := range e.Texts {
		s.scrub(&e.Texts[i].Words)
	}
	if e.Action != nil {
		a := *e.Action
		s.scrub(&a.Target, &a.Hint, &a.Row, &a.Phrase, &a.Value, &a.Expect, &a.Reason)
		a.FieldIntent, a.Upcoming = nil, nil
		a.Locator, a.Onto, e.Action = s.selector(a.Locator), s.selector(a.Onto), &a
		if a.Claim != nil {
			a.Claim = new(*a.Claim)
			s.scrub(&a.Claim.Value, &a.Claim.Except, (*string)(&a.Claim.Reply))
		}
		if a.HTTP != nil {
			a.HTTP = new(*a.HTTP)
			s.scrub(a.HTTP.Texts()...)
		}
		if a.Kept != nil {
			a.Kept = new(*a.Kept)
			s.scrub((*string)(&a.Kept.Part), &a.Kept.Name)
		}
	}
	if e.Verdict != nil {
		v := *e.Verdict
		v.Checks = slices.Clone(v.Checks)
		s.scrub(&v.Error, &v.Evidence)
		for i := range v.Checks {
			s.scrub(&v.Checks[i].Detail)
		}
		e.Verdict = &v
	}
	e.Writes = slices.Clone(e.Writes)
	for i := range e.Writes {
		s.scrub(&e.Writes[i].Path, &e.Writes[i].Reason)
	}
	if e.Request != nil {
		e.Request = new(*e.Request)
		s.scrub(&e.Request.URL, &e.Request.Failure)
	}
	if e.Judgement != nil {
		e.Judgement = new(*e.Judgement)
		s.scrub(&e.Judgement.Summary, &e.Judgement.Reasoning)
	}
	if e.Data != nil {
		clean := s.redact(string(e.Data))
		// A mask in place of a number is no JSON, and is kept as text.
		if e.Data = json.RawMessage(clean); !json.Valid(e.Data) {
			e.Data, _ = json.Marshal(clean)
		}
	}
	// A plan with a mask in it would type the mask.
	if e.Plan != nil && s.redact(string(e.Plan)) != string(e.Plan) {
		e.Plan = nil
	}
	if e.Snapshot != nil {
		e.Snapshot = r.Snapshot(e.Snapshot)
	}
	return e
}

func (s filter) values(named map[string]string) map[string]string {
	clean := maps.Clone(named)
	for name, value := range clean {
		clean[name] = s.redact(value)
	}
	return clean
}

func (s filter) edits(edits Edits) *Edits {
	s.scrub(&edits.Title)
	s.scrubLists(&edits.Blur, &edits.Hide)
	captions := map[string]string{}
	for caption, words := range edits.Captions {
		captions[s.redact(caption)] = s.redact(words)
	}
	edits.Captions, edits.Examples = captions, s.values(edits.Examples)
	return &edits
}

func (s filter) selector(original *locator.Selector) *locator.Selector {
	if original == nil {
		return nil
	}
	clean := *original
	clean.Within = slices.Clone(clean.Within)
	s.scrub(&clean.Name, &clean.Text, &clean.TestID)
	if clean.Markup != nil {
		clean.Markup = new(*clean.Markup)
		s.scrub(&clean.Markup.Text)
	}
	for i := range clean.Within {
		s.scrub(&clean.Within[i].Text)
	}
	return &clean
}

// Snapshot returns a copy without secrets, or the original if there can be none in it.
func (r *Redactor) Snapshot(original *page.Snapshot) *page.Snapshot {
	if !r.MayShow(original) {
		return original
	}
	s, clean := r.current(), *original
	s.scrub(&clean.URL, &clean.Title, &clean.Selection, &clean.Caret, &clean.Document)
	clean.Auth, clean.Copied = nil, nil // they are not stored
	if clean.Prompt != nil {
		clean.Prompt = new(*clean.Prompt)
		s.scrub(&clean.Prompt.Message, &clean.Prompt.Default)
	}
	clean.Tabs = slices.Clone(clean.Tabs)
	for i := range clean.Tabs {
		s.scrub(&clean.Tabs[i].Title, &clean.Tabs[i].URL)
	}
	// One allocation holds them all: a page can have 100,000.
	elements := make([]page.Element, len(original.Elements))
	clean.Elements = slices.Clone(original.Elements)
	for i := range elements {
		e := &elements[i]
		*e, clean.Elements[i] = *original.Elements[i], e
		if e.Is(page.Masked) {
			e.Value = Mask
		}
		s.scrub(&e.Name, &e.Text, &e.Label, &e.Value, &e.Href, &e.Hints, &e.TestID)
		s.scrubLists(&e.Aliases, &e.Options, &e.OptionLabels, &e.OptionValues)
	}
	clean.Link()
	return &clean
}

func (s filter) scrub(texts ...*string) {
	for _, text := range texts {
		*text = s.redact(*text)
	}
}

func (s filter) scrubLists(lists ...*[]string) {
	for _, list := range lists {
		*list = slices.Clone(*list)
		for i := range *list {
			s.scrub(&(*list)[i])
		}
	}
}
