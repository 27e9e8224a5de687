// Package crypt encrypts what errand stores and others must not read: sign-ins, secrets and queued requests.
package crypt

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
)

// Sealed data is the magic, a version, the key's id, and then AES-256-GCM's nonce, text and tag.
const (
	magic      = "errand"
	version    = 1
	idLength   = 8
	headLength = len(magic) + 1 + idLength
)

// ErrNoKey says that data was sealed with a key which is not at hand.
var ErrNoKey = errors.New("it was encrypted with a key that errand does not have")

var errDamaged = errors.New("it is damaged, and cannot be decrypted")

// key is what a place holds: any text that cannot be guessed.
type key string

func (k key) derive(use string, length int) []byte {
	derived, _ := hkdf.Key(sha256.New, []byte(k), nil, "errand "+use, length) // fails only for a huge length
	return derived
}

func (k key) head() []byte {
	return slices.Concat([]byte(magic), []byte{version}, k.derive("id", idLength))
}

// cipher differs by purpose, so that one sealed value cannot be put in the place of another.
func (k key) cipher(purpose string) cipher.AEAD {
	block, _ := aes.NewCipher(k.derive("seal "+purpose, 32)) // both fail only for a wrong length
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

// Seal encrypts data, which only Open with the same purpose reads. It makes a key if there is none.
func (k *Keys) Seal(purpose string, plain []byte) ([]byte, error) {
	current, _, err := k.current()
	if err != nil {
		return nil, err
	}
	return current.cipher(purpose).Seal(current.head(), nil, plain, nil), nil
}

// Open decrypts data with whichever place's key sealed it.
func (k *Keys) Open(purpose string, sealed []byte) ([]byte, error) {
	if len(sealed) < headLength || !bytes.HasPrefix(sealed, []byte(magic)) {
		return nil, errDamaged
	}
	if found := sealed[len(magic)]; found != version {
		return nil, fmt.Errorf("it is encrypted in format %d, and this errand reads %d; upgrade errand", found, version)
	}
	held, found, err := k.find(func(held key) bool { return bytes.HasPrefix(sealed, held.head()) })
	if err != nil {
		return nil, err
	}
	if found == nil {
		bus := ""
		if k.home != "" && !hasKeyring() {
			bus = " and set DBUS_SESSION_BUS_ADDRESS as it is on your desktop"
		}
		return nil, fmt.Errorf("%w; unlock the OS keyring%s, or give back the ERRAND_KEY or the home's key file that it had", ErrNoKey, bus)
	}
	plain, err := held.cipher(purpose).Open(nil, nil, sealed[headLength:], nil)
	if err != nil {
		return nil, errDamaged
	}
	return plain, nil
}
