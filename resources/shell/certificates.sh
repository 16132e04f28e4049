# Moves the PKCS #12 files in a browser's temporary home into its NSS database, then becomes the browser.
#
# Arguments: BROWSER [FLAG...]
# shellcheck shell=sh

store=sql:$HOME/.pki/nssdb

certutil -N -d "$store" --empty-password || exit
for file in "$HOME"/*.p12; do
    pk12util -d "$store" -i "$file" -W '' || exit
    rm -- "$file"
done
exec "$@"
