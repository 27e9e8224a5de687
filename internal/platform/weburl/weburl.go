// Package weburl reads a web address as a person types it.
package weburl

import (
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

var hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*://`)

// Parse checks a web address and gives it a scheme if it has none: http on this machine, https elsewhere.
func Parse(text string) (string, error) {
	address := strings.TrimSpace(text)
	if address == "about:blank" {
		return address, nil
	}
	if !hasScheme.MatchString(address) {
		host, _, _ := strings.Cut(address, "/")
		name, _, _ := strings.Cut(host, ":")
		if address = "https://" + address; name == "localhost" || net.ParseIP(name) != nil || strings.HasPrefix(host, "[") {
			address = "http" + strings.TrimPrefix(address, "https")
		} else if !strings.Contains(host, ".") && !strings.Contains(host, ":") {
			address = ""
		}
	}
	u, err := url.Parse(SecretVariable.ReplaceAllString(address, "secret"))
	if err == nil && u.Scheme == "file" {
		return "", fmt.Errorf("%q is a file, and errand opens only web pages; serve its folder, and give the http address", text)
	}
	if err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" {
		if port, _ := strconv.Atoi(u.Port()); port <= 65535 {
			return address, nil
		}
	}
	return "", fmt.Errorf("%q is not a web address; write one like https://example.com/page", userInfo.ReplaceAllString(text, "$1•••@"))
}

// SecretVariable matches the only sort of variable that a start address can have.
var SecretVariable = regexp.MustCompile(`\{\{\s*(secret\.[\w.-]+)\s*\}\}`)

var userInfo = regexp.MustCompile(`^((?:\w+://)?[^:/@]*:).*@`)
