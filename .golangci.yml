version: "2"

linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, gocyclo, lll, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocyclo:
      min-complexity: 22
    staticcheck:
      # QF1008 would shorten d.Weapon.Range to d.Range, which says less. The others are off by default.
      checks: [all, -QF1008, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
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
