name: Release

# A tag such as v0.1.0 makes a draft release, for a maintainer to read and publish.
# Publishing it pushes the container image.
on:
  push:
    tags: ["v*"]
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # What `zenrei init --ci` pins a pipeline to.
  ZENREI_RELEASE_URL: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}/zenrei-${{ github.ref_name }}-x86_64-unknown-linux-musl

jobs:
  # The program that pipelines download comes first, so that the others can hold its sum.
  pinned:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    env:
      TARGET: x86_64-unknown-linux-musl
    outputs:
      sha256: ${{ steps.sum.outputs.sha256 }}
    steps: &build-steps
      # The embedded files must have the same bytes on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: |
          rustup toolchain install 1.95 --profile minimal --target "$TARGET" --no-self-update
          rustup override set 1.95
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq musl-tools
      - name: Build, pack and try
        run: |
          binary=$(scripts/release/build "$TARGET")
          test "$("$binary" --version)" = "zenrei ${GITHUB_REF_NAME#v}"
          archive=$(scripts/release/pack "$binary" "$TARGET" dist)
          scripts/release/try "$archive"
      - id: sum
        if: github.job == 'pinned'
        run: echo "sha256=$(sha256sum < "dist/${ZENREI_RELEASE_URL##*/}" | cut -c 1-64)" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.TARGET }}
          path: dist

  others:
    needs: pinned
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      ZENREI_RELEASE_SHA256: ${{ needs.pinned.outputs.sha256 }}
    steps: *build-steps

  draft:
    needs: others
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          cat zenrei-*.sha256 > SHA256SUMS
          rm zenrei-*.sha256
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes zenrei-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  image:
    if: github.event_name == 'release'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Lay out the released archives
        run: |
          gh release download "$GITHUB_REF_NAME" --dir dist --pattern '*-linux-*.tar.gz' --pattern SHA256SUMS
          (cd dist && sha256sum --check --ignore-missing SHA256SUMS)
          scripts/release/image dist context
      - name: Try the image
        run: |
          docker build --tag trial context
          docker run --rm trial sh -ec 'git --version; zenrei init; zenrei build; zenrei search timeout'
      - name: Push
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker buildx create --use
          docker buildx build --push --platform linux/amd64,linux/arm64 \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --tag "ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME" context
