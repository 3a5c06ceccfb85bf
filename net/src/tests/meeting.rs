//! One invite and no server: STUN, the DHT, punched holes and players who relay.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::io::IoSliceMut;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytecodec::{DecodeExt, EncodeExt};
use mainline::{Id, MutableItem};
use quinn::udp::{RecvMeta, Transmit};
use stun_codec::rfc5389::{Attribute, attributes::XorMappedAddress};
use stun_codec::{Message, MessageClass, MessageDecoder, MessageEncoder};

use super::*;
use crate::chat::Channel;
use crate::client::Shared;
use crate::peers::{DhtNodes, Peers};
use crate::quic::{Endpoint, by_introduction};
use crate::wire::{Hello, PeerHello};

/// A STUN server and a DHT.
struct Services<'a> {
    world: &'a World,
    stun: SocketAddr,
    items: Arc<Mutex<BTreeMap<Id, MutableItem>>>,
}

impl Services<'_> {
    fn start(world: &World) -> Services<'_> {
        let stun = SocketAddr::new(world.address(), 3478);
        let socket = internet::bind(&world.internet, Arc::new(stun.ip().into()), stun.port(), Router::None).unwrap();
        tokio::spawn(async move {
            loop {
                let (mut bytes, mut meta) = ([0; 1500], [RecvMeta::default()]);
                poll_fn(|it| socket.poll_recv(it, &mut [IoSliceMut::new(&mut bytes)], &mut meta)).await.unwrap();
                let [RecvMeta { addr: destination, len, .. }] = meta;
                let request = MessageDecoder::<Attribute>::new().decode_from_bytes(&bytes[..len]).unwrap().unwrap();
                let mut answer = Message::<Attribute>::new(
                    MessageClass::SuccessResponse,
                    request.method(),
                    request.transaction_id(),
                );
                answer.add_attribute(XorMappedAddress::new(destination));
                let contents = &MessageEncoder::new().encode_into_bytes(answer).unwrap();
                socket
                    .try_send(&Transmit { destination, ecn: None, contents, segment_size: None, src_ip: None })
                    .unwrap();
            }
        });
        world.net().lag = Duration::from_millis(40);
        Services { world, stun, items: Arc::default() }
    }

    fn machine(&self, name: &str, router: Router) -> Machine {
        let mut machine = self.world.behind(name, router);
        let access = &mut machine.client.network.access;
        (access.stun_servers, access.dht) = (vec![self.stun.to_string()], Some(DhtNodes::Memory(self.items.clone())));
        machine
    }
}

/// Every pod has its first view of the game.
async fn start(world: &World, pods: &[&Pod]) {
    world.start(pods).await;
    for pod in pods {
        world.snapshot(&world.find(|| pod.take_match()).await, |_| true).await;
    }
}

async fn failure(world: &World, machine: &Machine, invite: Invite) -> String {
    let pod = Pod::join(&machine.client, invite, JoinOptions::default());
    let why = world.ending(&pod).await;
    pod.state().explain(why)
}

#[test]
fn four_players_behind_four_routers_start_a_game_from_one_invite() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let host = world.host(&services.machine("Ana", Router::Cone), settings(4)).await;
        let join = |name| {
            let client = services.machine(name, Router::Cone).client;
            world.entered(Pod::join(&client, host.state().invite.unwrap(), JoinOptions::default()))
        };
        let (bo, cy, di) = tokio::try_join!(join("Bo"), join("Cy"), join("Di")).unwrap();
        start(world, &[&host, &bo, &cy, &di]).await;
        assert_eq!([&bo, &cy, &di].map(|pod| pod.state().route), [Some(Route::Punched); 3]);
        for pod in [&host, &bo] {
            let told = pod.state().reach.unwrap().to_string();
            assert!(told.contains(&services.stun.to_string()) && told.contains("the BitTorrent DHT"), "{told}");
        }
    });
}

#[test]
fn six_guests_who_search_at_one_time_all_get_in() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let host = world.host(&services.machine("Ana", Router::Cone), settings(7)).await;
        let join = |number| {
            let client = services.machine(&format!("Guest {number}"), Router::Cone).client;
            Pod::join(&client, host.state().invite.unwrap(), JoinOptions::default())
        };
        for pod in (0..6).map(join).collect::<Vec<_>>() {
            let _guest = world.entered(pod).await.unwrap();
        }
    });
}

#[test]
fn a_guest_behind_a_symmetric_router_is_relayed_blind_by_a_player_with_an_open_port() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let host = world.host(&services.machine("Ana", Router::Cone), settings(3)).await;
        let cy = services.machine("Cy", Router::Symmetric);
        let told = failure(world, &cy, host.state().invite.unwrap()).await;
        assert!(told.starts_with("Nobody answered.") && told.contains("and then relays for the rest"), "{told}");

        let bo = world.join(&services.machine("Bo", Router::None), &host).await;
        world.net().tap = Some(Vec::new());
        let cy = world.join(&cy, &host).await;
        cy.say(Channel::Whisper(host.me()), "a plain secret");
        start(world, &[&host, &bo, &cy]).await;
        world.pause(60).await;
        assert_eq!((cy.state().route, cy.state().connection), (Some(Route::Relayed), Connection::Connected));
        assert_eq!(bo.state().reach.unwrap().relaying, 1);
        assert!(lines(&host).iter().any(|line| line.ends_with("a plain secret")));
        assert!(
            !world.net().tap.take().unwrap().iter().any(|packet| packet.windows(12).any(|it| it == b"plain secret"))
        );
    });
}

#[test]
fn a_player_relays_for_nobody_who_lacks_the_invite() {
    simulate(0, async |world| {
        let (host, bo, eve) =
            (world.host(&world.machine("Ana"), settings(3)).await, world.machine("Bo"), world.machine("Eve"));
        let (invite, guest) = (host.state().invite.unwrap(), world.join(&bo, &host).await);
        world.pause(1).await;
        let endpoint =
            Endpoint::open(&eve.client.network, (eve.ip(), 0).into(), eve.client.player.keys(), false).unwrap();
        for (secret, is_helped) in [(None, false), (Some(Token([7; 16])), false), (invite.secret, true)] {
            let link = endpoint.call(guest.state().reach.unwrap().addresses()[0], None).await.unwrap();
            let hello = Hello::Peer(invite.pod, PeerHello::Call(invite.host, secret));
            assert_eq!(by_introduction(&endpoint, link, hello, invite.host).await.is_ok(), is_helped);
        }
    });
}

#[test]
fn an_invite_outlasts_its_hosts_address() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let ana = services.machine("Ana", Router::Cone);
        let host = world.host(&ana, settings(3)).await;
        let (first, bo) =
            (host.state().invite.unwrap(), world.join(&services.machine("Bo", Router::Cone), &host).await);
        *lock(&ana.ip) = world.address();
        world.until(|| matches!(bo.state().connection, Connection::Reconnecting(_))).await;
        world.until(|| bo.state().connection == Connection::Connected).await;
        assert_ne!(host.state().invite.unwrap().addresses, first.addresses);
        let cy = services.machine("Cy", Router::Cone);
        world.entered(Pod::join(&cy.client, first, JoinOptions::default())).await.unwrap();
    });
}

#[test]
fn an_invite_outlasts_its_host_whether_they_stay_away_or_come_back_as_a_guest() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let ana = services.machine("Ana", Router::Cone);
        let host = world.host(&ana, settings(3)).await;
        let bo = world.join(&services.machine("Bo", Router::Cone), &host).await;
        let cy = world.join(&services.machine("Cy", Router::Cone), &host).await;
        start(world, &[&host, &bo, &cy]).await;
        let (first, old_host) = (host.state().invite.unwrap(), host.me());
        world.pause(2).await;
        world.net().cut.insert(ana.ip());
        let has_new_host = |pod: &Pod| pod.state().connection == Connection::Connected && room(pod).owner != old_host;
        world.until(|| has_new_host(&bo) && has_new_host(&cy)).await;
        let watch = async |name| {
            let (client, options) =
                (services.machine(name, Router::Cone).client, JoinOptions { spectate: true, password: None });
            world.entered(Pod::join(&client, first.clone(), options)).await.unwrap()
        };
        assert!(has_new_host(&watch("Di").await));
        world.net().cut.clear();
        world.until(|| has_new_host(&host)).await;
        assert!(has_new_host(&watch("Ed").await));
    });
}

#[test]
fn damaged_records_are_passed_over_and_written_anew() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let host = world.host(&services.machine("Ana", Router::Cone), settings(3)).await;
        let bo = world.join(&services.machine("Bo", Router::Cone), &host).await;
        let damage = |item: &MutableItem| {
            MutableItem::new_signed_unchecked(*item.key(), [0; 64], &item.value()[1..], item.seq() + 1, item.salt())
        };
        let damaged: BTreeMap<_, _> = lock(&services.items).iter().map(|(id, item)| (*id, damage(item))).collect();
        assert_eq!(damaged.len(), 2);
        *lock(&services.items) = damaged.clone();
        world.join(&services.machine("Cy", Router::Cone), &host).await;
        world.until(|| lock(&services.items).iter().all(|(id, item)| damaged[id] != *item)).await;
        assert_eq!(bo.state().connection, Connection::Connected);
    });
}

#[test]
fn a_record_from_someone_who_only_has_the_invite_leads_nobody_to_them() {
    simulate(0, async |world| {
        let services = Services::start(world);
        let (ana, eve) = (services.machine("Ana", Router::Cone), services.machine("Eve", Router::None));
        let host = world.host(&ana, settings(3)).await;
        let invite = host.state().invite.unwrap();
        world.net().cut.insert(ana.ip());
        drop(host);
        world.pause(60).await;

        let mut forged = Remembered::list(&ana.client.player).0.remove(0);
        forged.invite.host = eve.client.player.key();
        let peers = Peers::open(&eve.client, &mut forged, &Shared::new(&eve.client, PodState::default())).unwrap();
        let (callers, (_open, listing)) = (Arc::new(AtomicUsize::new(0)), tokio::sync::watch::channel(None));
        let counter = callers.clone();
        peers.answer(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
        let before = lock(&services.items).clone();
        peers.publish(listing);
        world.until(|| *lock(&services.items) != before).await;

        let told = failure(world, &services.machine("Bo", Router::Cone), invite).await;
        assert!(told.contains("No host has announced this pod lately."), "{told}");
        assert_eq!(callers.load(Ordering::Relaxed), 0);
    });
}

#[test]
fn nothing_public_is_contacted_by_a_host_on_loopback_nor_by_a_guest_who_is_answered_at_once() {
    simulate(0, async |world| {
        let services = Services::start(world);
        world.net().tap = Some(Vec::new());
        let options = HostOptions { settings: settings(2), password: None, exposure: Exposure::loopback() };
        let host =
            world.entered(Pod::host(&services.machine("Ana", Router::None).client, options).unwrap()).await.unwrap();
        let guest = world.join(&services.machine("Bo", Router::None), &host).await;
        world.pause(60).await;
        assert!(lock(&services.items).is_empty() && guest.state().reach.unwrap().to_string().is_empty());
        assert!(!world.net().tap.take().unwrap().iter().any(|packet| packet.get(4..8) == Some(b"\x21\x12\xa4\x42")));
    });
}

#[test]
fn a_typed_public_address_comes_first_in_the_invite() {
    simulate(0, async |world| {
        let mut ana = world.behind("Ana", Router::Cone);
        ana.client.network.access.public_address = Some("203.0.113.9:5000".parse().unwrap());
        let host = world.host(&ana, settings(2)).await;
        let addresses: Vec<String> = host.state().invite.unwrap().addresses.iter().map(ToString::to_string).collect();
        assert_eq!(addresses, ["203.0.113.9:5000", "192.168.0.2:5000"]);
        assert!(host.state().reach.unwrap().to_string().contains("if your router forwards UDP 203.0.113.9:5000"));
    });
    assert_eq!("example.org".parse::<PublicAddress>().unwrap().port, 47471);
    assert!(["", "a b", "example.org:0"].iter().all(|text| text.parse::<PublicAddress>().is_err()));
}
