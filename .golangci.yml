version: "2"

linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, gocyclo, lll, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocyclo:
      min-complexity: 22
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
