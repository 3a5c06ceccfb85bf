//! Reads every message that a guest and a spectator are sent in whole games.
//!
//! Each card of these decks has a name of its own, and none reveals a card or takes one back from a public zone. So a
//! name is secret exactly while its card is in a library or in someone else's hand, whatever the views think.

use std::collections::BTreeSet;
use std::net::Ipv4Addr;

use rummage_engine::catalog::{Deck, DeckCard, Progress};
use rummage_engine::model::Zone;
use rummage_engine::rules::Game;
use rummage_engine::{Preferences, Request};
use serde_json::{Value, json};

use super::*;
use crate::guest::{Guest, GuestEvent, Input, Memory};
use crate::host::{Host, HostState};
use crate::wire::{Join, ToGuest};

const SEATS: usize = 4;
const KINDS: [(&str, &str, &str); 9] = [
    ("Land", "", "{T}: Add {G}."),
    ("Land", "", "{T}: Add {G}."),
    ("Land", "", "When this land enters, scry 1.\n{T}: Add {G}."),
    ("Creature — Bear", "{1}{G}", "When this creature enters, draw a card."),
    ("Creature — Ox", "{9}{9}{G}", ""),
    ("Sorcery", "{G}", "Scry 2, then draw a card."),
    ("Sorcery", "{1}{G}", "Search your library for a card, put that card into your hand, then shuffle."),
    ("Sorcery", "{1}{G}", "Each opponent discards a card."),
    ("Instant", "{G}", "Draw two cards, then discard a card."),
];

/// The host knows none of them, so each is lent.
pub fn deck(seat: usize) -> (Deck, Catalog) {
    let card = |(number, (types, cost, text)): (usize, &(&str, &str, &str))| {
        let size = types.starts_with("Creature").then_some("4");
        json!({ "name": format!("Secret{seat}x{number:02}"), "layout": "normal", "type_line": types, "mana_cost": cost,
            "oracle_text": text, "power": size, "toughness": size })
    };
    let cards: Vec<Value> = KINDS.iter().cycle().take(99).enumerate().map(card).collect();
    let catalog = Catalog::from_reader(json!(cards).to_string().as_bytes(), &Progress::default()).unwrap();
    let deck = Deck {
        format: Default::default(),
        main: cards.iter().map(|card| DeckCard::new(1, card["name"].as_str().unwrap())).collect(),
        ..Deck::default()
    };
    assert_eq!(deck.check(&catalog).assisted, [""; 0]);
    (deck, catalog)
}

pub fn names_in(json: &str) -> impl Iterator<Item = &str> {
    json.match_indices("Secret").map(|(at, _)| &json[at..at + "Secret0x00".len()])
}

/// Every seed of a generator, as JSON.
fn generators(value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.get("seed").map(Value::to_string).into_iter().chain(fields.values().flat_map(generators)).collect()
        }
        Value::Array(items) => items.iter().flat_map(generators).collect(),
        _ => Vec::new(),
    }
}

fn hidden(game: &Game) -> BTreeSet<&'static str> {
    [Zone::Library, Zone::Hand]
        .into_iter()
        .flat_map(|zone| game.inspect_zone(zone))
        .map(|id| game.inspect(id).name())
        .collect()
}

#[derive(Default)]
struct Findings {
    messages: usize,
    public_names: usize,
    /// Each with the guest that was sent it. The last guest is the spectator.
    leaks: BTreeSet<(usize, String)>,
}

fn audit(seed: u64, shows_hand: bool, findings: &mut Findings) {
    let (entropy, now) = (|who: usize| Digest::hash("audit", &[&seed.to_le_bytes(), &who.to_le_bytes()]), now());
    let keys: Vec<Key> = (0..=SEATS).map(|who| Token([who as u8; 32])).collect();
    let rules = HouseRules { life: Some(12), max_turns: shows_hand.then_some(4), ..HouseRules::default() };
    let settings = PodSettings { rules, legal_decks_only: false, starts_when_ready: true, ..settings(SEATS) };
    let state = HostState::new(keys[0], keys[0], settings, None, entropy(8)).unwrap();
    let (pod, secret) = (state.pod, Some(state.secret));
    let mut host = Host::new(state, None, STARTERS.clone(), entropy(9), now);
    let mut guests: Vec<Guest> =
        (0..=SEATS).map(|who| Guest::new(keys[who], Memory::default(), entropy(who))).collect();
    let join = |who| Join {
        pod,
        secret,
        password: None,
        profile: Profile::default(),
        spectate: who == SEATS,
        unaided: false,
        heard: 0,
    };
    for (who, guest) in guests.iter_mut().enumerate() {
        host.open(who as u64, keys[who], Ipv4Addr::LOCALHOST.into(), join(who), now);
        let advisor = Some([Level::Normal, Level::Random][who % 2]);
        guest.input(
            Input::Play(Request::Prefer(Preferences { advisor, pace: Duration::ZERO, ..Preferences::default() })),
            now,
        );
        if who < SEATS {
            let (deck, catalog) = deck(who);
            guest.input(Input::Deck(DeckChoice::new(&deck, Reveal::Statistics, &catalog)), now);
        }
    }
    let (mut during_the_game, mut needles, mut answered) = (String::new(), Vec::new(), [None; SEATS + 1]);
    for step in 1.. {
        let now = now + Duration::from_secs(step);
        assert!(step < 100_000, "the game is stuck");
        if step % 200 == 0 {
            // What is sent on coming back is read too.
            let who = (step / 200) as usize % guests.len();
            guests[who].disconnected();
            host.closed(who as u64, now);
            while host.poll().is_some() {}
            host.open(who as u64, keys[who], Ipv4Addr::LOCALHOST.into(), join(who), now);
            answered[who] = None;
        }
        host.advance(now);
        host.show_views();
        if let Some(table) = host.table().filter(|_| needles.is_empty()) {
            needles = generators(&json!(table.game()));
            assert!(!needles.is_empty());
        }
        let (still_hidden, is_over) = (host.table().map(|table| hidden(table.game())), host.stage() == Stage::Over);
        while let Some((who, message)) = host.poll() {
            let message = match message.unwrap() {
                // The transcript is all secrets, and is for the players once the game is over.
                ToGuest::Shares(shares, Some(_)) if is_over && who < SEATS as u64 => ToGuest::Shares(shares, None),
                other => other,
            };
            let (who, json) = (who as usize, json!(message).to_string());
            findings.messages += 1;
            for name in names_in(&json).filter(|name| !name.starts_with(&format!("Secret{who}"))) {
                match still_hidden.as_ref().is_none_or(|hidden| hidden.contains(name)) {
                    true => _ = findings.leaks.insert((who, name.to_owned())),
                    false => findings.public_names += 1,
                }
            }
            let message: ToGuest = serde_json::from_str(&json).unwrap();
            match &message {
                ToGuest::Shares(shares, _) if is_over => {
                    needles.extend(shares.iter().map(Digest::to_string));
                    needles
                        .extend([json!(shuffle::seed(shares)).to_string(), Token(shuffle::seed(shares).0).to_string()]);
                }
                _ => during_the_game += &json,
            }
            guests[who].handle(message, now).unwrap();
        }
        if is_over {
            break;
        }
        for (who, guest) in guests.iter_mut().enumerate() {
            while let Some(events) = guest.poll_event() {
                match events {
                    GuestEvent::Room(room) if room.stage == Stage::Gathering && who < SEATS => {
                        guest.input(Input::Ready(true), now)
                    }
                    GuestEvent::Game if who == 2 => guest.input(Input::Play(Request::ShowHand(shows_hand)), now),
                    GuestEvent::Update(Update::Snapshot(snapshot)) => {
                        // Its own library is known to a seat only as far as it has looked, which is never far.
                        assert!(snapshot.view.players.iter().all(|player| player.library.len() <= 20));
                        if let Some(it) =
                            snapshot.question.filter(|it| answered[who].replace(it.number) != Some(it.number))
                        {
                            guest.input(
                                Input::Play(Request::Answer { question: it.number, answer: it.advice.unwrap() }),
                                now,
                            );
                        }
                    }
                    _ => {}
                }
            }
            std::iter::from_fn(|| guest.poll()).for_each(|message| host.handle(who as u64, message, now));
        }
    }
    let needles: BTreeSet<String> = needles.into_iter().collect();
    assert!(needles.len() > SEATS + 2);
    assert_eq!(needles.iter().find(|needle| during_the_game.contains(*needle)), None);
}

/// `RUMMAGE_SECRET_SEEDS=0..50` plays more games.
#[test]
fn no_guest_or_spectator_is_sent_a_hidden_card_or_a_generator() {
    let mut findings = Findings::default();
    seeds("RUMMAGE_SECRET_SEEDS")
        .unwrap_or(0..1)
        .for_each(|seed| simulate(seed, async |_| audit(seed, false, &mut findings)));
    println!("{} messages, in which {} names of others' public cards", findings.messages, findings.public_names);
    assert_eq!(findings.leaks, BTreeSet::new());
    assert!(findings.public_names > 100);
}

#[test]
fn a_hand_that_its_owner_shows_is_found_and_only_at_the_spectator() {
    let mut findings = Findings::default();
    simulate(0, async |_| audit(0, true, &mut findings));
    assert!(findings.leaks.len() >= 7);
    assert!(findings.leaks.iter().all(|(who, name)| *who == SEATS && name.starts_with("Secret2")));
}
