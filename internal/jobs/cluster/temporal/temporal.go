// Package temporal hands runs to workers through Temporal, which also notices a dead worker.
// Temporal is told ids and nothing else: no task, no site, and no error's own words.
package temporal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"github.com/errand/errand/internal/platform/config"
)

// callTimeout bounds each call.
const callTimeout = 5 * time.Second

// Client speaks for one deployment. Others can use the same namespace, and never get its runs.
type Client struct {
	sdk                            client.Client
	address, namespace, deployment string
	log                            *slog.Logger
}

// Dial connects, and checks that the namespace is there. The deployment is any id that all its processes share.
func Dial(ctx context.Context, s config.Temporal, deployment string, logger *slog.Logger) (*Client, error) {
	c := &Client{address: s.Address, namespace: cmp.Or(s.Namespace, client.DefaultNamespace), deployment: deployment, log: logger}
	// The SDK reports each run that waits for its site as an error, and each poll of an outage.
	options := client.Options{HostPort: c.address, Namespace: c.namespace, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))}
	var err error
	if options.ConnectionOptions.TLS, err = tlsOf(s); err != nil {
		return nil, err
	}
	if s.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(s.APIKey)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	if c.sdk, err = client.DialContext(ctx, options); err != nil {
		return nil, c.explain(err, "connect")
	}
	if err := c.Ping(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Ping reports whether Temporal answers.
func (c *Client) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := c.sdk.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: c.namespace})
	return c.explain(err, "connect")
}

// Close disconnects.
func (c *Client) Close() { c.sdk.Close() }

// The control queue has what takes a moment, so that a recovery never waits behind the runs.
func (c *Client) controlQueue() string { return "errand-" + c.deployment }
func (c *Client) runQueue() string     { return c.controlQueue() + "-runs" }

// Dispatch starts a run's workflow, unless it is running.
func (c *Client) Dispatch(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	options := client.StartWorkflowOptions{ID: id, TaskQueue: c.controlQueue(), WorkflowTaskTimeout: decisionTimeout}
	_, err := c.sdk.ExecuteWorkflow(ctx, options, runWorkflow, id)
	return c.explain(err, "hand out run "+id)
}

func (c *Client) explain(err error, doing string) error {
	server := "Temporal at " + c.address
	switch {
	case err == nil:
		return nil
	case errors.As(err, new(*serviceerror.NamespaceNotFound)):
		return fmt.Errorf(`could not %s: %s has no namespace %q; create it with "temporal operator namespace create", or correct TEMPORAL_NAMESPACE`, doing, server, c.namespace)
	case strings.Contains(err.Error(), "failed to verify certificate"): // gRPC keeps only the words of a failed handshake
		return fmt.Errorf("could not %s: %s is not trusted (%w); set TEMPORAL_TLS_SERVER_CA_CERT_PATH to its authority's certificate, "+
			"and TEMPORAL_TLS_SERVER_NAME if its own has another name", doing, server, err)
	case errors.As(err, new(*serviceerror.Unavailable)), errors.As(err, new(*serviceerror.DeadlineExceeded)), errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("could not %s: %s does not answer (%w); start it, or correct TEMPORAL_ADDRESS", doing, server, err)
	}
	return fmt.Errorf("could not %s: %s refuses (%w); check the TEMPORAL_ settings", doing, server, err)
}
