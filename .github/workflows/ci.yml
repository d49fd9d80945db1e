name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # Debian, because Ubuntu's Chromium is a snap.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      # scripts/setup builds actionlint with it.
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      # Saved in a step of its own, since `actions/cache` keeps nothing of a job that fails.
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: |
            /usr/local/cargo/registry
            .tools
            target
          key: test-${{ hashFiles('Cargo.lock', 'scripts/setup') }}
          restore-keys: test-
      - run: .ci/run
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: |
            /usr/local/cargo/registry
            .tools
            target
          key: ${{ steps.cache.outputs.cache-primary-key }}

  # The Rust tests. The linters and the browsers run above.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      CARGO_INCREMENTAL: "0"
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ matrix.os }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: ${{ matrix.os }}-
      - run: cargo test --workspace --locked --no-fail-fast
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ steps.cache.outputs.cache-primary-key }}
