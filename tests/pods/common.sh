# What the pod scripts share. Each takes the program to try as its first argument.
set -euo pipefail

rummage=$(realpath "${1:?give the path of rummage}")
work=$(mktemp -d)
finish() {
    local running
    running=$(jobs -p)
    [ -z "$running" ] || kill $running 2>/dev/null || true
    wait 2>/dev/null || true
    rm -rf "$work"
}
trap finish EXIT

fail() {
    echo "FAILED: $*" >&2
    tail -n 5 "$work"/*.out "$work"/*.err >&2
    exit 1
}

# start NAME ARGUMENTS...: runs rummage in the background, with NAME's data folder, in the namespace $inside if set.
start() {
    local name=$1
    shift
    : >"$work/$name.out"
    RUMMAGE_HOME="$work/$name" ${inside:+ip netns exec "$inside"} "$rummage" --json "$@" \
        >"$work/$name.out" 2>"$work/$name.err" &
}

# field NAME FIELD: waits until NAME has printed that field, and prints its value.
field() {
    for _ in $(seq 3000); do
        grep -oP -m1 "\"$2\":\"?\K((?<=\")[^\"]*|[^,}]*)" "$work/$1.out" && return
        grep -q '^error' "$work/$1.err" && break
        sleep 0.1
    done
    fail "$1 printed no $2"
}

# agree NAME...: waits for their results, and prints the one that they share.
agree() {
    local name results
    for name in "$@"; do field "$name" turns >/dev/null; done
    results=$(for name in "$@"; do tail -n 1 "$work/$name.out"; done | sort -u)
    [ "$(wc -l <<<"$results")" = 1 ] || fail "they disagree: $results"
    echo "$results"
}
