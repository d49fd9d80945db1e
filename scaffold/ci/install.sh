zenrei=.zenrei-bin/bin/zenrei
has_pinned_sum() {
  [ -f "$1" ] && [ "$(sha256sum < "$1" | cut -c 1-64)" = "$(echo "$ZENREI_SHA256" | tr A-F a-f)" ]
}
if [ -n "${ZENREI_URL:-}" ]; then
  if [ -z "${ZENREI_SHA256:-}" ]; then
    echo "Set the CI variable ZENREI_SHA256 to the sum of the file at ZENREI_URL." >&2
    exit 1
  fi
  # A cached program is checked like a new one.
  if ! has_pinned_sum "$zenrei"; then
    rm -rf .zenrei-bin
    mkdir -p .zenrei-bin/bin
    curl --silent --show-error --fail --location --retry 3 --max-time 600 \
      --output .zenrei-bin/download "$ZENREI_URL"
    if ! has_pinned_sum .zenrei-bin/download; then
      rm .zenrei-bin/download
      echo "Not installed: the file at ZENREI_URL does not have the sum in ZENREI_SHA256." >&2
      exit 1
    fi
    mv .zenrei-bin/download "$zenrei"
  fi
  chmod +x "$zenrei"
  if ! "$zenrei" --version; then
    echo "ZENREI_URL must be the bare program for this machine, and not an archive." >&2
    exit 1
  fi
elif [ -n "${ZENREI_GIT:-}" ]; then
  # Cargo does not replace a program that it did not install.
  [ -f .zenrei-bin/.crates.toml ] || rm -rf .zenrei-bin
  cargo install --locked --root .zenrei-bin --git "$ZENREI_GIT" ${ZENREI_REV:+--rev "$ZENREI_REV"} zenrei
else
  echo "Set the CI variable ZENREI_GIT to the git URL that zenrei is compiled from," \
    "or ZENREI_URL and ZENREI_SHA256 to a release." >&2
  exit 1
fi
