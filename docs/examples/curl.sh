#!/bin/sh
# Asks for a person in a browser that is already running, waits, and prints the takeover. It needs jq.
# Usage: BATON_URL=... BATON_TOKEN=... CDP_URL=http://127.0.0.1:9222 curl.sh [REQUEST.json]
set -eu

api() { curl --silent --show-error --fail-with-body -H "Authorization: Bearer $BATON_TOKEN" "$@"; }

route=$BATON_URL/api/agents/example/browser/run-$$/takeover
request=$(if [ $# -gt 0 ]; then cat "$1"; else echo '{"reason": "Please sign in"}'; fi)
takeover=$(api "$route" -d "$(printf %s "$request" | jq '.cdp_url = env.CDP_URL')") || { echo "$takeover" >&2; exit 1; }
field() { printf %s "$takeover" | jq -r ".$1"; }

# A workflow node whose condition picks no takeover is "skipped": nobody was asked.
while [ "$(field status)" = pending ] || [ "$(field status)" = active ]; do
    takeover=$(api "$route/$(field takeover_id)?wait=50")
done
printf '%s\n' "$takeover"
[ "$(field status)" = completed ] || [ "$(field status)" = skipped ]
