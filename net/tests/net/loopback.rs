//! Pods over real sockets on loopback.

use std::time::{Duration, Instant};

use rummage_engine::bot::Level;
use rummage_engine::catalog::{Catalog, starter_decks};
use rummage_engine::rules::PlayerId;
use rummage_engine::{Deal, DealState, Dealing, Match, Promise, Request, Terms, Update};
use rummage_net::*;
use tempfile::TempDir;

#[track_caller]
fn find<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[track_caller]
fn room(pod: &Pod, wanted: impl Fn(&Room) -> bool) -> Room {
    find(|| pod.state().room.filter(|room| wanted(room))).as_ref().clone()
}

/// A host and guests, in the order of their seats, in a room of three.
fn pods<const GUESTS: usize>(folder: &TempDir) -> (Pod, [Pod; GUESTS]) {
    let client = || Client::new(Player::open(folder.path()).unwrap(), Catalog::starter(), || {});
    let settings = PodSettings { seats: 3, ..PodSettings::default() };
    let host = Pod::host(&client(), HostOptions { settings, password: None, exposure: Exposure::loopback() }).unwrap();
    room(&host, |_| true);
    let guests = [(); GUESTS].map(|()| {
        let guest = Pod::join(&client(), find(|| host.state().invite), JoinOptions::default());
        room(&guest, |_| true);
        guest
    });
    (host, guests)
}

fn start(pods: &[&Pod]) -> Vec<Match> {
    for (pod, deck) in pods.iter().zip(starter_decks()) {
        pod.choose_deck(deck, Reveal::Commander);
        pod.set_ready(true);
    }
    room(pods[0], |room| room.obstacle().is_none());
    pods[0].send(Command::Start);
    pods.iter().map(|pod| find(|| pod.take_match())).collect()
}

/// The deals that a player knows of, once they are as wanted.
#[track_caller]
fn deals(game: &Match, wanted: impl Fn(&[Deal]) -> bool) -> Vec<Deal> {
    find(|| match game.poll()? {
        Update::Snapshot(snapshot) => Some(snapshot.status.politics_view.deals).filter(|deals| wanted(deals)),
        Update::Refused(why) => panic!("{why}"),
        _ => None,
    })
}

#[test]
fn two_guests_make_a_deal_and_the_host_sees_it_unless_it_is_secret() {
    let folder = tempfile::tempdir().unwrap();
    let (host, [bo, cy]) = pods(&folder);
    let games = start(&[&host, &bo, &cy]);
    let parties = vec![PlayerId(1), PlayerId(2)];
    let promises = parties.iter().map(|party| (*party, Promise::NoAttack)).collect();
    let open = Terms { parties, promises, turns: 6, ..Terms::default() };
    for terms in [Terms { secret: true, ..open.clone() }, open.clone()] {
        let is_in = |state: DealState| {
            let terms = terms.clone();
            move |deals: &[Deal]| deals.last().is_some_and(|deal| deal.terms == terms && deal.state == state)
        };
        games[1].send(Request::Deal(Dealing::Propose(terms.clone())));
        let offer = deals(&games[2], is_in(DealState::Offered(vec![PlayerId(2)]))).pop().unwrap();
        assert_eq!(offer.proposer, PlayerId(1));
        games[2].send(Request::Deal(Dealing::Accept(offer.id)));
        assert_eq!(deals(&games[1], is_in(DealState::InForce)), deals(&games[2], is_in(DealState::InForce)));
    }
    let known = deals(&games[0], |deals| deals.iter().any(|deal| deal.state == DealState::InForce));
    assert_eq!(known.into_iter().map(|deal| deal.terms).collect::<Vec<_>>(), [open]);
}

#[test]
fn the_owner_sets_a_bots_level_until_the_game_starts() {
    let folder = tempfile::tempdir().unwrap();
    let (host, [guest]) = pods(&folder);
    let level = |room: &Room| room.seated(2)?.bot;
    let refusal = |pod: &Pod, seat| {
        pod.send(Command::Level { seat, level: Level::Easy });
        find(|| pod.take_notice())
    };
    assert_eq!([1, 2, 99].map(|seat| refusal(&host, seat)), ["No bot has that seat."; 3]);
    let deck = DeckChoice::new(&starter_decks()[4], Reveal::List, &Catalog::starter());
    host.send(Command::Bot { seat: 2, level: Level::Easy, deck });
    let before = room(&guest, |room| level(room) == Some(Level::Easy));
    host.send(Command::Level { seat: 2, level: Level::Hard });
    let after = room(&guest, |room| level(room) == Some(Level::Hard));
    assert_eq!(after.seated(2), Some(&Member { bot: Some(Level::Hard), ..before.seated(2).unwrap().clone() }));
    assert_eq!(refusal(&guest, 2), "Only the room's owner can do that.");

    let _games = start(&[&host, &guest]);
    assert_eq!(refusal(&host, 2), "That can't be changed until the next game.");
    assert_eq!(level(&room(&guest, |room| room.stage == Stage::Playing)), Some(Level::Hard));
}
