      #include github-save.yml

  # Publishes the site encrypted. It needs Settings > Pages > Source to be "GitHub Actions".
  # Keep ZENREI_PASSPHRASE in the github-pages environment, which admits only the default branch:
  # a secret of the whole repository can be read by a workflow on any branch.
  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      #include github-install.yml
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        run: |
          #include encrypt.sh
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          ZENREI_PASSPHRASE: ${{ secrets.ZENREI_PASSPHRASE }}
      - name: Refuse a plain site
        run: |
          #include guard.sh
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          # Otherwise .well-known/ is left behind.
          include-hidden-files: true
      - id: deploy
        uses: actions/deploy-pages@v5
