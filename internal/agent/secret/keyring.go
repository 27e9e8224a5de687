package secret

import (
	"context"
	"strings"
	"time"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/core/journal"
)

// Keyring holds the secrets that one run may type.
type Keyring struct {
	// ByAgent says that an agent chose the task's sites, which then add nothing to those that a secret is bound to.
	ByAgent bool

	redactor *journal.Redactor
	moment   func(context.Context, Secret) (time.Time, error)
	// held is by what stands for each in the task.
	held map[string]held
}

type held struct {
	Secret
	hosts guard.Hosts
}

// NewKeyring takes the parameters from the redactor's secrets, so that a task cannot type those of the one before.
// Moment waits until a key's next code may be used.
func NewKeyring(redactor *journal.Redactor, moment func(context.Context, Secret) (time.Time, error)) *Keyring {
	redactor.Retire()
	return &Keyring{redactor: redactor, moment: moment, held: map[string]held{}}
}

// Add lets the run type a secret, and keeps it out of all that is written.
func (r *Keyring) Add(s Secret) error {
	hosts, err := guard.ParseHosts(s.Sites...)
	r.held[s.StandIn()] = held{s, hosts}
	r.redactor.HideAs(s.Name, s.StandIn())
	for _, part := range s.Parts() {
		r.redactor.Withhold(part)
	}
	return err
}

// In returns the bindings of the secrets in a text. Own has addresses on the task's own sites.
func (r *Keyring) In(text string, own []string) (bindings []guard.Binding) {
	found := r.redactor.Found(text)
	for _, plain := range found {
		h, named := r.held[plain]
		binding := guard.Binding{Name: h.Name, Hosts: h.hosts, Addresses: own}
		if r.ByAgent && len(h.hosts) > 0 {
			binding.Addresses = nil
		}
		if named || !r.isPartOfHeld(plain, found) {
			bindings = append(bindings, binding)
		}
	}
	return bindings
}

func (r *Keyring) isPartOfHeld(part string, found []string) bool {
	for _, plain := range found {
		if _, named := r.held[plain]; named && strings.Contains(strings.Join(strings.Fields(plain), " "), part) {
			return true
		}
	}
	return false
}

// Current returns a text as it is to be typed now: with a code in the place of each TOTP key's stand-in.
func (r *Keyring) Current(ctx context.Context, text string) (string, error) {
	for standIn, h := range r.held {
		if !h.IsKey() || !strings.Contains(text, standIn) {
			continue
		}
		at, err := r.moment(ctx, h.Secret)
		if err != nil {
			return "", err
		}
		code, err := h.Code(at)
		if err != nil {
			return "", err
		}
		r.redactor.Withhold(code)
		text = strings.ReplaceAll(text, standIn, code)
	}
	return text, nil
}

// Cover also keeps out what a field has made of a secret, such as a card's number with spaces in it.
func (r *Keyring) Cover(shown string) {
	const telling = 6
	if len(shown) >= telling && r.redactor.Found(shown) == nil {
		r.redactor.Withhold(shown)
	}
}
