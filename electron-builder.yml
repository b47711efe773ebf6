appId: dev.playproof.workbench
productName: Playproof
beforePack: packaging/before-pack.js
icon: assets/icons/icon.png
directories:
  output: outputs/installers

# Every addon uses Node-API, so none needs a rebuild.
npmRebuild: false
# Addons, models, workers and the simulator's process all need real files, and are nearly all of it.
asar: false

files:
  - package.json
  - bin/**
  - dist/**
  # Agents are given the manual's pages on the formats.
  - docs/*.md
  - schemas/**
  - LICENSE
  - assets/**
  - task_definitions/**
  # The demo's detector is under the AGPL, and this task needs it.
  - '!assets/models/**'
  - '!task_definitions/battle-units.json'
  - '!dist/{bench,scripts}/**'
  - '!**/*.map'
  # Linux uses sharp's WebAssembly build. See main/electron/portable-sharp.ts.
  - '!node_modules/@img/sharp-{linux,libvips-linux}*/**'

extraResources:
  - { from: packaging/shim, to: shim }
  - { from: packaging/licences, to: licences }

electronFuses:
  # The command line and the simulated phone are this same program, run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false

win:
  target: nsis
mac:
  target: dmg
  category: public.app-category.developer-tools
  # Signed ad hoc. A public build needs a Developer ID, the hardened runtime and notarisation.
  identity: '-'
  hardenedRuntime: false
linux:
  # No AppImage: its files exist only while it runs, so it can give no command line and no stdio MCP.
  target: tar.gz
  executableName: playproof
  category: Development
