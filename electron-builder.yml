appId: dev.playproof.workbench
productName: Playproof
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
  - assets/**
  - task_definitions/**
  # The demo's detector is under the AGPL, and this task needs it.
  - '!assets/models/**'
  - '!task_definitions/battle-units.json'
  - '!dist/bench/**'
  - '!**/*.map'
  # Linux uses sharp's WebAssembly build. See main/electron/portable-sharp.ts.
  - '!node_modules/@img/sharp-{linux,libvips-linux}*/**'

electronFuses:
  # The simulated phone is this same program, run as Node.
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
  target: AppImage
  category: Development
