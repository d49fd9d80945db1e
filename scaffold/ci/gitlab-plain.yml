    - .zenrei-bin/bin/zenrei build ${CI_PAGES_URL:+--base-url "$CI_PAGES_URL"}

publish:
  stage: deploy
  pages: true
  resource_group: pages
  artifacts:
    access: developer
    paths: [public]
