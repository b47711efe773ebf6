name: Installers

on:
  push: { tags: ['v*'] }
  workflow_dispatch:

permissions: { contents: read }

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, shim: win-unpacked/resources/shim/playproof.cmd }
          - { os: macos-latest, shim: mac-arm64/Playproof.app/Contents/Resources/shim/playproof }
          - { os: ubuntu-latest, shim: linux-unpacked/resources/shim/playproof }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      # It fails where the scrcpy server cannot be fetched.
      - run: npm run installers
      - name: Play the demo through the packed app's command line
        shell: bash
        run: |
          outputs/installers/${{ matrix.shim }} init outputs/trial
          outputs/installers/${{ matrix.shim }} run smoke --device sim --project outputs/trial
      - run: npm pack --pack-destination outputs/installers
      - uses: actions/upload-artifact@v4
        with:
          name: playproof-${{ matrix.os }}
          if-no-files-found: error
          path: |
            outputs/installers/*.exe
            outputs/installers/*.dmg
            outputs/installers/*.tar.gz
            outputs/installers/*.tgz
