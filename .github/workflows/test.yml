name: Test

on:
  push: { branches: [main] }
  pull_request:
  schedule: [{ cron: '17 2 * * *' }]

permissions: { contents: read }

jobs:
  # Everything, with a missing tool as a failure.
  linux:
    runs-on: ubuntu-latest
    container: { image: 'node:20-bookworm', options: --init }
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - if: github.event_name == 'schedule'
        run: npm run bench variants

  # Whatever the system has tools for, the journey in Electron, and installing.
  desktop:
    strategy:
      fail-fast: false
      matrix: { os: [windows-latest, macos-latest, ubuntu-latest] }
    runs-on: ${{ matrix.os }}
    env:
      WITH_DISPLAY: ${{ startsWith(matrix.os, 'ubuntu') && 'xvfb-run' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - run: npm run setup
      - run: node node_modules/electron/install.js
      - name: Let Chromium's sandbox start
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ env.WITH_DISPLAY }} npm test
        env: { CI: '', PLAYPROOF_NEEDS_ELECTRON: '1' }
      - run: npm run check:install
