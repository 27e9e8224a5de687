package proxy

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"net"
	"time"

	"github.com/errand/errand/internal/platform/certfile"
)

// Trust is the certificates that the user trusts besides the system's.
//
// Chromium can be given no authority. Its one switch accepts any chain that has some public key in it, unchecked, so it must not be
// given the user's. Instead the relay checks such a site's chain, name and dates, and shows the browser a key that is made for the purpose.
type Trust struct {
	roots, withSystem *x509.CertPool
	standIn           tls.Certificate
	// KeyHash is that of the key which the browser must accept, as --ignore-certificate-errors-spki-list takes it.
	KeyHash string
}

// LoadTrust reads certificates from a file in PEM or DER.
func LoadTrust(path string) (*Trust, error) {
	withSystem, err := x509.SystemCertPool()
	if err != nil {
		withSystem = x509.NewCertPool()
	}
	t := &Trust{roots: x509.NewCertPool(), withSystem: withSystem}
	if err := certfile.AddTo(path, t.roots, t.withSystem); err != nil {
		return nil, err
	}
	return t, t.makeStandIn()
}

func (t *Trust) makeStandIn() error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(1, 0, 0), DNSNames: []string{"errand.invalid"}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	hash := sha256.Sum256(public)
	t.standIn, t.KeyHash = tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, base64.StdEncoding.EncodeToString(hash[:])
	return err
}

// verify shakes hands with a site, and fails unless the user's certificates vouch for it.
func (t *Trust) verify(ctx context.Context, site net.Conn, address string, protocols []string) (*tls.Conn, error) {
	host, _, _ := net.SplitHostPort(address)
	secure := tls.Client(site, &tls.Config{ServerName: host, RootCAs: t.roots, NextProtos: protocols})
	return secure, secure.HandshakeContext(ctx)
}

// bridge shakes hands with both sides, in the protocol that they have in common. The browser sends nothing before the site is verified.
func (t *Trust) bridge(ctx context.Context, browser, site net.Conn, address string) (near, far *tls.Conn, err error) {
	near = tls.Server(browser, &tls.Config{GetConfigForClient: func(hello *tls.ClientHelloInfo) (_ *tls.Config, err error) {
		if far, err = t.verify(ctx, site, address, hello.SupportedProtos); err != nil {
			return nil, err
		}
		config := &tls.Config{Certificates: []tls.Certificate{t.standIn}, SessionTicketsDisabled: true}
		if protocol := far.ConnectionState().NegotiatedProtocol; protocol != "" {
			config.NextProtos = []string{protocol}
		}
		return config, nil
	}})
	err = near.HandshakeContext(ctx)
	return near, far, err
}
