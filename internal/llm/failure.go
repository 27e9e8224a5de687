package llm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// Failure is a request that the server turned down. The SDKs each drop a different part of
// an error that is not in their provider's shape, so it is read before they see it.
type Failure struct {
	Status int
	// Body may repeat the key.
	Body []byte
	// GaveUp says why a busy server was not waited for any longer.
	GaveUp string
}

func (f *Failure) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", f.Status, http.StatusText(f.Status)))
}

// Message is the server's explanation, in whichever of the usual shapes it came.
func (f *Failure) Message() string {
	var body struct {
		Error, Detail json.RawMessage
		Message       string
	}
	if json.Unmarshal(f.Body, &body) != nil {
		return markup.ReplaceAllString(string(f.Body), " ")
	}
	var nested struct{ Message string }
	_ = json.Unmarshal(body.Error, &nested) // if it is no object, it is shown as it is
	return cmp.Or(nested.Message, body.Message, strings.Trim(string(body.Error), `"`), strings.Trim(string(body.Detail), `"`), string(f.Body))
}

var markup = regexp.MustCompile(`(?is)<(head|style|script)\b.*?</(head|style|script)>|<[^>]*>`)

// Cause is why a request was turned down.
type Cause int

// The causes. Those from BadPicture on can be met by asking for less.
const (
	Busy Cause = iota // worth waiting for
	QuotaSpent
	BadKey
	BadWorkspace
	Barred // the account, whatever it asks
	OldAPIVersion
	NotFound
	Filtered
	TooLong
	BadPicture
	NoPictures
	NoCacheMarks
	NoFormat
	NoSystem
	NoMaxTokensField
	MaxTokensTooHigh
	Unexplained
)

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)` + pattern) }

// Status codes say little: servers report a missing feature as 400, 404, 422 or 500, and a bad key as 400.
var (
	quotaSpent       = words(`insufficient_quota|credit balance|billing_(error|hard_limit|not_active)|spend_limit_reached|specified (\w+ )?API usage limits|"quotaId":\s*"[^"]*PerDay`)
	badKey           = words(`API_KEY_INVALID|invalid_api_key|API key (not valid|expired)|(incorrect|invalid) API key`)
	badWorkspace     = words(`anthropic-workspace-id|workspace \S+ not found`)
	barred           = words(`organization_on_hold|organization has been disabled|location is not supported|unsupported_country|organization must be verified`)
	oldAPIVersion    = words(`model \S+ is enabled only for api versions`)
	unknownModel     = words(`model_not_found|DeploymentNotFound|(invalid|unknown) model|not a valid model|model [^ ]+ (not found|does not exist)`)
	filtered         = words(`content_filter|content_policy|ResponsibleAIPolicyViolation|invalid_prompt|content (filtering|management) policy`)
	overRate         = words(`request too large for`)
	tooLong          = words(`context[ _](length|size|window|limit)|(prompt|input) is too long|input token count|too many (input )?tokens|maximum model length`)
	maxTokensTooHigh = words(`in the completion|max_?(completion_|output_?)?tokens.{0,80}(too large|at most|less than|exceed|>|range)`)
	missing          = words(`not (currently |yet )?(support|enabled|implemented)|n't support|unsupported|requires|only supported|missing data`)

	features = []struct {
		cause   Cause
		pattern *regexp.Regexp
	}{
		{NoCacheMarks, words(`prompt_cache_|cache_control`)},
		{NoMaxTokensField, words(`max_(completion_)?tokens`)},
		{BadPicture, words(`(image|picture).{0,60}(too large|exceed|dimension)|(could not|unable to) process (input )?image|uploaded an unsupported image|at most [1-9]\d* image`)},
		// After a hyphen these words are part of a model's name.
		{NoPictures, words(`(^|[^-])(image|\bvision\b)|multi-?modal|mmproj|content.{0,40}(must be|should be|expected) a (valid )?string`)},
		{NoFormat, words(`tool|function|response_?(format|schema|mime)|json[ _](schema|object|mode)|output_config|grammar|schema`)},
		{NoSystem, words(`\bsystem\b|developer instruction|roles must alternate`)},
	}
)

// Cause reads the failure.
func (f *Failure) Cause() Cause {
	message := f.Message()
	switch status := f.Status; {
	case status == http.StatusPaymentRequired || quotaSpent.Match(f.Body):
		return QuotaSpent
	case status == http.StatusRequestEntityTooLarge || overRate.MatchString(message):
		return TooLong
	case status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		return Busy
	case filtered.Match(f.Body):
		return Filtered
	case badWorkspace.MatchString(message):
		return BadWorkspace
	case barred.Match(f.Body):
		return Barred
	case oldAPIVersion.MatchString(message):
		return OldAPIVersion
	case unknownModel.Match(f.Body):
		return NotFound
	case status == http.StatusUnauthorized || status == http.StatusForbidden || badKey.Match(f.Body):
		return BadKey
	case maxTokensTooHigh.MatchString(message):
		return MaxTokensTooHigh
	case tooLong.Match(f.Body):
		return TooLong
	case status == http.StatusBadRequest || status == http.StatusUnprocessableEntity:
		return lacking(message, Unexplained)
	case status == http.StatusNotFound && strings.Contains(message, "that support"):
		return lacking(message, NotFound) // a router with no endpoint for a feature
	case status < http.StatusInternalServerError:
		return NotFound
	case status == http.StatusNotImplemented:
		return lacking(message, NotFound)
	case missing.MatchString(message):
		return lacking(message, Busy)
	}
	return Busy
}

func lacking(message string, otherwise Cause) Cause {
	for _, feature := range features {
		if feature.pattern.MatchString(message) {
			return feature.cause
		}
	}
	return otherwise
}
