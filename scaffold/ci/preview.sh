# An unfinished draft may not build, and must not fail everyone else's requests.
.zenrei-bin/bin/zenrei build --offline --drafts --no-encrypt --out offline ||
  echo "There is no preview, since a draft has the errors above."
