package journal

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/page"
)

// mostCredentials bounds the work for each text, on a site that gives every page a new one.
const mostCredentials = 32

// NewAddressRedactor is [NewRedactor] for all that is stored, shown or sent: it also masks the credentials in any address.
func NewAddressRedactor(secrets ...string) *Redactor {
	r := NewRedactor(secrets...)
	r.addresses = true
	return r
}

// Learn withholds the credentials of the addresses in a text, so that they are also masked where a page shows them by themselves.
// It returns them as they stand there.
func (r *Redactor) Learn(text string) (learned []string) {
	if !r.addresses {
		return nil
	}
	for _, found := range credential.In(text) {
		value := text[found.Start:found.End]
		if !isTelling(value) {
			continue
		}
		learned = append(learned, value)
		// The pattern of a secret matches its escapes, but not the other way round.
		if plain, err := url.PathUnescape(value); err == nil {
			value = plain
		}
		if known := r.current().secrets; len(known) < mostCredentials && r.Found(value) == nil {
			r.add(value, func(s *secret) { s.learned = true })
		}
	}
	return learned
}

// isTelling is false for a credential that could be ordinary text anywhere but in its address.
func isTelling(value string) bool {
	const short, longestWord = 8, 12
	return !strings.Contains(value, Mask) && (len(value) > longestWord || len(value) >= short && strings.ContainsFunc(value, unicode.IsDigit))
}

// UsersSecrets is [Redactor.Secrets] without the credentials of addresses, which a site is meant to keep as its sign-in.
func (r *Redactor) UsersSecrets() []string {
	return slices.DeleteFunc(r.Secrets(), func(plain string) bool {
		return slices.ContainsFunc(r.current().secrets, func(s secret) bool { return s.learned && s.plain == plain })
	})
}

// MayChange is a quick test, which is false only if redacting would leave the text as it is.
func (r *Redactor) MayChange(text string) bool { return r.current().mayChange(text) }

func (s filter) mayChange(texts ...string) bool {
	return len(s.secrets) > 0 || s.addresses && slices.ContainsFunc(texts, func(text string) bool { return credential.In(text) != nil })
}

// MayShow is MayChange for a page.
func (r *Redactor) MayShow(snapshot *page.Snapshot) bool {
	s := r.current()
	return s.mayChange(snapshot.URL, snapshot.Title, snapshot.Selection, snapshot.Caret) || snapshot.Prompt != nil ||
		slices.ContainsFunc(snapshot.Tabs, func(t page.Tab) bool { return s.mayChange(t.URL, t.Title) }) ||
		slices.ContainsFunc(snapshot.Elements, func(e *page.Element) bool {
			return e.Is(page.Masked) || s.mayChange(e.Name, e.Text, e.Label, e.Value, e.Href, e.Hints) || s.mayChange(e.Aliases...) || s.mayChange(e.Options...) || s.mayChange(e.OptionLabels...)
		})
}
