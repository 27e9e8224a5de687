version: "2"

run:
  build-tags: [long, freeze, llama]

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - forbidigo
    - nolintlint
    - unconvert
    - usestdlibvars
  settings:
    forbidigo:
      forbid:
        - pattern: ^time\.Sleep$
          msg: wait for a signal, with a deadline
        - pattern: ^(t|b|f|tb)\.Skip(f|Now)?$
          msg: use chromiumtest.Skip, which fails in CI
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go$
        linters: [forbidigo]
        text: time\.Sleep
      - path: chromiumtest\.go$
        linters: [forbidigo]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
