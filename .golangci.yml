version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, lll, misspell, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # A failed print has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll:
      line-length: 140
      tab-width: 4
    # The direction of the imports, as docs/architecture.md draws it. A test may reach across.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [puzzlebook/internal]
          deny:
            - { pkg: puzzlebook/, desc: internal lies under the library }
        puzzles:
          files: ["${base-path}/puzzles/**", "!$test"]
          list-mode: lax
          allow: [puzzlebook/internal, puzzlebook/puzzles]
          deny:
            - { pkg: puzzlebook/, desc: puzzles import only internal }
            - { pkg: html, desc: puzzles know nothing of drawing }
        analysis:
          files: ["${base-path}/analysis/**", "!$test"]
          list-mode: lax
          allow: [puzzlebook/internal, puzzlebook/puzzles, puzzlebook/analysis, puzzlebook/kernel/board]
          deny:
            - { pkg: puzzlebook/, desc: "analysis imports only puzzles, their pictures and internal" }
        host:
          files: ["${base-path}/kernel/internal/host/**", "${base-path}/kernel/*.go", "!$test"]
          list-mode: lax
          allow: [puzzlebook/internal, puzzlebook/kernel/internal/host]
          deny:
            - { pkg: puzzlebook/, desc: "the kernel's process knows what runs in a cell only by name" }
        portable:
          files: ["${base-path}/kernel/internal/host/**", "!**/host/gotool/**", "!**/host/process/**", "!**/host/browser/**", "!**/host/pack/**", "!$test"]
          deny:
            - { pkg: puzzlebook/kernel/internal/host/gotool, desc: take a build.Builder or an editor.Tools }
            - { pkg: puzzlebook/kernel/internal/host/process, desc: take a run.Runner }
            - { pkg: syscall, desc: only gotool, process and browser touch the operating system }
            - { pkg: golang.org/x/sys, desc: only gotool, process and browser touch the operating system }
        incell:
          files: ["${base-path}/kernel/internal/incell/**", "${base-path}/kernel/nb/**", "${base-path}/kernel/board/**", "!$test"]
          list-mode: lax
          allow:
            - puzzlebook/internal
            - puzzlebook/puzzles
            - puzzlebook/kernel/internal/incell
            - puzzlebook/kernel/nb
            - puzzlebook/kernel/board
          deny:
            - { pkg: puzzlebook/, desc: "a cell links neither the kernel's process nor, to show a board, the analysis" }
        lessons:
          files: ["${base-path}/notebooks/**", "!$test"]
          deny:
            - { pkg: puzzlebook/cmd, desc: the command line stands above the library }
            - { pkg: puzzlebook/kernel$, desc: lessons run in a cell }
        plot:
          files: ["$all", "!${base-path}/analysis/chart/**", "!$test"]
          deny:
            - { pkg: gonum.org/v1/plot, desc: only analysis/chart draws charts }
        tablewriter:
          files: ["$all", "!${base-path}/analysis/table/**", "!$test"]
          deny:
            - { pkg: github.com/olekukonko/tablewriter, desc: only analysis/table lays out tables }
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
