name: Knowledge base

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: zenrei-${{ github.ref }}

env:
  # Variables are under Settings > Secrets and variables > Actions.
  # The release of zenrei to download, and its sum.
  ZENREI_URL: ${{ vars.ZENREI_URL || '%URL%' }}
  ZENREI_SHA256: ${{ vars.ZENREI_SHA256 || '%SHA256%' }}
  # With no release, where zenrei is compiled from and, optionally, which tag or commit.
  ZENREI_GIT: ${{ vars.ZENREI_GIT || '%GIT%' }}
  ZENREI_REV: ${{ vars.ZENREI_REV }}

# On GitHub Enterprise Server, change `runs-on` to your runners and upload-artifact to v3.
jobs:
  build:
    if: github.event_name != 'push' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    steps:
      #include github-install.yml
      - name: Check
        run: .zenrei-bin/bin/zenrei check --format github
      # A copy with the drafts, which opens from disk and is never deployed.
      # Anyone can download a public repository's artifacts, so there these steps are skipped.
      - name: Preview
        if: github.event_name == 'pull_request' && github.event.repository.private
        run: |
          #include preview.sh
      - uses: actions/upload-artifact@v7
        if: github.event_name == 'pull_request' && github.event.repository.private
        with:
          name: preview
          path: offline
          if-no-files-found: ignore
          retention-days: 7
