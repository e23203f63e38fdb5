LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
BROWSER := internal/output/viewer/browsertest
# Without these, every start would load the C library for archive/tar, and build the tables of a Markdown library.
TAGS := osusergo,urfave_cli_no_docs
FUZZTIME ?= 10m
PROFILE ?= generated

.PHONY: build test race lint browser bench profile fuzz apidiff extremes survey determinism dist generate docs testdata hashes pgo

build:
	go build -tags $(TAGS) -buildvcs=auto -o bin/ ./cmd/novarec

test:
	go test ./...

race:
	go test -race -timeout 60m ./...

lint:
	go vet -pgo=off ./...
	$(LINT) run ./...

# The figures of docs/performance.md, for the program as the README installs it, and then triage of each corpus case.
bench: build
	go run ./internal/dev/bench bin/novarec
	go test ./pkg/triage -run '^$$' -bench . -benchtime 1x

# PROFILE picks the playbacks by name, such as battle-600.
profile:
	mkdir -p bin
	go test ./internal/play/player -run '^$$' -bench 'Playback/$(PROFILE)' -benchtime 5s -cpuprofile bin/cpu.prof -o bin/player.test
	go tool pprof -top -cum -nodecount 40 bin/player.test bin/cpu.prof

# The compiler optimises the program by this profile. It is taken from generated matches only.
pgo:
	mkdir -p bin
	go test ./internal/play/player -run '^$$' -bench 'Playback/generated' -benchtime 10s -cpuprofile cmd/novarec/default.pgo -o bin/player.test

fuzz:
	sh scripts/fuzz.sh $(FUZZTIME)

# Each end of each parameter's range alone, and many more rule sets than the plain tests try.
extremes:
	go test ./internal/dev/scenarios -run NoLegalValue -exhaustive -timeout 60m
	go test ./internal/game/sim -run UnderChangedRules -samples 3000 -timeout 60m
	go test ./internal/dev/sitegen -every -timeout 60m

# The viewer's scripts and pages. This needs Chromium and Node; building novarec needs neither.
browser:
	cd $(BROWSER) && npm ci --silent && npm run --silent check
	cd $(BROWSER) && $(LINT) run . && go test -count=1 -timeout 30m .

apidiff:
	sh scripts/apidiff.sh

# The rates of docs/performance.md. The first needs the corpus.
survey:
	go test ./pkg/triage -run Mutants -held-out -timeout 60m -v
	go test ./pkg/triage -run RateOfProof -faults 50 -timeout 60m -v
	go test ./internal/cause/learn -run Survey -survey 100 -timeout 0 -v

determinism:
	sh scripts/determinism.sh

dist:
	sh scripts/dist.sh

generate:
	go generate ./...
	$(MAKE) testdata docs

docs:
	go test -pgo=off ./cmd/novarec -run CommandReference -update-reference

testdata:
	go test ./internal/dev/samples -update

# The hashes of the scenarios come from our own kernel, so this first checks it against the corpus.
hashes:
	go test ./internal/dev/scenarios -run KeepTheirHashes -update
