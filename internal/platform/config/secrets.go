package config

import (
	"fmt"
	"os"
	"strings"
)

// The settings of a secret are these, with its name after them.
const (
	SecretPrefix = "ERRAND_SECRET_"
	SitesPrefix  = "ERRAND_SITES_"
)

// fileSecrets is behind a pointer so that printing the settings shows none.
type fileSecrets struct{ entries map[string]entry }

func secretsIn(file map[string]entry) *fileSecrets {
	entries := map[string]entry{}
	for name, e := range file {
		if strings.HasPrefix(name, SecretPrefix) || strings.HasPrefix(name, SitesPrefix) {
			entries[name] = e
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return &fileSecrets{entries}
}

// Secret is what the environment or .env says of one secret.
type Secret struct {
	Value, Sites string
	// OnlySites says that the value is left to the store.
	OnlySites bool
	// Flaw says why a line of it could not be read.
	Flaw error
}

// Secrets returns the secrets of the environment and of the .env that the settings were loaded from, by their names in lower case.
func Secrets(s Settings) map[string]Secret {
	entries := map[string]entry{}
	if s.secrets != nil {
		for name, e := range s.secrets.entries {
			entries[strings.ToUpper(name)] = e
		}
	}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); value != "" {
			entries[strings.ToUpper(name)] = entry{value: value}
		}
	}
	secrets := map[string]Secret{}
	for setting, e := range entries {
		name, is := strings.CutPrefix(setting, SecretPrefix)
		if !is {
			name, is = strings.CutPrefix(setting, SitesPrefix)
		}
		if !is || e.value == "" && e.flaw == "" {
			continue
		}
		own := entries[SecretPrefix+name]
		secret := Secret{Value: own.value, Sites: entries[SitesPrefix+name].value, OnlySites: own.value == "" && own.flaw == ""}
		for _, setting := range []string{SecretPrefix + name, SitesPrefix + name} {
			if e := entries[setting]; e.flaw != "" {
				secret.Flaw = fmt.Errorf("%s (from %s) %s; write it as %[1]s=value", setting, e.origin, e.flaw)
			}
		}
		secrets[strings.ToLower(name)] = secret
	}
	return secrets
}
