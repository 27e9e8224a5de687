package errand

import (
	"context"
	"net/http"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/guide"
)

// Formats lists the formats that [Client.Export] writes.
func Formats() []string { return engine.Formats() }

// GuideOptions say what a guide or a video makes unreadable, besides secrets and what the run's flow names.
type GuideOptions struct {
	// Blur holds texts, which match in upper or lower case.
	Blur       []string
	BlurEmails bool
}

// Export writes a run in one of the [Formats]. The name is as for [Client.Journal].
// With no format, the path's extension says which. The options are for a guide or a video.
func (c *Client) Export(ctx context.Context, name, format, path string, options GuideOptions) error {
	return c.engine.Export(ctx, name, format, path, guide.Options(options))
}

// CheckGuide says why no guide could be written to a path, so that no run is made in vain. It makes the path's folder.
func CheckGuide(path string) error { return engine.CheckGuide(path) }

// ErrGuideKept matches, with [errors.Is], the refusal to replace a guide with that of a run that failed, skipped steps or took no screenshots.
var ErrGuideKept = engine.ErrGuideKept

// RefreshGuide writes the guide of a run that did its whole task, in the format of the path's extension.
// It returns a sentence for each of the flow's edits that matched no step. The name is as for [Client.Journal].
func (c *Client) RefreshGuide(ctx context.Context, name, path string) (unmatched []string, err error) {
	return c.engine.RefreshGuide(ctx, name, path)
}

// Player returns a web page that plays a run's recording. The name is as for [Client.Journal].
// The handler's addresses are relative, so it can be mounted under any path that ends in a slash,
// with [http.StripPrefix]. It does not check who asks, so the server must.
func (c *Client) Player(ctx context.Context, name string) (http.Handler, error) {
	return c.engine.Player(ctx, name)
}

// FilePlayer is like [Client.Player], for a .vbrec file. One that is cut off plays as far as it goes.
func FilePlayer(path string) (http.Handler, error) { return engine.FilePlayer(path) }
