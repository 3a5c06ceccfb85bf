#!/usr/bin/env bash
# nat.sh RUMMAGE: pods behind real NAT, in network namespaces that lead nowhere else. Linux only.
# Needs iproute2 and nftables. With miniupnpd on the PATH it tries port mapping too.
#
#   ana, cy (192.168.1.x) - router1 - internet, with the server - router2 - bo (192.168.2.2)
if [ -z "${RUMMAGE_OWN_NAMESPACES:-}" ]; then
    RUMMAGE_OWN_NAMESPACES=1 exec unshare --map-root-user --net --mount "$0" "$@"
fi
source "$(dirname "$0")/common.sh"
[ -z "$(ip route show)" ] || fail "this is not a fresh network namespace"
unset RUMMAGE_LOOPBACK_ONLY
mount -t tmpfs none /run

# plug MACHINE INTERFACE ADDRESS OWNER: cables a machine to the bridge of another.
plug() {
    ip -n "$1" link add "$2" type veth peer name "to-$1" netns "$4"
    ip -n "$4" link set "to-$1" master bridge0 up
    ip -n "$1" address add "$3/24" dev "$2"
    ip -n "$1" link set "$2" up
}

for machine in internet router1 router2 ana bo cy; do
    ip netns add $machine
    ip -n $machine link set lo up
done
# miniupnpd refuses the ranges that are kept for examples.
for bridge in internet=11.0.0.100 router1=192.168.1.1 router2=192.168.2.1; do
    ip -n "${bridge%=*}" link add bridge0 up type bridge
    ip -n "${bridge%=*}" address add "${bridge#*=}/24" dev bridge0
done
for number in 1 2; do
    plug router$number wan 11.0.0.$number internet
    ip netns exec router$number sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
done
for home in ana=1.2 cy=1.3 bo=2.2; do
    address=${home#*=}
    plug "${home%=*}" eth0 "192.168.$address" "router${address%.*}"
    ip -n "${home%=*}" route add default via "192.168.${address%.*}.1"
done

# nat [random]: both routers let in only answers. `random` gives each destination another outer port.
nat() {
    for router in router1 router2; do
        ip netns exec $router nft -f - <<RULES
flush ruleset
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain input { type filter hook input priority 0; iifname wan drop; }
    chain forward { type filter hook forward priority 0; jump miniupnpd; iifname wan ct state new drop; }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; oifname wan masquerade ${1:-}; }
}
RULES
    done
}

# game TITLE GUEST ROUTE HOST_OPTIONS...: Ana hosts, and the guest must get in by that route and finish the game.
port=5000
game() {
    local title=$1 guest=$2 route=$3 invite
    shift 3
    port=$((port + 1))
    inside=ana start ana host --listen "[::]:$port" --seats 2 --new "$@"
    invite=$(field ana invite)
    if [ "$guest" = cy ]; then
        inside=cy start search pods --lan
        invite=$(field search invite)
    fi
    inside=$guest start "$guest" join "$invite" --deck "Token Triumph" --stats
    result=$(agree ana "$guest")
    [ "$(field "$guest" route)" = "$route" ] || fail "$title: the route is not $route"
    echo "$title: $route, $(field "$guest" bytes) bytes, $result"
    echo "    $(field ana reach)"
}

nat
inside=ana start alone host --listen "[::]:$port" --seats 2 --map-port
inside=bo start bo join "$(field alone invite)"
wait $! && fail "Bo got in with no help, so the NAT is not real"
echo "No help: $(cat "$work/bo.err")"
echo "    $(field alone reach)"

inside=internet start server serve --listen 11.0.0.100:47470
server=$(field server address)
game "Two ordinary NATs" bo punched --server "$server"
nat random
game "Two symmetric NATs" bo relayed --server "$server"
game "Found on the LAN" cy direct --lan

if ! command -v miniupnpd >/dev/null; then
    echo "Port mapping was not tried: there is no miniupnpd."
    exit
fi
for protocol in PCP NAT-PMP UPnP; do
    nat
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
    ip netns exec router1 miniupnpd -d -f "$work/router.conf" -P "$work/$protocol.pid" 2>"$work/router.err" &
    router=$!
    sleep 1
    game "A router with $protocol" bo direct --map-port
    field ana reach | grep -q "by $protocol" || fail "the port was not opened by $protocol"
    sleep 3
    ! ip netns exec router1 nft list ruleset | grep -q "dport $port" || fail "the port was left open"
    kill $router
    wait $router || true
done
