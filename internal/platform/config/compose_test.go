package config

import (
	"os"
	"strings"
	"testing"
)

func TestComposePassesOnEveryProvidersSettings(t *testing.T) {
	compose, err := os.ReadFile("../../../compose.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, provider := range providers {
		for _, spellings := range provider.variables() {
			if line := spellings[0].name + ": ${" + spellings[0].name + ":-}"; !strings.Contains(string(compose), line) {
				t.Errorf("add %q to the environment in compose.yaml", line)
			}
		}
	}
}
