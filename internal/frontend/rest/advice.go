package rest

import (
	"regexp"
	"strings"
)

// The engine's errors advise the command's flags. Whoever asks over HTTP has the members of a request instead.
// The server's own flags, such as --files, stay: only a flag can change those.
var inRequestTerms = strings.NewReplacer(
	`errand run "Click Sign in" --url example.com`, `{"task": "Click Sign in", "url": "example.com"}`,
	`"--evidence none"`, `"evidence": "none"`, "--evidence full", `"evidence": "full"`,
	" --url", ` "url"`, "--allow:", `"allow":`, " --force", ` "force": true`, " --rehearse", ` "rehearse"`,
	"--dates dmy or --dates mdy", `"dates": "dmy" or "mdy"`, " --dates", ` "dates"`, "--similar new", `"similar": "new"`, "--similar same", `"similar": "same"`,
	" --respect-robots", ` "respectRobots"`,
	`"errand schedules" lists`, "/api/schedules lists",
)

var (
	varFlag   = regexp.MustCompile(`--var (\S+)=VALUE`)
	allowFlag = regexp.MustCompile(`add --allow (\S+)`)
)

func adviceFor(err error) string {
	text := varFlag.ReplaceAllString(err.Error(), `"vars": {"$1": "VALUE"}`)
	return inRequestTerms.Replace(allowFlag.ReplaceAllString(text, `add "$1" to "allow"`))
}
