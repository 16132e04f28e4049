#!/usr/bin/env bash
# Usage: main-job.sh COMMAND...
# Works the demo that COMMAND opens, as a person would, then sees that a second run needs nobody.
set -euo pipefail
if [[ -z ${IN_SESSION:-} ]]; then
    IN_SESSION=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' dbus-run-session "$0" "$@"
fi

scratch=$(mktemp -d)
export BATON_HOME=$scratch/home XDG_RUNTIME_DIR=$scratch XDG_DATA_HOME=$scratch
trap 'jobs -p | xargs -r kill 2>/dev/null || true; tail -n 20 "$scratch/output"' EXIT

await() {
    until "$@" >/dev/null 2>&1; do
        [[ -z ${console:-} ]] || kill -0 "$console"
        ((SECONDS < 1800)) || { echo "Gave up waiting for: $*" >&2; exit 1; }
        sleep 0.1
    done
}
has_keyring() { dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetNameOwner string:org.freedesktop.secrets; }
has_request() { [[ $(xdotool getactivewindow getwindowname) == 'Baton (1)' ]]; }
broker_says() {
    curl -s -H "Authorization: Bearer $(jq -r .token "$BATON_HOME/endpoint.json")" "$(jq -r .url "$BATON_HOME/endpoint.json")$1" | grep -q "$2"
}

openbox --sm-disable &
gnome-keyring-daemon --foreground --unlock --components=secrets < <(printf test) >/dev/null &
await has_keyring
await xdotool get_desktop

"$@" >"$scratch/output" 2>&1 &
console=$!
await has_request
xdotool key ctrl+n
await broker_says /api/takeovers '"status":"active"'
xdotool type pass.the.baton
xdotool key Return
await broker_says /v1/sessions '"title":"Invoices'
xdotool key ctrl+Return
await grep -q 'signed in as ops@example.com.*The login is saved' "$scratch/output"
kill "$console"
wait "$console"

"$@" >"$scratch/output" 2>&1 &
console=$!
await grep -q 'It needed nobody' "$scratch/output"
