package config

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/platform/weburl"
)

// variable is one setting. Its apply says what to write instead of a bad value.
type variable struct {
	name  string
	apply func(s *Settings, value string) error
	// A private value can hold a token, so no message repeats it.
	private bool
}

// Of two variables for one field, the first wins.
var variables = [][]variable{
	{{name: "ERRAND_HOME", apply: path(func(s *Settings) *string { return &s.Home })}},
	{{name: "SCREENSHOT_DIR", apply: path(func(s *Settings) *string { return &s.Dataset })}},
	{{name: "ERRAND_BROWSER", apply: path(func(s *Settings) *string { return &s.Browser })}},
	{{name: "ERRAND_CDP_URL", apply: applyCDPURL, private: true}},
	{{name: "ERRAND_CA_CERT", apply: path(func(s *Settings) *string { return &s.CACert })}},
	{{name: "ERRAND_START_URL", apply: applyStartURL, private: true}},
	{{name: "BROWSER_MODE", apply: applyMode}, {name: "HEADLESS", apply: boolean(func(s *Settings, on bool) { s.Headed = !on })}},
	{{name: "SLOW_MO", apply: applySlowMo}},
	{{name: "FULL_PAGE_SCREENSHOT", apply: boolean(func(s *Settings, on bool) { s.FullPage = on })}},
	{{name: "ERRAND_SANDBOX", apply: boolean(func(s *Settings, on bool) { s.NoSandbox = !on })}},
	{{name: "SAVE_SESSION", apply: boolean(func(s *Settings, on bool) { s.ForgetSignIns = !on })}},
	{{name: "ERRAND_KEY", apply: verbatim(func(s *Settings) *string { return &s.Key }), private: true}},
	{{name: "ERRAND_TOKEN", apply: verbatim(func(s *Settings) *string { return &s.Token }), private: true}},
	{{name: "FORCE_EXECUTE", apply: boolean(func(s *Settings, on bool) { s.Once = !on })}},
	{{name: "ERRAND_PAGE_TOKENS", apply: tokens(fewestPageTokens, func(s *Settings) *int { return &s.PageTokens })}},
	{{name: "ERRAND_MAX_TOKENS", apply: tokens(0, func(s *Settings) *int { return &s.MaxTokens })}},
}

// source looks a setting up in one place: the flags, the environment or the file.
type source func(name string) entry

func read(sources ...source) (Settings, error) {
	var s Settings
	err := errors.Join(s.take(variables, sources), s.take(proxyVariables, sources), s.takeModel(sources), s.takeEmbedding(sources), s.takeTraces(sources), s.takeCluster(sources))
	return s, err
}

// take takes each setting from the first source that has it. An empty value counts as none.
func (s *Settings) take(table [][]variable, sources []source) error {
	var failures error
	for _, alternatives := range table {
	search:
		for _, source := range sources {
			for _, v := range alternatives {
				e := source(v.name)
				if e.value = strings.TrimSpace(e.value); e.value != "" || e.flaw != "" {
					failures = errors.Join(failures, v.read(s, e))
					break search
				}
			}
		}
	}
	return failures
}

func (v variable) read(s *Settings, e entry) error {
	if e.flaw != "" {
		return fmt.Errorf("%s (from %s) %s; write it as %[1]s=value", v.name, e.origin, e.flaw)
	}
	switch err := v.apply(s, e.value); {
	case err == nil:
		return nil
	case v.private:
		return fmt.Errorf("%s (from %s) cannot be used: %w", v.name, e.origin, err)
	default:
		return fmt.Errorf("%s (from %s) is %q; %w", v.name, e.origin, e.value, err)
	}
}

func parseBoolean(value string) (bool, error) {
	switch strings.ToLower(value) {
	case "true", "1", "yes", "on":
		return true, nil
	case "false", "0", "no", "off":
		return false, nil
	}
	return false, errors.New("use true or false")
}

func boolean(set func(*Settings, bool)) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		on, err := parseBoolean(value)
		set(s, on)
		return err
	}
}

func verbatim(field func(*Settings) *string) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		*field(s) = value
		return nil
	}
}

func tokens(fewest int, field func(*Settings) *int) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		count, err := strconv.Atoi(strings.NewReplacer(",", "", "_", "").Replace(value))
		if err != nil || count < fewest {
			return fmt.Errorf("use a whole number of tokens, at least %d", fewest)
		}
		*field(s) = count
		return nil
	}
}

// No shell has read a .env, so its ~ and $HOME are still there.
var homePrefix = regexp.MustCompile(`^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)([/\\].*)?$`)

func path(field func(*Settings) *string) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		if parts := homePrefix.FindStringSubmatch(value); parts != nil {
			home, err := os.UserHomeDir()
			if err != nil {
				return fmt.Errorf("write the path in full, as %w", err)
			}
			value = home + parts[2]
		} else if strings.HasPrefix(value, "$") {
			return errors.New("write the path in full: only ~ and $HOME are expanded")
		}
		*field(s) = value
		return nil
	}
}

func applyMode(s *Settings, value string) error {
	mode := strings.ToLower(value)
	if s.Headed = mode == "headed"; !s.Headed && mode != "headless" {
		return errors.New("use headed or headless")
	}
	return nil
}

func applySlowMo(s *Settings, value string) error {
	const most = 60_000
	milliseconds, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(value, "ms")))
	if err != nil || milliseconds < 0 || milliseconds > most {
		return fmt.Errorf("use a whole number of milliseconds, 0 to %d", most)
	}
	s.SlowMo = time.Duration(milliseconds) * time.Millisecond
	return nil
}

func applyCDPURL(s *Settings, value string) error {
	if !strings.Contains(value, "://") && strings.Contains(value, ":") {
		value = "http://" + value
	}
	address, err := url.Parse(value)
	if err != nil || address.Hostname() == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, address.Scheme) {
		return errors.New("give the browser's debugging address, as in http://127.0.0.1:9222")
	}
	s.CDPURL = value
	return nil
}

func applyStartURL(s *Settings, value string) (err error) {
	s.StartURL, err = weburl.Parse(value)
	return err
}
