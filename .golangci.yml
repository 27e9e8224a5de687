version: "2"

run:
  build-tags: [long, freeze, llama]

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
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
    # The layers, from the bottom. Each may import itself and what its rule allows, and nothing else of this module.
    # Tests are exempt. See docs/architecture.md.
    depguard:
      rules:
        platform:
          files: ["${config-path}/internal/platform/**", "!$test"]
          list-mode: lax
          allow: [&platform github.com/errand/errand/internal/platform]
          deny: &module [{pkg: github.com/errand/errand, desc: "imports point down the layers; move the code"}]
        core:
          files: ["${config-path}/internal/core/**", "!$test"]
          list-mode: lax
          allow: [*platform, &core github.com/errand/errand/internal/core]
          deny: *module
        lang:
          files: ["${config-path}/internal/lang/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, &lang github.com/errand/errand/internal/lang]
          deny: *module
        browser:
          files: ["${config-path}/internal/browser/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, &browser github.com/errand/errand/internal/browser]
          deny: *module
        llm:
          files: ["${config-path}/internal/llm/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, &llm github.com/errand/errand/internal/llm]
          deny: *module
        store:
          files: ["${config-path}/internal/store/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, &store github.com/errand/errand/internal/store]
          deny: *module
        export:
          files: ["${config-path}/internal/export/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, *browser, *llm, *store, &export github.com/errand/errand/internal/export]
          deny: *module
        planner:
          files: ["${config-path}/internal/planner/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, *browser, *llm, *store, *export, &planner github.com/errand/errand/internal/planner]
          deny: *module
        agent:
          files: ["${config-path}/internal/agent/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, *browser, *llm, *store, *export, *planner, &agent github.com/errand/errand/internal/agent]
          deny: *module
        engine:
          files: ["${config-path}/internal/engine/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, *browser, *llm, *store, *export, *planner, *agent, &engine github.com/errand/errand/internal/engine]
          deny: *module
        jobs:
          files: ["${config-path}/internal/jobs/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, *browser, *llm, *store, *export, *planner, *agent, *engine, &jobs github.com/errand/errand/internal/jobs]
          deny: *module
        public:
          files: ["${config-path}/*.go", "${config-path}/cluster/**", "!$test"]
          list-mode: lax
          allow: [*platform, *core, *lang, *browser, *llm, *store, *export, *planner, *agent, *engine]
          deny: *module
        # The frontends are on top. Only cli, which starts the others, may import any of them.
        frontend:
          files: ["${config-path}/internal/frontend/**", "!${config-path}/internal/frontend/cli/**", "!${config-path}/internal/frontend/rest/**", "!$test"]
          deny: &frontends [{pkg: github.com/errand/errand/internal/frontend, desc: "frontends do not import one another; move the code down"}]
        rest:
          files: ["${config-path}/internal/frontend/rest/**", "!$test"]
          list-mode: lax
          allow: [github.com/errand/errand/internal/frontend/rest, github.com/errand/errand/internal/frontend/demo]
          deny: *frontends

        # Each library that reaches the outside world is imported in one place.
        only-browser:
          files: ["!${config-path}/internal/browser/**", "!$test"]
          deny: [{pkg: github.com/chromedp, desc: leave it to browser}]
        only-llm-openai:
          files: ["!${config-path}/internal/llm/openai/**", "!$test"]
          deny: [{pkg: github.com/openai, desc: leave it to llm/openai}]
        only-llm-anthropic:
          files: ["!${config-path}/internal/llm/anthropic/**", "!$test"]
          deny: [{pkg: github.com/anthropics, desc: leave it to llm/anthropic}]
        only-llm-gemini:
          files: ["!${config-path}/internal/llm/gemini/**", "!$test"]
          deny: [{pkg: google.golang.org/genai, desc: leave it to llm/gemini}]
        only-store:
          files: ["!${config-path}/internal/store/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: leave it to store}
            - {pkg: modernc.org/sqlite, desc: leave it to store}
            - {pkg: github.com/pressly/goose, desc: leave it to store}
        only-store-postgres:
          files: ["!${config-path}/internal/store/postgres/**", "!$test"]
          deny: [{pkg: github.com/jackc, desc: leave it to store/postgres}]
        only-store-blob-s3:
          files: ["!${config-path}/internal/store/blob/s3/**", "!$test"]
          deny: [{pkg: github.com/minio, desc: leave it to store/blob/s3}]
        only-jobs-cluster-temporal:
          files: ["!${config-path}/internal/jobs/cluster/temporal/**", "!$test"]
          deny: [{pkg: go.temporal.io, desc: leave it to jobs/cluster/temporal}]
        only-lang-feature:
          files: ["!${config-path}/internal/lang/feature/**", "!$test"]
          deny: [{pkg: github.com/cucumber, desc: leave it to lang/feature}]
        only-frontend-cli:
          files: ["!${config-path}/internal/frontend/cli/**", "!$test"]
          deny: [{pkg: github.com/spf13, desc: leave it to frontend/cli}]
        only-frontend-rest:
          files: ["!${config-path}/internal/frontend/rest/**", "!$test"]
          deny: [{pkg: github.com/danielgtaylor/huma, desc: leave it to frontend/rest}]
        only-frontend-mcp:
          files: ["!${config-path}/internal/frontend/mcp/**", "!$test"]
          deny: [{pkg: github.com/modelcontextprotocol, desc: leave it to frontend/mcp}]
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
