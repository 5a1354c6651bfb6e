# The demo and the tests need only Go. The tools are built into bin/ on first use.
GOLANGCI_LINT := bin/golangci-lint-v2.15.0
APIDIFF := bin/apidiff-v0.0.0-20261121134650-e1094eeca1b5
MODULE := github.com/kinome/kinome
TAGS := window,web,browser

# Ebitengine needs no C compiler or -dev packages this way.
export CGO_ENABLED ?= 0

.PHONY: check demo edit test lint lint-web bench web api api-check

demo:
	@go run ./demo

edit:
	@go run ./cmd/kinome edit assets/trees --catalogue assets/catalogue.yaml

test:
	go test ./...

# The quick part of .ci/run, for before each commit.
check: test lint api-check
	go vet -tags $(TAGS) ./...

lint: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run --build-tags $(TAGS) ./...

# Lints and type-checks the editor's page. This alone needs Node.
lint-web:
	cd editor/web && npm ci --no-audit --no-fund && npm run lint

bench:
	go run ./bench

web:
	go run ./demo/internal/web

# Records additions to the public API. It refuses to record an incompatible change.
api: $(APIDIFF)
	@broken=$$(GOFLAGS=-trimpath $(APIDIFF) -m -incompatible api/kinome.export $(MODULE)) && test -z "$$broken" || \
		{ echo "Programs would stop working:"; echo "$$broken"; exit 1; }
	GOFLAGS=-trimpath $(APIDIFF) -m -w api/kinome.export $(MODULE)

api-check: $(APIDIFF)
	@changes=$$(GOFLAGS=-trimpath $(APIDIFF) -m api/kinome.export $(MODULE)) && test -z "$$changes" || \
		{ echo "$$changes"; echo "Undo incompatible changes, and record the others with: make api"; exit 1; }

bin/golangci-lint-%:
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
	mv bin/golangci-lint $@

bin/apidiff-%:
	GOBIN="$(CURDIR)/bin" go install golang.org/x/exp/cmd/apidiff@$*
	mv bin/apidiff $@
