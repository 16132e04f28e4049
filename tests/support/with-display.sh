#!/usr/bin/env bash
# Runs a command on an X display of its own.
# Usage: with-display.sh WIDTHxHEIGHT COMMAND [ARGUMENT...]
set -euo pipefail
size=$1
shift

# Xvfb claims a free display and then prints its number. xvfb-run guesses the number first, so two runs can collide.
exec {numbers}< <(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 "${size}x24")
server=$!
if ! read -r -u "$numbers" number; then
    echo "Xvfb did not start. To install it: sudo apt install xvfb" >&2
    exit 1
fi
trap 'kill "$server" && wait "$server" || true' EXIT
DISPLAY=:$number "$@"
