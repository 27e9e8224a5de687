package services

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const postgres, temporal, seaweed = "PostgreSQL", "Temporal", "SeaweedFS"

func (s *Set) createPostgres(ctx context.Context) error {
	folder := filepath.Join(s.Data, postgres)
	password := filepath.Join(folder, "password")
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(password, []byte(s.Password), 0o600); err != nil {
		return err
	}
	initdb := exec.CommandContext(ctx, filepath.Join(s.PostgresBin, "initdb"), "--pgdata", "data", "--username", "errand", "--pwfile", password,
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--no-locale", "--no-sync")
	initdb.Dir = folder
	if err := unprivileged(initdb, folder, password); err != nil {
		return err
	}
	if err := Run(initdb); err != nil {
		return err
	}
	return s.StartPostgres(ctx)
}

// StopPostgres shuts the database down, and cuts its clients off.
func (s *Set) StopPostgres() error { return s.stop(postgres, os.Interrupt) }

// StartPostgres starts the database with the data that it had.
func (s *Set) StartPostgres(ctx context.Context) error {
	port := strconv.Itoa(s.PostgresPort)
	server := exec.Command(filepath.Join(s.PostgresBin, "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-N", "200")
	if err := unprivileged(server); err != nil {
		return err
	}
	return s.launch(ctx, postgres, server, func() bool {
		return exec.CommandContext(ctx, filepath.Join(s.PostgresBin, "pg_isready"), "-d", s.DatabaseURL()).Run() == nil
	})
}

// SQL runs a script, and returns its rows with a bar between the columns.
func (s *Set) SQL(address, script string) (string, error) {
	psql := exec.Command(filepath.Join(s.PostgresBin, "psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", "-d", address)
	psql.Stdin = strings.NewReader(script)
	output, err := psql.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("psql: %w\n%s", err, output)
	}
	return string(output), nil
}

// Without its web UI, Temporal's development server asks nobody for news of versions.
func (s *Set) startTemporal(ctx context.Context) error {
	server := exec.Command(filepath.Join(s.Bin, "temporal"), "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", strconv.Itoa(s.TemporalPort),
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	return s.launch(ctx, temporal, server, func() bool {
		return listens(s.TemporalPort) && s.Temporal(ctx, "operator", "namespace", "describe", "--namespace", "default").Run() == nil
	})
}

// Temporal is a command of Temporal's own client, for this server.
func (s *Set) Temporal(ctx context.Context, arguments ...string) *exec.Cmd {
	return exec.CommandContext(ctx, filepath.Join(s.Bin, "temporal"), append(arguments, "--address", loopback(s.TemporalPort))...)
}

// seaweedPorts counts those that its parts need besides the one for S3.
const seaweedPorts = 7

func (s *Set) startSeaweed(ctx context.Context, ports []int) error {
	server := exec.Command(filepath.Join(s.Bin, "weed"), "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
		"-master.raftHashicorp", "-master.electionTimeout=1s", "-master.volumeSizeLimitMB=1024", "-volume.max=100", "-filer.localSocket=filer.sock",
		"-s3", "-s3.localSocket=s3.sock", "-s3.port.iceberg=0", fmt.Sprint("-s3.port=", s.S3Port))
	for i, name := range [seaweedPorts]string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc"} {
		server.Args = append(server.Args, fmt.Sprintf("-%s=%d", name, ports[i]))
	}
	server.Env = append(os.Environ(), "AWS_ACCESS_KEY_ID=errand", "AWS_SECRET_ACCESS_KEY="+s.Password)
	return s.launch(ctx, seaweed, server, func() bool {
		response, err := http.Get("http://" + loopback(s.S3Port) + "/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}
