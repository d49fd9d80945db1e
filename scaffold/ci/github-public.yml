      - id: pages
        uses: actions/configure-pages@v6
        if: github.event_name != 'pull_request'
      - name: Build
        run: .zenrei-bin/bin/zenrei build ${BASE_URL:+--base-url "$BASE_URL"}
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: public
          # Otherwise .well-known/ is left behind.
          include-hidden-files: true
      #include github-save.yml
    permissions:
      contents: read
      pages: read

  # THIS PUBLISHES EVERY WRITE-UP TO THE WORLD, even if the repository is private.
  # It needs Settings > Pages > Source to be "GitHub Actions".
  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
