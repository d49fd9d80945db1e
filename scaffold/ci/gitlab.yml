# Needs GitLab 17.6 or later.

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

# Variables under Settings > CI/CD take precedence.
variables:
  # The release of zenrei to download, and its sum.
  ZENREI_URL: '%URL%'
  ZENREI_SHA256: '%SHA256%'
  # With no release, where zenrei is compiled from. ZENREI_REV may name a tag or commit.
  ZENREI_GIT: '%GIT%'

default:
  # Downloading zenrei needs only curl. Compiling it needs rust:1.
  image: %IMAGE%

build:
  stage: build
  # With these, zenrei is installed once and a build redoes only what changed.
  cache:
    # A merge request reads the default branch's cache, and never writes it.
    key: zenrei$CI_MERGE_REQUEST_IID
    fallback_keys: [zenrei]
    paths: [.zenrei-bin, .zenrei-cache]
    when: always
  artifacts:
    # By default, anyone can download a public project's artifacts.
    access: developer
    when: always
    expire_in: 1 week
    paths: [public, offline]
    reports:
      codequality: code-quality.json
  script:
    - |
      unset ZENREI_PASSPHRASE
      #include install.sh
    # The second check puts the problems in the log, and fails the job.
    - .zenrei-bin/bin/zenrei check --format gitlab > code-quality.json || .zenrei-bin/bin/zenrei check
    # A merge request's preview: a copy with the drafts, which opens from disk and is never deployed.
    - |
      if [ "${CI_PIPELINE_SOURCE:-}" = merge_request_event ]; then
        #include preview.sh
      fi
