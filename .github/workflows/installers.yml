name: Installers

on:
  push: { tags: ['v*'] }
  workflow_dispatch:

permissions: { contents: read }

jobs:
  build:
    strategy:
      fail-fast: false
      matrix: { os: [windows-latest, macos-latest, ubuntu-latest] }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      # It fails where the scrcpy server cannot be fetched.
      - run: npm run installers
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
