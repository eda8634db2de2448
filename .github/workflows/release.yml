# A tag such as v0.1.0 makes a release and publishes the workbench. Started by hand on a branch, it only builds and tries.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  # The licences are symbolic links, and the built-in games must have the same bytes everywhere.
  GIT_CONFIG_COUNT: 2
  GIT_CONFIG_KEY_0: core.symlinks
  GIT_CONFIG_VALUE_0: "true"
  GIT_CONFIG_KEY_1: core.autocrlf
  GIT_CONFIG_VALUE_1: "false"

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, since a program needs the glibc that it was built with.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # Git's bash has a `link` of its own, which could be taken for the linker.
      - run: python scripts/release command wheel c
        shell: pwsh
      - uses: actions/upload-artifact@v5
        with:
          name: native-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  # Each system packs the libraries of all three and tries the package. One of the packages is kept.
  nuget:
    needs: native
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: "10.0"
      - uses: actions/download-artifact@v6
        with:
          pattern: native-*
          path: dist
          merge-multiple: true
      - run: python scripts/release nuget
        env:
          AFFRAY_NEEDS_NETSTANDARD: 1
      - if: runner.os == 'Linux'
        uses: actions/upload-artifact@v5
        with:
          name: nuget
          path: dist/*.nupkg
          if-no-files-found: error

  # These two are the same on every system.
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: python scripts/release npm workbench
      - uses: actions/upload-artifact@v5
        with:
          name: web
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [native, nuget, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: test -f "dist/affray-${GITHUB_REF_NAME#v}.tgz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "docs/install.md says which file is for what."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: web
      - run: install -D -m 644 affray-workbench.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
