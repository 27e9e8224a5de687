// Package s3 keeps the files of a shared store in an S3 bucket.
package s3

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store/blob"
)

// Bucket is a [blob.Store] in S3, or in a server that speaks its protocol.
type Bucket struct {
	client               *minio.Client
	name, prefix, region string
}

// Open returns the part of a bucket that is under a prefix. It does not connect yet.
func Open(name, prefix string, aws config.AWS) (blob.Store, error) {
	endpoint, err := url.Parse(cmp.Or(aws.Endpoint, "https://s3.amazonaws.com"))
	if err != nil {
		return nil, err
	}
	transport, err := minio.DefaultTransport(endpoint.Scheme == "https")
	if err != nil {
		return nil, err
	}
	transport.ResponseHeaderTimeout = 30 * time.Second
	// Whoever calls decides how long an outage is waited for.
	client, err := minio.New(endpoint.Host, &minio.Options{Creds: credentialsOf(aws), Secure: endpoint.Scheme == "https", Region: aws.Region, Transport: transport, MaxRetries: 1})
	return &Bucket{client: client, name: name, prefix: strings.Trim(prefix, "/"), region: aws.Region}, err
}

// credentialsOf falls back to the shared credentials file, and at Amazon to the machine's role.
func credentialsOf(aws config.AWS) *credentials.Credentials {
	if aws.AccessKeyID != "" {
		return credentials.NewStaticV4(aws.AccessKeyID, aws.SecretAccessKey, aws.SessionToken)
	}
	providers := []credentials.Provider{&credentials.FileAWSCredentials{}}
	if aws.Endpoint == "" {
		providers = append(providers, &credentials.IAM{})
	}
	return credentials.NewChainCredentials(providers)
}

func (b *Bucket) object(key string) string { return path.Join(b.prefix, key) }

// Locate returns the file's s3:// address.
func (b *Bucket) Locate(key string) string { return "s3://" + path.Join(b.name, b.object(key)) }

// Create implements [blob.Store].
func (b *Bucket) Create(ctx context.Context) error {
	exists, err := b.client.BucketExists(ctx, b.name)
	if err == nil && !exists {
		if err = b.client.MakeBucket(ctx, b.name, minio.MakeBucketOptions{Region: b.region}); err != nil {
			if exists, _ := b.client.BucketExists(ctx, b.name); exists {
				return nil // another process was first
			}
		}
	}
	return b.explain(err, "")
}

// Put implements [blob.Store].
func (b *Bucket) Put(ctx context.Context, key string, content io.Reader, size int64) error {
	if err := blob.CheckKey(key); err != nil {
		return err
	}
	// Not every server knows the signature in chunks, so a digest of the whole guards the content.
	_, err := b.client.PutObject(ctx, b.name, b.object(key), content, size, minio.PutObjectOptions{DisableContentSha256: true, SendContentMd5: true})
	return b.explain(err, key)
}

// Open implements [blob.Store].
func (b *Bucket) Open(ctx context.Context, key string) (io.ReadCloser, error) {
	if err := blob.CheckKey(key); err != nil {
		return nil, err
	}
	body, _, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, b.object(key), minio.GetObjectOptions{})
	if err != nil {
		return nil, b.explain(err, key)
	}
	return download{body, b, key}, nil
}

// download tells a connection that breaks midway from the end of the file.
type download struct {
	io.ReadCloser
	bucket *Bucket
	key    string
}

func (d download) Read(into []byte) (int, error) {
	n, err := d.ReadCloser.Read(into)
	if err == io.EOF {
		return n, err
	}
	return n, d.bucket.explain(err, d.key)
}

// List implements [blob.Store].
func (b *Bucket) List(ctx context.Context, folder string) (entries []blob.Entry, err error) {
	if err := blob.CheckKey(folder); err != nil {
		return nil, err
	}
	prefix := b.object(folder) + "/"
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: prefix, Recursive: true}) {
		if object.Err != nil {
			return nil, b.explain(object.Err, folder)
		}
		// Some servers list their folders too.
		if !strings.HasSuffix(object.Key, "/") {
			entries = append(entries, blob.Entry{Key: folder + "/" + strings.TrimPrefix(object.Key, prefix), Size: object.Size})
		}
	}
	return entries, ctx.Err()
}

// Remove implements [blob.Store].
func (b *Bucket) Remove(ctx context.Context, folder string) error {
	entries, err := b.List(ctx, folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = b.explain(b.client.RemoveObject(ctx, b.name, b.object(entries[i].Key), minio.RemoveObjectOptions{}), entries[i].Key)
	}
	return err
}

func (b *Bucket) explain(err error, key string) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	server := "S3 at " + b.client.EndpointURL().Host
	response, answered := errors.AsType[minio.ErrorResponse](err)
	switch status := response.StatusCode; {
	case errors.As(err, new(*tls.CertificateVerificationError)), errors.Is(err, http.ErrSchemeMismatch):
		return fmt.Errorf("%s cannot be trusted: %w; check AWS_ENDPOINT_URL", server, err)
	case !answered, status >= http.StatusInternalServerError, status == http.StatusTooManyRequests, response.Code == "RequestTimeout":
		if failure, ok := errors.AsType[*url.Error](err); ok {
			err = failure.Err
		}
		return fmt.Errorf("%s: %w (%w); start it, or correct AWS_ENDPOINT_URL", server, blob.ErrUnavailable, err)
	case status == http.StatusNotFound:
		return fmt.Errorf("%s has no %s: %w", server, b.Locate(key), fs.ErrNotExist)
	case status == http.StatusForbidden, status == http.StatusUnauthorized:
		return fmt.Errorf("%s refuses access to %s (%w); check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and what they allow", server, b.Locate(key), err)
	}
	return fmt.Errorf("%s refuses the request for %s (%w); check ERRAND_BLOB_URL and AWS_REGION", server, b.Locate(key), err)
}
