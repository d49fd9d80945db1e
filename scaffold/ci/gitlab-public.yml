#include gitlab-plain.yml
  # THIS MAY PUBLISH EVERY WRITE-UP TO THE WORLD: nothing here checks who can read Pages.
  # That is set under Settings > General > Visibility.
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - echo "Publishing to $CI_PAGES_URL"
