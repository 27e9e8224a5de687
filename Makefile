# Every target builds alike, so that they share one build cache.
export CGO_ENABLED := 0

ERRAND := ./errand$(shell go env GOEXE)
NODE_BIN := node_modules/.bin
GOLANGCI_LINT ?= golangci-lint
# "make lint" runs vet, with all of its checks.
LONG_TEST := go test -vet off -tags long -count 1 -timeout 1h ./e2e

.PHONY: build rrweb demo release test test-race test-long test-install load bench lint generate

build:
	@$(MAKE) -s rrweb || echo "Building without rrweb: runs will not be recorded, and the tests of that are skipped."
	go build -o $(ERRAND) ./cmd/errand

# Fetches the recorder and the replayer into the ignored folder that the binary embeds.
rrweb:
	go run ./internal/tools/rrweb internal/export/rrweb/packages

# Most of a first build goes to the clients of models and services, which spend their time waiting. So the demo leaves those
# unoptimised and all else without debugging information, and lets the compiler use more memory. Flags that are already set win.
CLIENTS := github.com/openai github.com/anthropics google.golang.org cloud.google.com github.com/google/s2a-go go.opentelemetry.io \
	go.temporal.io github.com/gogo github.com/stretchr github.com/jackc github.com/minio github.com/klauspost github.com/tinylib
QUICKLY = GOGC=400 GOMEMLIMIT=3GiB GOFLAGS="-ldflags=-w -gcflags=all=-dwarf=false $(CLIENTS:%='-gcflags=%/...=-dwarf=false -N -l') $$(go env GOFLAGS)"

demo:
	@echo "Building $(ERRAND). The first time, that takes a few minutes."
	@$(QUICKLY) $(MAKE) -s rrweb || echo "Building without rrweb: runs will not be recorded."
	@all=$$(go list -deps ./cmd/errand | grep -c .); n=0; \
	{ $(QUICKLY) go build -v -o $(ERRAND) ./cmd/errand 2>&1 || echo FAILED; } | while IFS= read -r line; do \
		case "$$line" in \
		FAILED) exit 1 ;; \
		*[[:space:]:]*) printf '%s\n' "$$line" ;; \
		*) n=$$((n + 1)); [ $$((n % 25)) -ne 0 ] || echo "Compiling package $$n of at most $$all: $$line" ;; \
		esac; \
	done
	$(ERRAND) setup
	$(ERRAND) demo

# Archives in dist/, for every system or for those in TARGETS. VERSION wins over the latest tag. See docs/install.md.
release:
	go run ./internal/tools/release -version "$(VERSION)" $(TARGETS)

# Installs from an archive, from a clone of the last commit, and as a library. Linux only, and takes minutes.
test-install:
	$(LONG_TEST) -v -run '^TestInstall'

# The tests fetch Gitea and the widget libraries themselves. go test is silent about skips, so they
# are announced here; when CI is set, the tests fail instead of skipping.
test: build
	@$(ERRAND) setup || echo "Skipping the tests that need a browser: none could be installed."
	@command -v npm >/dev/null || echo "Skipping the BlockNote and widget library tests: npm is not on PATH."
	@command -v ffmpeg >/dev/null || echo "Skipping the MP4 test: ffmpeg is not on PATH."
	@command -v micromamba >/dev/null || echo "Skipping the Gitea tests: micromamba is not on PATH."
	@go run ./internal/tools/services check 2>/dev/null || echo 'Skipping the tests on PostgreSQL, S3 and Temporal: "make services" starts those.'
	go test -vet off -timeout 40m -parallel 6 $(TEST_FLAGS) ./...

# The race detector needs a C compiler. PACKAGES=./... takes in those that need a browser, and the binaries that they build.
PACKAGES ?= $(shell go list -f '{{.Dir}}' ./... | while read -r dir; do grep -qs 'chromiumtest\.Path' "$$dir"/*_test.go || echo "$$dir"; done)
test-race: rrweb
	CGO_ENABLED=1 GOFLAGS="$$GOFLAGS -race" go test -vet off -timeout 2h -parallel 4 $(TEST_FLAGS) $(PACKAGES)

# The tests that take minutes each, at a small size. Linux only. One restarts PostgreSQL, so run no other test beside them.
test-long: build services
	$(LONG_TEST) -errand $(abspath $(ERRAND)) -run '^Test(Install|Load$$|ClusterUnderLoad|ClusterCost)'

# Measures errand beside its peers, on Linux. See docs/performance.md for BENCH_FLAGS.
bench: build
	go build -o .cache/bench ./bench
	.cache/bench $(BENCH_FLAGS)

# Linux only, and takes minutes: 300 runs with the server killed midway, and the list of 10,000. See docs/figures.md.
load: build
	$(LONG_TEST) -v -errand $(abspath $(ERRAND)) -run '^TestLoad$$' -load 300
	go test -vet off -run '^$$' -bench PageOf10000 ./internal/store

lint: node_modules/.package-lock.json
	@command -v $(GOLANGCI_LINT) >/dev/null || { echo "golangci-lint is not on PATH; see docs/development.md."; exit 1; }
	@unformatted=$$(gofmt -l $$(git ls-files --cached --others --exclude-standard '*.go')) && \
		test -z "$$unformatted" || { echo "Run gofmt -w on:" $$unformatted; exit 1; }
	$(GOLANGCI_LINT) run
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc --strict

generate:
	go generate ./...

node_modules/.package-lock.json: package-lock.json
	npm ci

# PostgreSQL, Temporal and S3 on loopback, for the tests and for trying several workers. See docs/deploying.md.
.PHONY: services services-install services-stop
services:
	@go run ./internal/tools/services start

services-install services-stop:
	@go run ./internal/tools/services $(@:services-%=%)

# At full size, for the figures. The first restarts PostgreSQL, so run no other test beside it.
.PHONY: load-cluster cost-cluster
load-cluster: build services
	$(LONG_TEST) -v -errand $(abspath $(ERRAND)) -run TestClusterUnderLoad -cluster-runs $(or $(RUNS),500)

cost-cluster: build services
	$(LONG_TEST) -v -errand $(abspath $(ERRAND)) -run TestClusterCost -cost-runs $(or $(RUNS),100)

# Optional: the provider layer against a real llama-server and a tiny model. See docs/providers.md.
LLAMA_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/errand/llama
LLAMA_SERVER := $(LLAMA_CACHE)/env/bin/llama-server
LLAMA_MODEL := $(LLAMA_CACHE)/SmolLM2-135M-Instruct.gguf

.PHONY: test-llama
test-llama: $(LLAMA_SERVER) $(LLAMA_MODEL)
	LLAMA_SERVER=$(LLAMA_SERVER) LLAMA_MODEL=$(LLAMA_MODEL) \
		go test -tags llama -run Llama -count 1 -timeout 20m -v ./internal/llm/client

$(LLAMA_SERVER):
	@command -v micromamba >/dev/null || { echo "micromamba is not on PATH; see docs/providers.md."; exit 1; }
	micromamba create -y -q -p $(LLAMA_CACHE)/env -c conda-forge 'llama.cpp=*=cpu*' python pip

$(LLAMA_MODEL): | $(LLAMA_SERVER)
	$(LLAMA_CACHE)/env/bin/python -m pip install -q gguf huggingface_hub
	$(LLAMA_CACHE)/env/bin/python internal/llm/client/testdata/llama/convert.py HuggingFaceTB/SmolLM2-135M-Instruct $@

# See docs/compatibility.md.
.PHONY: promises freeze
promises:
	go test -vet off -count 1 ./internal/compat -run TestTheRecordHolds -update

freeze: build services
	go test -vet off -tags freeze -count 1 ./internal/compat -run TestFreeze -errand $(CURDIR)/errand -freeze $(or $(NAME),$(error give NAME=N, the next number in internal/compat/testdata/frozen))

# Scores first wordings on real apps, on Linux. See bench/wordings/README.md for WORDINGS.
.PHONY: wordings
wordings: build
	go build -o .cache/wordings ./bench/wordings
	.cache/wordings $(or $(WORDINGS),steps)
