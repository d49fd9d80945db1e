if [ ! -f public/zenrei-encrypted.json ]; then
  echo "Not published: public/ is not an encrypted site." >&2
  exit 1
fi
