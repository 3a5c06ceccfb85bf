# A small internet in network namespaces that lead nowhere else. Linux only. Source it first.
#
#   ana, ed (192.168.1.x) - router1 -+- internet (11.0.0.x): coturn twice, a DHT of 8 libtorrent nodes, a server
#   bo, cy, di (192.168.N.2) - routerN -+
#
# Needs Debian's iproute2, nftables, conntrack, coturn and python3-libtorrent.
if [ -z "${RUMMAGE_OWN_NAMESPACES:-}" ]; then
    RUMMAGE_OWN_NAMESPACES=1 exec unshare --map-root-user --net --mount "$0" "$@"
fi
source "$(dirname "$0")/common.sh"
[ -z "$(ip route show)" ] || fail "this is not a fresh network namespace"
unset RUMMAGE_LOOPBACK_ONLY
export RUMMAGE_STUN=11.0.0.101:3478,11.0.0.102:3478 RUMMAGE_DHT=11.0.0.111:6881
mount -t tmpfs none /run

declare -A home=([ana]=1 [bo]=2 [cy]=3 [di]=4)

# plug MACHINE INTERFACE ADDRESS OWNER: cables a machine to the bridge of another.
plug() {
    ip -n "$1" link add "$2" type veth peer name "to-$1" netns "$4"
    ip -n "$4" link set "to-$1" master bridge0 up
    ip -n "$1" address add "$3/24" dev "$2"
    ip -n "$1" link set "$2" up
}

for machine in internet router{1..4} ana bo cy di ed; do
    ip netns add $machine
    ip -n $machine link set lo up
done
# miniupnpd refuses the ranges that are kept for examples.
ip -n internet link add bridge0 up type bridge
for last in 100 101 102 {111..118}; do ip -n internet address add "11.0.0.$last/24" dev bridge0; done
for player in "${!home[@]}"; do
    number=${home[$player]}
    ip -n "router$number" link add bridge0 up type bridge
    ip -n "router$number" address add "192.168.$number.1/24" dev bridge0
    plug "router$number" wan "11.0.0.$number" internet
    ip netns exec "router$number" sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
    plug "$player" eth0 "192.168.$number.2" "router$number"
    ip -n "$player" route add default via "192.168.$number.1"
done
plug ed eth0 192.168.1.3 router1
ip -n ed route add default via 192.168.1.1

ip netns exec internet turnserver -n --stun-only --no-cli --no-tcp --no-tls --no-dtls -L 11.0.0.101 -L 11.0.0.102 \
    --log-file stdout --pidfile "$work/coturn.pid" --db "$work/coturn.db" >"$work/coturn.log" 2>&1 &

# One session for each node. They share a network, which a node would otherwise hold against the others.
ip netns exec internet /usr/bin/python3 - >"$work/dht.log" 2>&1 <<'PYTHON' &
import time
import libtorrent

addresses = [f"11.0.0.{last}" for last in range(111, 119)]
off = ["enable_lsd", "enable_upnp", "enable_natpmp", "dht_restrict_routing_ips", "dht_restrict_search_ips", "dht_ignore_dark_internet"]
settings = dict.fromkeys(off, False) | {"enable_dht": True, "dht_bootstrap_nodes": ""}
nodes = [libtorrent.session(settings | {"listen_interfaces": f"{address}:6881"}) for address in addresses]
time.sleep(1)
for node, own in zip(nodes, addresses):
    for address in set(addresses) - {own}:
        node.add_dht_node((address, 6881))
time.sleep(2)
print("ready", flush=True)
time.sleep(24 * 3600)
PYTHON
for _ in $(seq 300); do grep -q ready "$work/dht.log" && break || sleep 0.1; done
grep -q ready "$work/dht.log" || fail "the DHT did not start: $(cat "$work/dht.log")"

# nat PLAYER KIND: sets up that player's router afresh.
#   ordinary   keeps one outer port, and lets in only the address and port that were sent to (port-restricted cone)
#   lenient    lets in any port of an address that was sent to (address-restricted cone)
#   symmetric  gives each destination another outer port
#   forwarded  is ordinary, with UDP port 47471 forwarded by hand
nat() {
    local number=${home[$1]} incoming= ports=
    case $2 in
    lenient) incoming="iifname wan udp dport . ip saddr @called dnat ip to 192.168.$number.2;" ;;
    forwarded) incoming="iifname wan udp dport 47471 dnat ip to 192.168.$number.2;" ;;
    symmetric) ports=random ;;
    esac
    ip netns exec "router$number" nft -f - <<RULES
flush ruleset
table inet filter {
    set called { type inet_service . ipv4_addr; flags dynamic; }
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain input { type filter hook input priority 0; iifname wan drop; }
    chain forward {
        type filter hook forward priority 0
        jump miniupnpd
        oifname wan add @called { udp sport . ip daddr }
        ct status dnat accept
        iifname wan ct state new drop
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; $incoming }
    chain postrouting { type nat hook postrouting priority 100; oifname wan masquerade $ports; }
}
RULES
    ip netns exec "router$number" conntrack -F 2>/dev/null
}

# seat PLAYER KIND ARGUMENTS...: a new player behind such a router runs `host` or `join`.
declare -A pid
seat() {
    local player=$1 kind=$2 typed=()
    shift 2
    [ "$kind" = same ] || nat "$player" "$kind"
    [ "$kind" != forwarded ] || typed=(--public-address "11.0.0.${home[$player]}")
    rm -rf "${work:?}/$player"
    inside=$player start "$player" "$@" --name "$player" --stats "${typed[@]}"
    pid[$player]=$!
}

# Ends whoever is still playing.
clear_seats() {
    kill "${pid[@]}" 2>/dev/null || true
    wait "${pid[@]}" 2>/dev/null || true
    pid=()
}

# seated PLAYER: waits until they are in the room.
seated() {
    until compgen -G "$work/$1/players/1/pods/*/seat.json" >/dev/null; do
        kill -0 "${pid[$1]}" 2>/dev/null || return 1
        sleep 0.2
    done
}
