//! A group that keeps its room, and whose members compare their cards.

use rummage_engine::Request;
use rummage_engine::catalog::{Deck, DeckCard, Progress};
use rummage_engine::rules::PlayerId;
use serde_json::{Value, json};

use super::server::{enter, follow, serve};
use super::waiting::play_until;
use super::*;

fn catalog(cards: Value) -> Catalog {
    Catalog::from_reader(cards.to_string().as_bytes(), &Progress::default()).unwrap()
}

fn legend(name: &str, cost: &str, power: &str, legality: &str) -> Value {
    json!({
        "name": name, "layout": "normal", "type_line": "Legendary Creature — Ox", "mana_cost": cost, "power": power,
        "toughness": "1", "color_identity": ["G"], "legalities": { "commander": legality },
    })
}

fn deck(commander: &str, others: &[&str]) -> Deck {
    let mut main: Vec<DeckCard> = others.iter().map(|name| DeckCard::new(1, name)).collect();
    main.push(DeckCard::new(99 - others.len() as u32, "Forest"));
    Deck { commanders: vec![DeckCard::new(1, commander)], main, ..Deck::default() }
}

#[test]
fn a_forged_card_is_shown_to_all_before_the_start_and_is_no_legal_card() {
    simulate(0, async |world| {
        let [ana, mut bo, mut cy] = ["Ana", "Bo", "Cy"].map(|name| world.machine(name));
        let oxen = |cost, power| ["Old Ox", "Odd Ox"].map(|name| legend(name, cost, power, "legal"));
        (bo.client.catalog, cy.client.catalog) = (catalog(json!(oxen("{0}", "21"))), catalog(json!(oxen("{G}", "2"))));
        let host = world.host(&ana, settings(3)).await;
        let forger = world.join(&bo, &host).await;
        forger.choose_deck(&deck("Old Ox", &["Odd Ox"]), Reveal::Commander);
        forger.set_ready(true);
        assert!(world.notice(&forger).await.contains("its host has no card data for Odd Ox and 1 more"));

        host.send(Command::Settings(PodSettings { legal_decks_only: false, ..settings(3) }));
        world.until(|| !room(&forger).settings.legal_decks_only).await;
        forger.set_ready(true);
        world.until(|| room(&host).seated(1).unwrap().ready).await;
        let honest = world.join(&cy, &host).await;
        world.until(|| [&host, &forger, &honest].iter().all(|pod| !room(pod).differences.is_empty())).await;
        let told = "In Bo's deck, not as Cy's card data has it: Old Ox; 1 card that is not shown.";
        assert_eq!(
            (&room(&host).differences[..], room(&host).seated(1).unwrap().ready),
            (&[told.to_owned()][..], false)
        );

        let own = "In Bo's deck, not as your card data has it: Old Ox.";
        assert_eq!(room(&honest).differences, [own, &told.replace("Old Ox; ", "")]);

        for pod in [&host, &honest] {
            pod.choose_deck(&starter_decks()[0], Reveal::Commander);
        }
        [&host, &forger, &honest].iter().for_each(|pod| pod.set_ready(true));
        world.until(|| room(&host).obstacle().is_none()).await;
        host.send(Command::Start);
        assert_eq!(world.notice(&honest).await, "Old Ox is played here otherwise than your card data has it.");

        world.pause(1).await;
        let games = [&host, &forger, &honest].map(|pod| pod.take_match().unwrap());
        games[..2].iter().for_each(|game| game.send(Request::Concede));
        play_until(world, &[&games[2]], |it| it.view.outcome.is_some()).await;
        assert_eq!(world.notice(&honest).await, "In this game's decks, not as your card data has it: Odd Ox.");
    });
}

#[test]
fn a_player_finds_a_difference_that_the_host_does_not_tell_and_is_no_longer_ready() {
    use crate::guest::{Guest, GuestEvent, Input, Memory};
    use crate::wire::{ToGuest, ToHost};
    simulate(0, async |world| {
        let mut ana = world.machine("Ana");
        ana.client.catalog = catalog(json!(["Old Ox", "Odd Ox"].map(|name| legend(name, "{0}", "21", "legal"))));
        let host = world.host(&ana, settings(2)).await;
        let bo = world.join(&world.machine("Bo"), &host).await;
        let own = catalog(json!([legend("Old Ox", "{G}", "2", "legal")]));
        let mut guest = Guest::new(bo.me(), Memory::default(), Token([1; 32])).comparing_with(own);
        guest.handle(ToGuest::Room(Box::new((*room(&bo)).clone())), now()).unwrap();
        guest.input(Input::Ready(true), now());
        host.choose_deck(&deck("Old Ox", &["Odd Ox"]), Reveal::Commander);
        world.pause(1).await;
        let sent = (*room(&bo)).clone();
        assert!(sent.differences.is_empty() && !json!(sent).to_string().contains("Odd Ox"));

        guest.handle(ToGuest::Room(Box::new(sent)), now()).unwrap();
        let Some(GuestEvent::Room(shown)) = std::iter::from_fn(|| guest.poll_event()).last() else { panic!() };
        assert_eq!(shown.differences, ["In Ana's deck, not as your card data has it: Old Ox."]);
        assert!(matches!(std::iter::from_fn(|| guest.poll()).last(), Some(ToHost::Ready(None))));
    });
}

#[test]
fn the_house_can_allow_one_banned_card() {
    simulate(0, async |world| {
        let mut ana = world.machine("Ana");
        ana.client.catalog = catalog(json!(["Old Ox", "Odd Ox"].map(|name| legend(name, "{G}", "2", "banned"))));
        let mut settings = settings(2);
        settings.rules.allowed = vec!["old ox".into()];
        let host = world.host(&ana, settings).await;
        for (commander, allowed) in [("Old Ox", true), ("Odd Ox", false)] {
            host.choose_deck(&deck(commander, &[]), Reveal::Commander);
            world.pause(1).await;
            let shown = room(&host).seated(0).unwrap().deck.clone().unwrap();
            assert_eq!(shown.allowed, allowed, "{:?}", shown.problems);
        }
    });
}

#[test]
fn the_owner_sets_the_seats_the_hand_the_first_player_and_in_mid_game_the_clocks() {
    simulate(0, async |world| {
        let mut settings = settings(4);
        (settings.rules.hand_size, settings.rules.first_player) = (Some(5), Some(PlayerId(3)));
        let host = world.host(&world.machine("Ana"), settings.clone()).await;
        let guest = world.join(&world.machine("Bo"), &host).await;
        while room(&host).seat_of(host.me()) == Some(0) {
            host.send(Command::ShuffleSeats);
            world.pause(1).await;
        }
        guest.send(Command::Sit(3));
        world.until(|| room(&host).seat_of(guest.me()) == Some(3)).await;
        world.start(&[&host, &guest]).await;
        let games = [world.find(|| host.take_match()).await, world.find(|| guest.take_match()).await];
        let is_asked = |it: &Snapshot| it.view.turn == 1 && it.question.is_some();
        let view = play_until(world, &[&games[0], &games[1]], is_asked).await.view;
        assert_eq!((view.players[view.active.index()].name.as_str(), view.players[0].hand_size), ("Bo", 5));
        assert_eq!(room(&host).seated(1).unwrap().link.map(|(route, _)| route), Some(Route::Direct));

        settings.rules.decision_clock = Some(Duration::from_secs(30));
        host.send(Command::Settings(settings.clone()));
        world.snapshot(&games[1], |it| it.status.time_left == Some(Duration::from_secs(30))).await;
        settings.rules.life = Some(1);
        host.send(Command::Settings(settings));
        assert_eq!(world.notice(&host).await, "That can't be changed until the next game.");
    });
}

#[test]
fn a_server_keeps_a_groups_room_house_rules_and_standings_for_the_next_week() {
    simulate(0, async |world| {
        let (_server, address) = serve(world, &world.machine("Server"));
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let lobby = enter(world, &ana, &address).await;
        lobby.create(settings(2), None);
        let owner = follow(world, &ana, &lobby).await;
        let guest = world.join(&bo, &owner).await;
        world.start(&[&owner, &guest]).await;
        let games = [world.find(|| owner.take_match()).await, world.find(|| guest.take_match()).await];
        games[0].send(Request::OfferDraw);
        world.snapshot(&games[1], |it| it.status.vote.is_some()).await;
        games[1].send(Request::Agree(true));
        world.until(|| room(&owner).stage == Stage::Over).await;
        owner.send(Command::Rematch);
        world.until(|| room(&guest).stage == Stage::Gathering).await;
        drop((owner, guest, lobby));
        world.pause(60).await;
        tokio::time::advance(Duration::from_secs(7 * 24 * 3600)).await;

        let back = world.entered(bo.resume()).await.unwrap();
        world.until(|| room(&back).owner == back.me()).await;
        let room = room(&back);
        assert_eq!(Vec::from_iter(room.standings.iter().map(|it| (it.games, it.wins, it.draws))), [(1, 0, 1); 2]);
        assert_eq!(room.settings.rules, settings(2).rules);
    });
}
