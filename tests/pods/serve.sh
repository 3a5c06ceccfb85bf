#!/usr/bin/env bash
# serve.sh RUMMAGE CROWD [PODS]: the memory and processor time of a server that runs many pods at once. Linux only.
# CROWD is built by `cargo build --release -p rummage-net --example crowd`.
source "$(dirname "$0")/common.sh"
ulimit -n 4096

start server serve --listen 127.0.0.1:0
server=$!
"$2" "$(field server address)" "${3:-100}"
peak=$(awk '/VmHWM/ { print int($2 / 1024) }' "/proc/$server/status")
seconds=$(awk -v tick="$(getconf CLK_TCK)" '{ print int(($14 + $15) / tick) }' "/proc/$server/stat")
echo "The server took $peak MiB at most, and $seconds s of processor time."
[ "$peak" -lt 953 ] || fail "that is over 1 GB"
