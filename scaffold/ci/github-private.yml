      - name: Build
        run: .zenrei-bin/bin/zenrei build
      # Nothing goes to GitHub Pages, which is public even when the repository is private.
      # Anyone can download a public repository's artifacts, so there this step is skipped.
      - uses: actions/upload-artifact@v7
        if: github.event.repository.private
        with:
          name: site
          path: public
          # Otherwise an .htaccess is left behind.
          include-hidden-files: true
          retention-days: 7
      #include github-save.yml
