package temporal

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.temporal.io/api/serviceerror"

	"github.com/errand/errand/internal/platform/config"
)

func TestAPrivateAuthorityIsTrustedForItsNamesAlone(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	server.StartTLS()
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	must(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))

	for s, trusted := range map[config.Temporal]bool{
		{CAFile: authority}: true,
		{CAFile: authority, ServerName: server.Certificate().DNSNames[0]}: true,
		{CAFile: authority, ServerName: "other.test"}:                     false,
		{TLS: true}: false,
	} {
		secure, err := tlsOf(s)
		must(t, err)
		conn, err := tls.Dial("tcp", server.Listener.Addr().String(), secure)
		if (err == nil) != trusted {
			t.Fatalf("with %+v: %v", s, err)
		} else if trusted {
			must(t, conn.Close())
		} else if told := new(Client).explain(serviceerror.NewUnavailable(err.Error()), "connect"); !strings.Contains(told.Error(), "TEMPORAL_TLS_SERVER_CA_CERT_PATH") {
			t.Errorf("with %+v, the error does not name the setting: %v", s, told)
		}
	}
	if _, err := tlsOf(config.Temporal{CAFile: authority + ".absent"}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if secure, err := tlsOf(config.Temporal{Address: "localhost:7233"}); secure != nil || err != nil {
		t.Errorf("no setting asks for TLS, and there is %v, %v", secure, err)
	}
}
