package session

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// A connection carries three JSON values: the session's greeting, the command's request and the session's reply.
// Every later errand must be able to read the greeting and to ask for Close, so as to end an older one's session.

// greeting says that the session will not end before it has answered, and what it was started with.
type greeting struct {
	// Binary tells one build of errand from another, also where they have one version.
	Binary string `json:"binary"`
	// Settings has a digest of each of errand's own settings in the environment.
	Settings map[string]string `json:"settings"`
}

type request struct {
	Close     bool            `json:"close,omitempty"`
	Tool      string          `json:"tool,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	// First says that the session was started for this call.
	First bool `json:"first,omitempty"`
}

// Reply is what a tool says.
type Reply struct {
	Text    string `json:"text"`
	Picture []byte `json:"picture,omitempty"`
	Failed  bool   `json:"failed,omitempty"`
}

// NameSetting names the session of a command that has no flag for it.
const NameSetting = "ERRAND_SESSION"

func ownGreeting() greeting {
	g := greeting{Settings: map[string]string{}}
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			g.Binary = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		// Those two have led to this session, however they were written.
		if value != "" && strings.HasPrefix(name, "ERRAND_") && name != NameSetting && name != "ERRAND_HOME" {
			g.Settings[name] = fmt.Sprintf("%x", sha256.Sum256([]byte(value)))
		}
	}
	return g
}

// lacks lists the settings that another process has, and this one has not or has otherwise.
func (g greeting) lacks(other greeting) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(other.Settings)), func(name string) bool { return g.Settings[name] == other.Settings[name] })
}
