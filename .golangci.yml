version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - revive
    - unconvert
  settings:
    # Imports point down the list in docs/architecture.md. Tests may import anything.
    depguard:
      rules:
        below-engine:
          files: ["!$test", "${base-path}/{internal/base}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/components, desc: imports point down}
            - {pkg: github.com/kinome/kinome/btsystem, desc: imports point down}
        below-nodes:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/nodes, desc: imports point down}
            - {pkg: github.com/kinome/kinome/ecs, desc: imports point down}
            - {pkg: github.com/kinome/kinome/btsave, desc: imports point down}
            - {pkg: github.com/kinome/kinome/btdebug, desc: imports point down}
        below-language:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/internal/lang, desc: imports point down}
        below-files:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug,internal/lang}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/treefile, desc: imports point down}
            - {pkg: github.com/kinome/kinome/bttest, desc: imports point down}
        below-recordings:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug,internal/lang,treefile,bttest}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/internal/debugger, desc: imports point down}
            - {pkg: github.com/kinome/kinome/btrecord, desc: imports point down}
        below-link:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug,internal/lang,treefile,bttest,internal/debugger,btrecord}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/btlink, desc: imports point down}
        below-inspector:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug,internal/lang,treefile,bttest,internal/debugger,btrecord,btlink}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/inspector, desc: imports point down}
        below-editor:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug,internal/lang,treefile,bttest,internal/debugger,btrecord,btlink,inspector}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/editor, desc: imports point down}
        below-top:
          files: ["!$test", "${base-path}/{internal/base,components,btsystem,nodes,ecs,btsave,btdebug,internal/lang,treefile,bttest,internal/debugger,btrecord,btlink,inspector,editor}/**"]
          deny:
            - {pkg: github.com/kinome/kinome/cmd, desc: imports point down}
            - {pkg: github.com/kinome/kinome/demo, desc: imports point down}
            - {pkg: github.com/kinome/kinome/bench, desc: imports point down}
            - {pkg: github.com/kinome/kinome/examples, desc: imports point down}
            - {pkg: github.com/kinome/kinome/conformance, desc: imports point down}
            - {pkg: github.com/kinome/kinome/assets, desc: imports point down}
        donburi-alone:
          list-mode: strict
          files: ["!$test", "${base-path}/{btsystem,components,nodes,ecs,btdebug,bttest}/**"]
          allow: [$gostd, github.com/yohamta/donburi, github.com/kinome/kinome]
        no-window:
          files: ["!${base-path}/{inspector,demo,examples}/**"]
          deny: [{pkg: github.com/hajimehoshi/ebiten, desc: a server links no Ebitengine}]
        no-network:
          files: ["!$test", "!${base-path}/{btlink,editor,cmd,demo,bench}/**"]
          deny: [{pkg: net, desc: a game that does not link has no network code}]
        only-tests:
          files: ["!$test"]
          deny: [{pkg: github.com/kinome/kinome/internal/testkit, desc: it is for tests}]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: indent-error-flow
        - name: var-naming
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
