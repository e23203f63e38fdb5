version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, exhaustive, gocritic, gocyclo, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocyclo:
      min-complexity: 22
    # Imports point one way: each layer may use only its own and those after it.
    depguard:
      rules:
        findings:
          files: ["!$test", "**/pkg/triage/*.go", "**/pkg/diff/*.go", "**/pkg/verify/*.go"]
          deny:
            - pkg: github.com/novarec/novarec/internal/render
            - pkg: github.com/novarec/novarec/internal/table
        players:
          files: ["!$test", "**/pkg/playback/*.go", "**/internal/player/*.go", "**/internal/testkit/samples/*.go", "**/internal/testkit/lockstep/*.go", "**/internal/testkit/bot/*.go", "**/internal/words/*.go"]
          deny:
            - pkg: github.com/novarec/novarec/internal/render
            - pkg: github.com/novarec/novarec/internal/table
            - pkg: github.com/novarec/novarec/pkg/triage
            - pkg: github.com/novarec/novarec/pkg/diff
            - pkg: github.com/novarec/novarec/pkg/verify
        kernel:
          files: ["!$test", "**/internal/sim/*.go"]
          deny:
            - pkg: github.com/novarec/novarec/internal/render
            - pkg: github.com/novarec/novarec/internal/table
            - pkg: github.com/novarec/novarec/pkg/triage
            - pkg: github.com/novarec/novarec/pkg/diff
            - pkg: github.com/novarec/novarec/pkg/verify
            - pkg: github.com/novarec/novarec/pkg/playback
            - pkg: github.com/novarec/novarec/internal/player
            - pkg: github.com/novarec/novarec/internal/testkit/samples
            - pkg: github.com/novarec/novarec/internal/testkit/lockstep
            - pkg: github.com/novarec/novarec/internal/testkit/bot
            - pkg: github.com/novarec/novarec/internal/words
        state:
          files: ["!$test", "**/internal/state/*.go", "**/internal/rules/*.go", "**/internal/fix/*.go", "**/internal/bitgrid/*.go"]
          deny:
            - pkg: github.com/novarec/novarec/internal/render
            - pkg: github.com/novarec/novarec/internal/table
            - pkg: github.com/novarec/novarec/pkg/triage
            - pkg: github.com/novarec/novarec/pkg/diff
            - pkg: github.com/novarec/novarec/pkg/verify
            - pkg: github.com/novarec/novarec/pkg/playback
            - pkg: github.com/novarec/novarec/internal/player
            - pkg: github.com/novarec/novarec/internal/testkit/samples
            - pkg: github.com/novarec/novarec/internal/testkit/lockstep
            - pkg: github.com/novarec/novarec/internal/testkit/bot
            - pkg: github.com/novarec/novarec/internal/words
            - pkg: github.com/novarec/novarec/internal/sim
        files:
          files: ["!$test", "**/internal/files/*.go", "**/pkg/recording/*.go"]
          allow:
            - $gostd
            - github.com/klauspost/compress
            - github.com/ulikunitz/xz
            - github.com/cespare/xxhash/v2
            - github.com/novarec/novarec/internal/files
            - github.com/novarec/novarec/pkg/recording
            - github.com/novarec/novarec/pkg/replayfile
            - github.com/novarec/novarec/pkg/novarec2
            - github.com/novarec/novarec/pkg/diagnostic
            - github.com/novarec/novarec/internal/embedded
            - github.com/novarec/novarec/pkg/snapshot
            - github.com/novarec/novarec/pkg/fingerprint
            - github.com/novarec/novarec/pkg/command
            - github.com/novarec/novarec/internal/wire
            - github.com/novarec/novarec/pkg/nova
        formats:
          files: ["!$test", "**/pkg/replayfile/*.go", "**/pkg/novarec2/*.go", "**/pkg/diagnostic/*.go", "**/internal/embedded/*.go"]
          allow:
            - $gostd
            - github.com/novarec/novarec/pkg/replayfile
            - github.com/novarec/novarec/pkg/novarec2
            - github.com/novarec/novarec/pkg/diagnostic
            - github.com/novarec/novarec/internal/embedded
            - github.com/novarec/novarec/pkg/snapshot
            - github.com/novarec/novarec/pkg/fingerprint
            - github.com/novarec/novarec/pkg/command
            - github.com/novarec/novarec/internal/wire
            - github.com/novarec/novarec/pkg/nova
        parts:
          files: ["!$test", "**/pkg/snapshot/*.go", "**/pkg/fingerprint/*.go", "**/pkg/command/*.go"]
          allow:
            - $gostd
            - github.com/novarec/novarec/pkg/snapshot
            - github.com/novarec/novarec/pkg/fingerprint
            - github.com/novarec/novarec/pkg/command
            - github.com/novarec/novarec/internal/wire
            - github.com/novarec/novarec/pkg/nova
        core:
          files: ["!$test", "**/internal/wire/*.go", "**/pkg/nova/*.go"]
          allow:
            - $gostd
            - github.com/cespare/xxhash/v2
            - github.com/novarec/novarec/internal/wire
            - github.com/novarec/novarec/pkg/nova
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
