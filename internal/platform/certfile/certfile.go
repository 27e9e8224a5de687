// Package certfile reads the certificates that a user trusts.
package certfile

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"

	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/textfile"
)

// The bundle of every public authority has under 1 MB.
const largestBundle = 16 << 20

// AddTo adds the certificates of a file, in PEM or DER, to each pool.
func AddTo(path string, pools ...*x509.CertPool) error {
	data, err := disk.ReadFileAtMost(path, largestBundle)
	if errors.Is(err, disk.ErrTooLarge) {
		return fmt.Errorf("%s is larger than %d MB; give the path of a certificate", path, largestBundle>>20)
	} else if err != nil {
		return fmt.Errorf("%w; give the path of a certificate", err)
	}
	text, _ := textfile.Decode(data, path) // DER is no text
	if der, err := x509.ParseCertificate(data); err == nil {
		text = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der.Raw}))
	}
	for _, pool := range pools {
		if !pool.AppendCertsFromPEM([]byte(text)) {
			return fmt.Errorf("%s holds no certificate; give the site's or its authority's, in PEM or DER, and not the key", path)
		}
	}
	return nil
}
