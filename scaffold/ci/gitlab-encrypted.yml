
# Publishes the site encrypted. Make ZENREI_PASSPHRASE a masked, protected variable, and limit it
# to the environment `pages`: GitLab then gives it to this job alone.
publish:
  stage: deploy
  pages: true
  resource_group: pages
  environment: pages
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "merge_request_event"
  dependencies: []
  cache:
    key: zenrei
    paths: [.zenrei-bin, .zenrei-cache]
    policy: pull
  artifacts:
    access: developer
    paths: [public]
  script:
    # In a shell of its own, so that nothing that is compiled sees the passphrase.
    - |
      (
        unset ZENREI_PASSPHRASE
        #include install.sh
      )
    - |
      BASE_URL=${CI_PAGES_URL:-}
      #include encrypt.sh
    - |
      #include guard.sh
