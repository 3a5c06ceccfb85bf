#!/usr/bin/env bash
# nat.sh RUMMAGE [PART...]: pods behind real NAT, in the namespaces of namespaces.sh.
# The parts are four, relay, moved, lost, pairs, server, lan and mapping, which needs miniupnpd. The default is all.
# Four-player games are played to the end, or for TURNS turns. The others last two.
source "$(dirname "$0")/namespaces.sh"
shift

# table TITLE PLAYER=KIND:ROUTE...: Ana hosts behind an ordinary NAT, and three guests join at once.
table() {
    local title=$1 guest invite result routes=
    shift
    seat ana ordinary host --max-turns "${TURNS:-1000}"
    invite=$(field ana invite)
    for guest in "$@"; do
        IFS='=:' read -r player kind route <<<"$guest"
        seat "$player" "$kind" join "$invite" --deck "Token Triumph"
    done
    result=$(agree ana bo cy di)
    for guest in "$@"; do
        IFS='=:' read -r player kind route <<<"$guest"
        [[ $(field "$player" route) =~ $route ]] || fail "$title: $player's route is not $route"
        routes+=" $kind: $(field "$player" route),"
    done
    echo "$title:$routes $result"
    echo "    $(field ana reach)"
    clear_seats
}

four() {
    table "Four ordinary NATs" {bo,cy,di}=ordinary:punched
}

relay() {
    table "A symmetric NAT, and a forwarded port" bo=forwarded:punched cy=ordinary:punched di=symmetric:relayed
    table "A symmetric NAT, and a lenient one" bo=lenient:punched cy=ordinary:punched di=symmetric:relayed
}

# The host's router gets another address after the invite was sent.
moved() {
    seat ana ordinary host --seats 2 --max-turns 2
    local invite
    invite=$(field ana invite)
    ip -n router1 address del 11.0.0.1/24 dev wan
    ip -n router1 address add 11.0.0.9/24 dev wan
    nat ana ordinary
    seat bo ordinary join "$invite"
    local result
    result=$(agree ana bo)
    echo "A host at a new address: $(field bo route), $result"
    clear_seats
    ip -n router1 address del 11.0.0.9/24 dev wan
    ip -n router1 address add 11.0.0.1/24 dev wan
}

# The host is killed in mid-game. The others punch to one another, and a spectator comes by the first invite.
lost() {
    local invite player result
    seat ana ordinary host --max-turns 8 --grace 5 --pace 300
    invite=$(field ana invite)
    for player in bo cy di; do seat $player ordinary join "$invite" --pace 300; done
    until grep -qs '"playing":true' "$work"/di/players/1/pods/*/seat.json; do sleep 0.2; done
    sleep 3
    kill -9 "${pid[ana]}"
    wait "${pid[ana]}" 2>/dev/null || true
    seat ed same join "$invite" --spectate
    result=$(agree bo cy di ed)
    echo "The host is killed: $result. The spectator: $(field ed route)"
    clear_seats
}

# Two players alone, so that nobody can relay.
pairs() {
    local kinds=(forwarded lenient ordinary symmetric) host guest row began expected
    printf '| Host \\ guest |'
    printf ' %s |' "${kinds[@]}"
    printf '\n| --- | --- | --- | --- | --- |\n'
    for host in "${kinds[@]}"; do
        row="| $host |"
        for guest in "${kinds[@]}"; do
            seat ana "$host" host --seats 2 --max-turns 2
            seat bo "$guest" join "$(field ana invite)"
            began=$SECONDS
            case $host-$guest in
            ordinary-symmetric | symmetric-ordinary | symmetric-symmetric) expected=none ;;
            *) expected=some ;;
            esac
            if seated bo; then
                began=$((SECONDS - began))
                agree ana bo >/dev/null
                [ $expected = some ] || fail "$guest reached $host, so the NAT is not real"
                row+=" $(field bo route), $began s |"
            else
                [ $expected = none ] || fail "$guest did not reach $host"
                grep -q "symmetric NAT" "$work/bo.err" || fail "the guest was not told why"
                cp "$work/bo.err" "$work/advice"
                row+=" none |"
            fi
            clear_seats
        done
        echo "$row"
    done
    echo "With no route: $(cat "$work/advice")"
}

# duel TITLE KIND ROUTE HOST_OPTIONS...: with no STUN and no DHT, Bo must get in by that route and finish the game.
duel() {
    local title=$1 kind=$2 route=$3 result
    shift 3
    seat ana "$kind" host --seats 2 --max-turns 2 --no-lookup "$@"
    seat bo "$kind" join "$(field ana invite)" --no-lookup
    result=$(agree ana bo)
    [ "$(field bo route)" = "$route" ] || fail "$title: the route is not $route"
    echo "$title: $route, $result"
}

server() {
    inside=internet start server serve --listen 11.0.0.100:47470
    local server=$! address
    address=$(field server address)
    duel "By a server, two ordinary NATs" ordinary punched --server "$address"
    clear_seats
    duel "By a server, two symmetric NATs" symmetric relayed --server "$address"
    clear_seats
    kill $server
    wait $server || fail "the server did not stop cleanly"
}

lan() {
    seat ana ordinary host --seats 2 --max-turns 2 --no-lookup --lan --variant brawl
    field ana invite >/dev/null
    inside=ed start search pods --lan --variant brawl
    seat ed same join "$(field search invite)"
    local result
    result=$(agree ana ed)
    echo "Found on the LAN: $(field ed route), $result"
    clear_seats
}

mapping() {
    local protocol router
    for protocol in PCP NAT-PMP UPnP; do
        nat ana ordinary
        nat bo ordinary
        cat >"$work/router.conf" <<SETTINGS
ext_ifname=wan
listening_ip=bridge0
ipv6_disable=yes
secure_mode=yes
enable_natpmp=$([ $protocol = UPnP ] && echo no || echo yes)
enable_upnp=$([ $protocol = UPnP ] && echo yes || echo no)
uuid=00000000-0000-0000-0000-000000000001
SETTINGS
        # miniupnpd speaks both or neither, so an older router is one that never hears PCP's version 2.
        [ $protocol != NAT-PMP ] || ip netns exec router1 nft add rule inet filter input udp dport 5351 @th,64,8 2 drop
        ip netns exec router1 miniupnpd -d -f "$work/router.conf" -P "$work/$protocol.pid" 2>"$work/router.log" &
        router=$!
        sleep 1
        duel "A router with $protocol" same direct --map-port
        field ana reach | grep -q "by $protocol" || fail "the port was not opened by $protocol"
        wait "${pid[ana]}"
        ! ip netns exec router1 nft list ruleset | grep -q "dport 47471" || fail "the port was left open"
        clear_seats
        kill $router
        wait $router || true
    done
}

[ $# -gt 0 ] || set -- four relay moved lost pairs server lan mapping
for part in "$@"; do
    [[ $part =~ ^(four|relay|moved|lost|pairs|server|lan|mapping)$ ]] || fail "there is no part called $part"
    $part
done
