#include gitlab-plain.yml
  # Publishes only after making sure that Pages is for members only. A job cannot read that setting
  # by itself: put a token with the read_api scope in the masked, protected variable
  # PAGES_SETTINGS_TOKEN.
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $PAGES_SETTINGS_TOKEN
  script:
    - |
      project=$(curl --silent --show-error --fail --max-time 60 \
        --header "PRIVATE-TOKEN: $PAGES_SETTINGS_TOKEN" "$CI_API_V4_URL/projects/$CI_PROJECT_ID")
      case "$project" in
        *'"pages_access_level":"private"'*) ;;
        *) echo 'Not published: set Pages to "Only project members" under Settings > General > Visibility.' >&2; exit 1 ;;
      esac
    # An instance without access control ignores the setting, and serves every site to everyone.
    - |
      redirect=$(curl --silent --show-error --max-time 60 --output /dev/null --write-out '%{redirect_url}' "$CI_PAGES_URL/")
      case "$redirect" in
        */auth\?*) ;;
        *) echo "Not published: $CI_PAGES_URL does not ask visitors to sign in. Is Pages access control on?" >&2; exit 1 ;;
      esac
