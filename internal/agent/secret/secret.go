// Package secret is a value that a task names as {{secret.name}}, and the codes of one that is a TOTP key.
package secret

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"github.com/errand/errand/internal/core/journal"
)

// Longest is the most bytes that a value may have.
const Longest = 16 << 10

// Secret is one value. Its JSON is stored, encrypted.
type Secret struct {
	Name string `json:"name"`
	// Value is, for a TOTP key, an otpauth address.
	Value string `json:"value"`
	// Sites are the hosts that it may be typed on. Without any, those are the task's own.
	Sites []string `json:"sites,omitempty"`
}

var (
	name     = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	codeName = regexp.MustCompile(`(^|_)(t?otp|2fa|mfa)(_|$)`)
	base32   = regexp.MustCompile(`^[A-Z2-7]{16,}$`)
)

// Canonical is the spelling under which a secret is stored: that of its parameter.
func Canonical(text string) string { return journal.SecretName(text) }

// CheckName reports a name that cannot be stored.
func CheckName(text string) error {
	if !name.MatchString(Canonical(text)) {
		return errors.New("a secret's name is a letter, and then letters, digits and underscores, as in github_password")
	}
	return nil
}

// New checks a value. It is a TOTP key if isKey says so, if it is an otpauth address, or if both its name and its form suggest that.
func New(name, value string, isKey bool) (Secret, error) {
	s := Secret{Name: Canonical(name), Value: value}
	key := strings.ToUpper(strings.NewReplacer(" ", "", "-", "", "=", "").Replace(strings.TrimSpace(value)))
	switch {
	case strings.TrimSpace(value) == "":
		return s, fmt.Errorf("the value for {{secret.%s}} is empty; give it one", s.Name)
	case len(value) > Longest:
		return s, fmt.Errorf("the value for {{secret.%s}} has %d bytes; a secret may have %d", s.Name, len(value), Longest)
	case base32.MatchString(key) && (isKey || codeName.MatchString(s.Name)):
		s.Value = "otpauth://totp/" + s.Name + "?secret=" + key
	case strings.HasPrefix(strings.TrimSpace(value), "otpauth:"):
		s.Value = strings.TrimSpace(value)
	case !isKey:
		return s, nil
	}
	if _, err := s.Code(time.Now()); err != nil {
		return s, fmt.Errorf("the value for {{secret.%s}} is no TOTP key; give the setup key that the site shows beside its QR code, or the otpauth://totp address in it", s.Name)
	}
	return s, nil
}

// IsKey reports whether the secret gives codes, and is never typed itself.
func (s Secret) IsKey() bool { return strings.HasPrefix(s.Value, "otpauth:") }

func (s Secret) key() (*otp.Key, error) {
	key, err := otp.NewKeyFromURL(s.Value)
	if err != nil || key.Type() != "totp" || key.Secret() == "" || key.Period() == 0 || key.Period() > 3600 || key.Digits() < 6 || key.Digits() > 9 {
		return nil, errors.New("it is no TOTP key")
	}
	return key, nil
}

// Code is the code of a moment.
func (s Secret) Code(at time.Time) (string, error) {
	key, err := s.key()
	if err != nil {
		return "", err
	}
	return totp.GenerateCodeCustom(key.Secret(), at, totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()})
}

// Next returns when a code should next be typed: one that is newer than the last that was, and has time left to reach the site.
func (s Secret) Next(now, last time.Time) time.Time {
	key, err := s.key()
	if err != nil {
		return now
	}
	period := int64(key.Period())
	ends := time.Unix(now.Unix()/period*period+period, 0)
	if margin := min(4*time.Second, time.Duration(period)*time.Second/4); ends.Sub(now) < margin || now.Unix()/period == last.Unix()/period {
		return ends
	}
	return now
}

// StandIn is what a task holds until the secret is typed: the value, or for a key something that looks like its codes.
// It is the same in every run, so that the task is.
func (s Secret) StandIn() string {
	key, err := s.key()
	if !s.IsKey() || err != nil {
		return s.Value
	}
	hash := sha256.Sum256([]byte(s.Name))
	return fmt.Sprint(binary.BigEndian.Uint64(hash[:]) | 1<<63)[4:][:key.Digits().Length()]
}

// Parts lists all that would give the secret away.
func (s Secret) Parts() []string {
	if key, err := s.key(); s.IsKey() && err == nil {
		return []string{key.Secret()}
	}
	// A page shows text with its white space closed up, and an editor each line apart.
	parts := []string{s.Value, strings.Join(strings.Fields(s.Value), " ")}
	const telling = 16
	for line := range strings.Lines(s.Value) {
		if line = strings.TrimSpace(line); len(line) >= telling {
			parts = append(parts, line)
		}
	}
	return parts
}
