name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 180
    steps:
      - name: Install what the checks need
        run: |
          apt-get update -qq
          apt-get install -qq --yes --no-install-recommends bzip2 ca-certificates chromium cmake g++ gh git \
            ninja-build pkgconf wine wine64 xz-utils
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build and try the release
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          scripts/release build/dist
      - name: Publish it as a draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md build/dist/*
