#!/usr/bin/env bash
# loopback.sh RUMMAGE [GAMES] [KILLS]: four processes play, and each guest's traffic is printed.
# With KILLS, that many times in each game one of the four is killed and started again.
source "$(dirname "$0")/common.sh"
export RUMMAGE_LOOPBACK_ONLY=1
decks=("First Flight" "Grave Danger" "Chaos Incarnate" "Draconic Destruction" "Token Triumph")
kills=${3:-0}

seat() {
    local role=(join "${invite:-}")
    [ "$1" != 0 ] || role=(host --listen 127.0.0.1:0 --seats 4)
    start "$game-$1" "${role[@]}" --deck "${decks[(game + $1) % 5]}" --bot normal --stats --pace $((kills > 0 ? 100 : 0))
    pids[$1]=$!
}

for game in $(seq "${2:-1}"); do
    seat 0
    invite=$(field "$game-0" invite)
    for guest in 1 2 3; do seat $guest; done
    killed=0
    until [ $killed = "$kills" ] || grep -qs '"playing":true' "$work/$game-0"/players/1/pods/*/seat.json; do sleep 0.1; done
    while [ $killed -lt "$kills" ] && sleep "1.$((RANDOM % 10))" && ! grep -q turns "$work/$game"-?.out; do
        victim=$((killed % 2 ? 1 + RANDOM % 3 : 0))
        kill -9 "${pids[victim]}"
        wait "${pids[victim]}" 2>/dev/null || true
        seat $victim
        [ $victim != 0 ] || [ "$(field "$game-0" invite)" = "$invite" ] || grep -q "taken over" "$work/$game-0.out" ||
            fail "the host came back with another invite"
        killed=$((killed + 1))
    done
    result=$(agree "$game"-{0,1,2,3})
    for pid in "${pids[@]}"; do wait "$pid" || fail "a process ended with an error"; done
    echo "$result, $killed kills, guests' bytes:" $(for guest in 1 2 3; do field "$game-$guest" bytes; done)
done
