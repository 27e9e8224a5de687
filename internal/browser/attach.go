package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

// dial connects to a running browser, given its debugging port or its socket.
func dial(ctx context.Context, address string) (chromedp.Transport, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	socket, err := socketOf(ctx, address)
	if err == nil {
		var transport *remote.Conn
		if transport, err = remote.DialContext(ctx, socket); err == nil {
			return transport, nil
		}
	}
	return nil, fmt.Errorf("attaching to the browser at %s: %w; start it with --remote-debugging-port and a --user-data-dir of its own, "+
		"as Chrome 136 and later ignore the port on the usual profile, or unset ERRAND_CDP_URL", address, err)
}

func socketOf(ctx context.Context, address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	if u.Scheme == "wss" || u.Scheme == "ws" && (len(u.Path) > 1 || u.RawQuery != "") {
		return address, nil
	}
	if u.Scheme == "ws" {
		u.Scheme = "http"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.JoinPath("json", "version").String(), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	if json.NewDecoder(response.Body).Decode(&version) != nil || version.Socket == "" {
		return "", fmt.Errorf("it answered %s, and not as a browser does", response.Status)
	}
	return version.Socket, nil
}
