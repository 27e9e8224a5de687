package cli

import (
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersionOfAPlainBuild(t *testing.T) {
	stamped := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef0123"}, {Key: "vcs.time", Value: "2026-12-25T10:15:00Z"}}
	for want, info := range map[string]debug.BuildInfo{
		"errand version devel (go":                                     {Main: debug.Module{Version: "(devel)"}},
		"errand version v1.2.0 (commit 0123456789ab of 2026-12-25, go": {Main: debug.Module{Version: "v1.2.0"}, Settings: stamped},
	} {
		if got := buildOf(&info).String(); !strings.HasPrefix(got, want) {
			t.Errorf("it is %q, want %q…", got, want)
		}
	}
}
