# Also after a failed check, so that the next run need not install zenrei again.
- uses: actions/cache/save@v6
  if: ${{ !cancelled() }}
  with:
    #include github-cache.yml
