// Package config reads errand's settings from the environment and from a
// .env file, and rejects a bad one before anything starts.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/platform/textfile"
)

// Settings say where errand keeps things, how it drives the browser and which model it asks.
// The zero value of a field is its default.
type Settings struct {
	// Home holds the database, the runs' files and the sign-ins. Default: the user's data folder.
	Home string
	// Dataset is the folder that runs are exported to. Default: "dataset".
	Dataset string
	// Browser is the path of a browser to start. Default: the first that is found.
	Browser string
	// NoSandbox starts the browser without its own sandbox, for a system or container that does not allow one.
	NoSandbox bool
	// CDPURL is the address of a running browser to attach to instead.
	CDPURL string
	// Proxy is the browser's. Default: the system's.
	Proxy Proxy
	// CACert is a file with certificates, of sites or of authorities, that the browser trusts besides its own.
	CACert string
	// StartURL is where a task starts that names no address and no app.
	StartURL string
	// Headed shows the browser.
	Headed bool
	// SlowMo is a pause before each action, for a person who is watching.
	SlowMo time.Duration
	// Width and Height are the viewport's, in CSS pixels. Default: 1280 by 800, or an attached browser's own.
	Width, Height int
	// MaxRetries bounds the recoveries of a whole run: 1 to 50. Default: 10.
	MaxRetries int
	// NoScreenshots keeps the checks and the journal, and takes no pictures.
	NoScreenshots bool
	// FullPage makes screenshots of the whole page, not of the viewport.
	FullPage bool
	// ForgetSignIns neither loads nor saves cookies and storage.
	ForgetSignIns bool
	// Key encrypts sign-ins and secrets, unless the OS keyring has a key for Home: at least 32 random characters.
	// Default: one that errand makes, and keeps in the keyring or else in Home.
	Key string
	// Token is what requests to "errand serve" must come with. Default: none, and then it serves loopback only.
	Token string `json:"-"`
	// Once passes over the steps that earlier runs of a task have done, unless a request has Force.
	Once bool
	// Model works out what the rules cannot. Default: none.
	Model Model
	// Embedding finds the runs that are like a new goal. Default: Model's provider, if that is OpenAI's or Gemini's own service.
	Embedding Embedding
	// MaxSteps bounds the model's turns in a task: at least 1. Default: 15.
	MaxSteps int
	// PageTokens is the budget for the page's text in one request to the model: at least 500. Default: 4,000.
	PageTokens int
	// MaxTokens is the budget of a whole run, input and output together. Default: no limit.
	MaxTokens int
	// Traces says where OpenTelemetry spans go. Default: to the program's global tracer provider, if it has one.
	Traces Traces

	secrets *fileSecrets
	// Cluster puts the state in services that several machines share, in place of Home. Default: none.
	Cluster Cluster
}

// Defaults and bounds.
const (
	DefaultRetries, MostRetries   = 10, 50
	DefaultWidth, DefaultHeight   = 1280, 800
	DefaultSteps                  = 15
	DefaultPageTokens             = 4000
	fewestPageTokens              = 500
	smallestSide, largestSide     = 200, 8192
	defaultDataset, applicationID = "dataset", "errand"
)

// Load reads the settings. The flags are keyed by the setting that they stand
// for. They win over the environment, which wins over the .env file at this path.
func Load(flags map[string]Flag, dotenv string) (Settings, error) {
	fromFile := map[string]entry{}
	// A folder of this name is someone's Python environment.
	if info, err := os.Stat(dotenv); err == nil && !info.IsDir() {
		text, err := textfile.Read(dotenv)
		if err != nil {
			return Settings{}, err
		}
		fromFile = parseDotenv(text, dotenv)
	}
	s, err := read(
		func(name string) entry { return entry{value: flags[name].Value, origin: flags[name].Name} },
		func(name string) entry { return entry{value: os.Getenv(name), origin: "the environment"} },
		func(name string) entry { return fromFile[name] },
	)
	s.secrets = secretsIn(fromFile)
	return s, err
}

// Flag is a value from the command line, and the flag that gave it.
type Flag struct{ Name, Value string }

// Complete fills in the defaults, and checks the values that have bounds.
func (s Settings) Complete() (Settings, error) {
	s.Dataset = cmp.Or(s.Dataset, defaultDataset)
	s.MaxRetries = cmp.Or(s.MaxRetries, DefaultRetries)
	width, height := cmp.Or(s.Width, DefaultWidth), cmp.Or(s.Height, DefaultHeight)
	s.MaxSteps = cmp.Or(s.MaxSteps, DefaultSteps)
	s.PageTokens = cmp.Or(s.PageTokens, DefaultPageTokens)
	model, modelErr := s.Model.Complete()
	s.Model = model
	if err := errors.Join(CheckRetries(s.MaxRetries), checkViewport(width, height), CheckSteps(s.MaxSteps), s.checkBudgets(), checkKey(s.Key), s.Cluster.check(), modelErr); err != nil {
		return s, err
	}
	if s.CDPURL == "" || s.Width != 0 || s.Height != 0 {
		s.Width, s.Height = width, height
	}
	if s.Home == "" {
		data, err := dataFolder()
		if err != nil {
			return s, fmt.Errorf("could not find your data folder: %w; set ERRAND_HOME to a folder for errand's data", err)
		}
		s.Home = filepath.Join(data, applicationID)
	}
	return s, nil
}

// CheckRetries reports a number of retries that is out of bounds.
func CheckRetries(retries int) error {
	if retries < 1 || retries > MostRetries {
		return fmt.Errorf("the number of retries is %d; use 1 to %d", retries, MostRetries)
	}
	return nil
}

// CheckSteps reports a number of model turns that is out of bounds.
func CheckSteps(steps int) error {
	if steps < 1 {
		return fmt.Errorf("the number of model turns is %d; use at least 1", steps)
	}
	return nil
}

func (s Settings) checkBudgets() error {
	if s.PageTokens < fewestPageTokens {
		return fmt.Errorf("the page's budget is %d tokens; use at least %d", s.PageTokens, fewestPageTokens)
	}
	if s.MaxTokens < 0 {
		return fmt.Errorf("the run's budget is %d tokens; use a positive number, or 0 for no limit", s.MaxTokens)
	}
	return nil
}

func checkKey(key string) error {
	if key != "" && len(key) < crypt.ShortestKey {
		return fmt.Errorf(`ERRAND_KEY has %d characters; use at least %d random ones, as "openssl rand -base64 32" gives`, len(key), crypt.ShortestKey)
	}
	return nil
}

// ParseViewport reads a size such as "1280x800".
func ParseViewport(text string) (width, height int, err error) {
	first, second, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(text), "x")
	width, widthErr := strconv.Atoi(first)
	height, heightErr := strconv.Atoi(second)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("the viewport is %q; write its width and height, as in %dx%d", text, DefaultWidth, DefaultHeight)
	}
	return width, height, checkViewport(width, height)
}

func checkViewport(width, height int) error {
	if min(width, height) < smallestSide || max(width, height) > largestSide {
		return fmt.Errorf("the viewport is %dx%d; make each side %d to %d pixels", width, height, smallestSide, largestSide)
	}
	return nil
}

func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return data, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
