- uses: actions/checkout@v7
  with:
    persist-credentials: false
# With these, zenrei is installed once and a build redoes only what changed.
- uses: actions/cache/restore@v6
  with:
    #include github-cache.yml
    restore-keys: zenrei-${{ runner.os }}-
- name: Install zenrei
  run: |
    #include install.sh
