package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
)

// Cluster names the services that several machines share. Give all three or none.
type Cluster struct {
	Temporal Temporal
	// DatabaseURL is PostgreSQL's, as in postgres://user:password@host/errand. It is never printed.
	DatabaseURL string `json:"-"`
	// BlobURL is where the runs' files are: s3://bucket, s3://bucket/prefix, or a file:///folder that every machine has.
	BlobURL string
	AWS     AWS `json:"-"`
}

// Temporal says how to reach its frontend.
type Temporal struct {
	// Address is a host and port. The default Namespace is "default".
	Address, Namespace string
	// TLS is also used with any of the fields below. CertFile and KeyFile are a client's certificate and key.
	TLS               bool
	APIKey            string `json:"-"`
	CertFile, KeyFile string
	// CAFile has the authorities to trust in place of the system's. ServerName is the name in the server's certificate, if it is not the host.
	CAFile, ServerName string
}

// AWS says how to reach S3.
type AWS struct {
	// Endpoint is the address of a server other than Amazon's.
	Endpoint, Region                           string
	AccessKeyID, SecretAccessKey, SessionToken string
}

// Enabled reports whether errand's state is in the services, and not in its home.
func (c Cluster) Enabled() bool { return c.DatabaseURL != "" }

// String keeps passwords out of whatever prints the settings.
func (c Cluster) String() string {
	if !c.Enabled() {
		return "none"
	}
	return "Temporal at " + c.Temporal.Address
}

// GoString keeps them out of %#v.
func (c Cluster) GoString() string { return c.String() }

// BlobsOf reads BlobURL: a bucket and the prefix in it, or no bucket and a folder.
func BlobsOf(c Cluster) (bucket, path string, err error) {
	address, err := url.Parse(c.BlobURL)
	switch {
	case err != nil:
	case address.User != nil || address.RawQuery != "":
		return "", "", errors.New("write only s3://bucket; the keys, the region and the server go in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL")
	case address.Scheme == "s3" && address.Host != "" && address.Port() == "":
		return address.Host, strings.Trim(address.Path, "/"), nil
	case address.Scheme == "file" && (address.Host == "" || address.Host == "localhost") && len(address.Path) > 1:
		if drive := filepath.FromSlash(address.Path[1:]); filepath.IsAbs(drive) {
			return "", drive, nil
		}
		return "", filepath.FromSlash(address.Path), nil
	}
	return "", "", errors.New("write it as s3://bucket, s3://bucket/prefix or file:///shared/folder")
}

func (c Cluster) check() error {
	var given, missing []string
	for _, setting := range [][2]string{{"TEMPORAL_ADDRESS", c.Temporal.Address}, {"ERRAND_DATABASE_URL", c.DatabaseURL}, {"ERRAND_BLOB_URL", c.BlobURL}} {
		if setting[1] == "" {
			missing = append(missing, setting[0])
		} else {
			given = append(given, setting[0])
		}
	}
	bucket, _, blobErr := BlobsOf(c)
	switch {
	case given == nil:
		return nil
	case missing != nil:
		return fmt.Errorf("found %s, but no %s; several machines need all three, so set the rest, or unset %[1]s to work on this machine alone",
			strings.Join(given, " and "), strings.Join(missing, " or "))
	case blobErr != nil:
		return fmt.Errorf("ERRAND_BLOB_URL cannot be used: %w", blobErr)
	case bucket != "" && (c.AWS.AccessKeyID == "") != (c.AWS.SecretAccessKey == ""):
		return errors.New("found only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; set both")
	case (c.Temporal.CertFile == "") != (c.Temporal.KeyFile == ""):
		return errors.New("found only one of TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH; set both")
	}
	return nil
}

var clusterVariables = [][]variable{
	{{name: "TEMPORAL_ADDRESS", apply: applyTemporalAddress}},
	{{name: "ERRAND_DATABASE_URL", apply: applyDatabaseURL, private: true}},
	{{name: "ERRAND_BLOB_URL", apply: verbatim(func(s *Settings) *string { return &s.Cluster.BlobURL }), private: true}},
}

var serviceVariables = [][]variable{
	{{name: "TEMPORAL_NAMESPACE", apply: verbatim(func(s *Settings) *string { return &s.Cluster.Temporal.Namespace })}},
	{{name: "TEMPORAL_TLS", apply: boolean(func(s *Settings, on bool) { s.Cluster.Temporal.TLS = on })}},
	{{name: "TEMPORAL_API_KEY", apply: verbatim(func(s *Settings) *string { return &s.Cluster.Temporal.APIKey }), private: true}},
	{{name: "TEMPORAL_TLS_CLIENT_CERT_PATH", apply: path(func(s *Settings) *string { return &s.Cluster.Temporal.CertFile })}},
	{{name: "TEMPORAL_TLS_CLIENT_KEY_PATH", apply: path(func(s *Settings) *string { return &s.Cluster.Temporal.KeyFile })}},
	{{name: "TEMPORAL_TLS_SERVER_CA_CERT_PATH", apply: path(func(s *Settings) *string { return &s.Cluster.Temporal.CAFile })}},
	{{name: "TEMPORAL_TLS_SERVER_NAME", apply: verbatim(func(s *Settings) *string { return &s.Cluster.Temporal.ServerName })}},
	{{name: "AWS_ENDPOINT_URL_S3", apply: applyEndpoint, private: true}, {name: "AWS_ENDPOINT_URL", apply: applyEndpoint, private: true}},
	{{name: "AWS_REGION", apply: applyRegion}, {name: "AWS_DEFAULT_REGION", apply: applyRegion}},
	{{name: "AWS_ACCESS_KEY_ID", apply: verbatim(func(s *Settings) *string { return &s.Cluster.AWS.AccessKeyID }), private: true}},
	{{name: "AWS_SECRET_ACCESS_KEY", apply: verbatim(func(s *Settings) *string { return &s.Cluster.AWS.SecretAccessKey }), private: true}},
	{{name: "AWS_SESSION_TOKEN", apply: verbatim(func(s *Settings) *string { return &s.Cluster.AWS.SessionToken }), private: true}},
}

// takeCluster leaves Temporal's and Amazon's own settings alone on one machine, where they are some other program's.
func (s *Settings) takeCluster(sources []source) error {
	if err := s.take(clusterVariables, sources); err != nil || !s.Cluster.Enabled() {
		return err
	}
	return s.take(serviceVariables, sources)
}

func applyTemporalAddress(s *Settings, value string) error {
	const usualPort = "7233"
	if !strings.Contains(value, ":") {
		value = net.JoinHostPort(value, usualPort)
	}
	host, port, err := net.SplitHostPort(value)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil || host == "" || strings.ContainsAny(host, "/ @") {
		return errors.New("write a host and a port, as in 127.0.0.1:" + usualPort)
	}
	s.Cluster.Temporal.Address = value
	return nil
}

func applyDatabaseURL(s *Settings, value string) error {
	scheme, _, isURL := strings.Cut(value, "://")
	if isURL && scheme != "postgres" && scheme != "postgresql" || !isURL && !strings.Contains(value, "=") {
		return errors.New("give PostgreSQL's address, as in postgres://user:password@host:5432/errand")
	}
	s.Cluster.DatabaseURL = value
	return nil
}

func applyEndpoint(s *Settings, value string) error {
	address, err := url.Parse(value)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" || strings.Trim(address.Path, "/") != "" {
		return errors.New("give the S3 server's address with no path, as in http://127.0.0.1:9000")
	}
	s.Cluster.AWS.Endpoint = value
	return nil
}

func applyRegion(s *Settings, value string) error {
	s.Cluster.AWS.Region = value
	return nil
}
