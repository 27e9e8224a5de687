package temporal

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"

	"github.com/errand/errand/internal/platform/certfile"
	"github.com/errand/errand/internal/platform/config"
)

// tlsOf returns nil if no setting asks for TLS.
func tlsOf(s config.Temporal) (*tls.Config, error) {
	if !s.TLS && s.APIKey == "" && s.CertFile == "" && s.CAFile == "" && s.ServerName == "" {
		return nil, nil
	}
	secure := &tls.Config{ServerName: s.ServerName}
	if s.CAFile != "" {
		secure.RootCAs = x509.NewCertPool()
		if err := certfile.AddTo(s.CAFile, secure.RootCAs); err != nil {
			return nil, fmt.Errorf("could not read TEMPORAL_TLS_SERVER_CA_CERT_PATH: %w", err)
		}
	}
	if s.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(s.CertFile, s.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("could not read the certificate for Temporal: %w; check TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH", err)
		}
		secure.Certificates = []tls.Certificate{certificate}
	}
	return secure, nil
}
