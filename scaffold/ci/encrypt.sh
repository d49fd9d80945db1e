if [ -z "${ZENREI_PASSPHRASE:-}" ]; then
  echo "Not published: there is no passphrase. Run 'zenrei passphrase', and keep what it prints in" \
    "%SECRET%." >&2
  exit 1
fi
# Whatever the repository put there would be published too.
rm -rf public
.zenrei-bin/bin/zenrei build --encrypt ${BASE_URL:+--base-url "$BASE_URL"}
