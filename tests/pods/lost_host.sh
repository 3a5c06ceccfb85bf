#!/usr/bin/env bash
# lost_host.sh RUMMAGE [GAMES]: four processes play, and the host is killed for good. The other three must finish and agree.
source "$(dirname "$0")/common.sh"
export RUMMAGE_LOOPBACK_ONLY=1
decks=("First Flight" "Grave Danger" "Chaos Incarnate" "Draconic Destruction" "Token Triumph")

for game in $(seq "${2:-1}"); do
    for seat in 0 1 2 3; do
        role=(host --listen 127.0.0.1:0 --seats 4 --grace 5)
        [ $seat = 0 ] || role=(join "$(field "$game-0" invite)")
        start "$game-$seat" "${role[@]}" --deck "${decks[(game + seat) % 5]}" --bot normal --stats
        pids[seat]=$!
    done
    # The copy grows by a line with each decision.
    lines=$((20 + RANDOM % 40))
    until [ "$(cat "$work/$game-1"/players/1/pods/*/sealed 2>/dev/null | wc -l)" -ge $lines ]; do sleep 0.05; done
    kill -9 "${pids[0]}"
    wait "${pids[0]}" 2>/dev/null || true
    ! grep -q turns "$work/$game"-?.out || fail "the game was over before its host was killed"
    result=$(agree "$game"-{1,2,3})
    for pid in "${pids[@]:1}"; do wait "$pid" || fail "a process ended with an error"; done
    echo "$result, shuffle:" $(for seat in 1 2 3; do field "$game-$seat" shuffle; done) \
        "bytes:" $(for seat in 1 2 3; do field "$game-$seat" bytes; done)
done
