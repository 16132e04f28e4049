# Runs one browser for as long as standard input stays open, then ends it and removes its folder.
# Baton holds the other end of that pipe, so this also happens when Baton is killed outright.
#
# Arguments: FOLDER XVFB SCREEN BROWSER [FLAG...], with XVFB empty unless a private display is wanted.
# Descriptors 3 and 4 are the browser's debugging pipe. Nothing else may keep them open, or Baton would
# not notice the browser's end.
# shellcheck shell=sh

folder=$1 xvfb=$2 screen=$3
shift 3

finish() {
    exec >/dev/null 2>&1
    trap '' HUP INT TERM
    [ -z "${browser:-}" ] || kill -s KILL -- "-$browser" "$browser"
    [ -z "${display:-}" ] || kill "$display"
    wait
    # The browser's helpers may write for a moment longer.
    for _ in 1 2 3 4 5; do
        rm -rf -- "$folder" && break
        sleep 0.2
    done
}
trap finish EXIT
trap exit HUP INT TERM

if [ -n "$xvfb" ]; then
    mkfifo "$folder/display"
    # Without GLX it starts four times as fast, and without a background the screen takes no memory.
    "$xvfb" -displayfd 5 -auth "$folder/Xauthority" -nolisten tcp -noreset -nocursor -extension GLX \
        -background none -screen 0 "$screen" 3>&- 4>&- 5>"$folder/display" &
    display=$!
    read -r number <"$folder/display" || exit
    export DISPLAY=":$number" XAUTHORITY="$folder/Xauthority"
    echo "Display $DISPLAY" >&2
fi

setsid "$@" </dev/null &
browser=$!
exec 3>&- 4>&-
read -r _
