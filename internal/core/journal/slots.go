package journal

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// SecretSlot matches what a model writes for a secret that it cannot see.
var SecretSlot = regexp.MustCompile(`\{\{\s*secret\.([\w.-]+)\s*\}\}`)

// SecretName spells a name as its setting does, in lower case, so that "GitHub-Token" and ERRAND_SECRET_GITHUB_TOKEN are one.
func SecretName(text string) string {
	return strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(strings.TrimSpace(text)))
}

// Hide adds a secret, which a model can have typed by its number. One that is blank hides nothing.
func (r *Redactor) Hide(plain string) { r.HideAs("", plain) }

// HideAs is Hide for a secret that a model also knows by a name.
func (r *Redactor) HideAs(name, plain string) {
	r.add(plain, func(s *secret) {
		if s.number == 0 {
			r.slots++
			s.number = r.slots
		}
		if name != "" {
			s.names = append(slices.Clip(s.names), name)
		}
	})
}

// Withhold adds a secret that no model can have typed.
func (r *Redactor) Withhold(plain string) { r.add(plain, func(*secret) {}) }

// Retire withholds all secrets so far.
func (r *Redactor) Retire() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.secrets, r.slots = slices.Clone(r.secrets), 0
	for i := range r.secrets {
		r.secrets[i].number, r.secrets[i].names = 0, nil
	}
}

// add changes a copy of the list, which readers hold without the lock.
func (r *Redactor) add(plain string, label func(*secret)) {
	if strings.TrimSpace(plain) == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.secrets = slices.Clone(r.secrets)
	at := slices.IndexFunc(r.secrets, func(s secret) bool { return s.plain == plain })
	if at < 0 {
		at, r.secrets = len(r.secrets), append(r.secrets, newSecret(plain))
	}
	label(&r.secrets[at])
}

// Conceal is Redact with a slot for each secret, so that a model can ask for one to be typed without seeing it.
func (r *Redactor) Conceal(text string) string {
	all := r.current()
	return all.cover(text, func(i int) string {
		switch s := all.secrets[i]; {
		case s.names != nil:
			return "{{secret." + s.names[0] + "}}"
		case s.number > 0:
			return "{{secret." + strconv.Itoa(s.number) + "}}"
		}
		return Mask
	})
}

// Reveal puts the secrets back in for their slots, and leaves a slot that stands for none.
func (r *Redactor) Reveal(text string) string {
	all := r.current().secrets
	return SecretSlot.ReplaceAllStringFunc(text, func(slot string) string {
		name := SecretName(SecretSlot.FindStringSubmatch(slot)[1])
		for _, s := range all {
			if s.number > 0 && (name == strconv.Itoa(s.number) || slices.Contains(s.names, name)) {
				return s.plain
			}
		}
		return slot
	})
}

// Found lists the secrets that a text holds, plain or encoded.
func (r *Redactor) Found(text string) (found []string) {
	all, lower := r.current().secrets, strings.ToLower(text)
	for i := range all {
		if all[i].find(text, lower) != nil {
			found = append(found, all[i].plain)
		}
	}
	return found
}
