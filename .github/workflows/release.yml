# Builds every package, and checks each on a real machine of its kind. It publishes nothing.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The sources are Debian's, and come from the mirror that apt has.
    container:
      image: debian:13
      # The bare root of the checks is made of namespaces.
      options: --privileged
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git bzip2 zstd
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/celtree/downloads
            ~/.cache/celtree/*/libraries
          key: libraries-${{ hashFiles('packaging/**') }}
      - run: ./dev packages
      - run: ./dev check-packages
      - uses: actions/upload-artifact@v4
        with: {name: packages, path: out/packages}
      - uses: actions/upload-artifact@v4
        with: {name: travel, path: build-packages/tests/travel, include-hidden-files: true}

  check:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: linux-x64, runner: ubuntu-22.04}
          - {platform: linux-arm64, runner: ubuntu-22.04-arm}
          - {platform: macos-arm64, runner: macos-15}
          - {platform: macos-x64, runner: macos-15-intel}
          - {platform: windows-x64, runner: windows-2022}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run: {shell: bash}
    env:
      CELTREE_NATIVE: ${{ matrix.platform }}
      PYTHONUTF8: '1'
    steps:
      # The goldens and sheets that are compared byte for byte were made from files without CRs.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: packages, path: out/packages}
      # Each machine's work must be the same as what the others made.
      - uses: actions/download-artifact@v4
        with: {name: travel, path: build-packages/tests/travel}
      - uses: actions/setup-node@v4
        with: {node-version: lts/*}
      - uses: actions/setup-python@v5
        with: {python-version: '3.12'}
      - run: npm install --global pnpm && python -m pip install pillow numpy jsonschema fonttools brotli
      - run: python -B -m unittest --verbose test_travel test_library test_npm test_commands
        working-directory: tests/packages
