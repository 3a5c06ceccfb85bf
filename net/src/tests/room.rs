use rummage_engine::catalog::{Deck, DeckCard, Progress};
use rummage_engine::rules::PlayerId;
use rummage_engine::{Request, Update};
use serde_json::json;

use super::*;

pub fn bot(seat: usize) -> Command {
    Command::Bot {
        seat,
        level: Level::Normal,
        deck: DeckChoice::new(&starter_decks()[2], Reveal::Commander, &STARTERS),
    }
}

#[test]
fn people_and_a_bot_play_a_fair_game_and_then_a_rematch() {
    simulate(1, async |world| {
        let host = world.host(&world.machine("Ana"), settings(5)).await;
        let guest = world.join(&world.machine("Bo"), &host).await;
        host.send(bot(3));
        let mut pilots = [pilot(host), pilot(guest)];
        world.start(&[&pilots[0].pod, &pilots[1].pod]).await;
        let first = world.finish(&mut pilots).await;
        assert_eq!(first[1].players.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["Ana", "Bo", "Dmitri"]);
        assert_eq!((first[0].turn, &first[0].battlefield), (first[1].turn, &first[1].battlefield));
        assert!(pilots.iter().all(|pilot| pilot.pod.state().shuffle == Some(ShuffleCheck::Fair)));

        pilots[0].pod.send(Command::Rematch);
        world
            .until(|| pilots.iter_mut().all(|it| it.step().is_ok()) && room(&pilots[0].pod).obstacle().is_none())
            .await;
        pilots[0].pod.send(Command::Start);
        world.until(|| pilots.iter().all(|pilot| room(&pilot.pod).stage == Stage::Playing)).await;
        assert_ne!(world.finish(&mut pilots).await, first);
    });
}

#[test]
fn who_played_one_game_and_watches_the_next_is_not_told_that_its_shuffle_was_unfair() {
    simulate(1, async |world| {
        let bo = world.machine("Bo");
        let host = world.host(&world.machine("Ana"), settings(3)).await;
        let guest = world.join(&bo, &host).await;
        let mut pilots = vec![pilot(host), pilot(guest)];
        world.start(&[&pilots[0].pod, &pilots[1].pod]).await;
        world.finish(&mut pilots).await;
        pilots.pop();

        pilots[0].pod.send(Command::Kick(bo.client.player.key()));
        pilots[0].pod.send(Command::Rematch);
        pilots[0].pod.send(bot(2));
        world.until(|| pilots[0].step().is_ok() && room(&pilots[0].pod).stage == Stage::Gathering).await;
        world.start(&[&pilots[0].pod]).await;
        let watcher = world.watch(&bo, &pilots[0].pod).await.unwrap();
        world.finish(&mut pilots).await;
        world.until(|| room(&watcher).stage == Stage::Over).await;
        world.pause(1).await;
        assert_eq!(watcher.state().shuffle, None);
    });
}

#[test]
fn thirteen_play_and_ten_watch() {
    simulate(0, async |world| {
        let mut pods = vec![world.host(&world.machine("Ana"), settings(13)).await];
        for number in 1..13 {
            pods.push(world.join(&world.machine(&format!("P{number}")), &pods[0]).await);
        }
        let late = world.machine("Late");
        assert_eq!(world.try_join(&late, &pods[0], JoinOptions::default()).await.err(), Some(Ending::Full));
        world.start(&pods.iter().collect::<Vec<_>>()).await;
        assert_eq!(world.try_join(&late, &pods[0], JoinOptions::default()).await.err(), Some(Ending::Begun));
        for number in 0..10 {
            pods.push(world.watch(&world.machine(&format!("S{number}")), &pods[0]).await.unwrap());
        }
        assert_eq!(world.watch(&late, &pods[0]).await.err(), Some(Ending::Crowded));

        let (player, watcher) = (world.find(|| pods[4].take_match()).await, world.find(|| pods[22].take_match()).await);
        let hands = |it: &Snapshot| it.view.players.iter().map(|player| player.hand.len()).collect::<Vec<_>>();
        assert_eq!(hands(&world.snapshot(&watcher, |_| true).await), [0; 13]);
        player.send(Request::ShowHand(true));
        let shown = world.snapshot(&watcher, |it| it.status.open_hands == [PlayerId(4)]).await;
        assert_eq!(hands(&shown), [0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0]);
        watcher.send(Request::Concede);
        world.until(|| matches!(watcher.poll(), Some(Update::Refused(_)))).await;
    });
}

#[test]
fn a_deck_shows_as_its_owner_chooses() {
    simulate(0, async |world| {
        let host = world.host(&world.machine("Ana"), settings(2)).await;
        let guest = world.join(&world.machine("Bo"), &host).await;
        for (reveal, expected) in
            [(Reveal::Commander, (false, 0)), (Reveal::Statistics, (true, 0)), (Reveal::List, (true, 100))]
        {
            guest.choose_deck(&starter_decks()[0], reveal);
            world.pause(1).await;
            let seen = |pod: &Pod| room(pod).seated(1).unwrap().deck.clone().unwrap();
            let told =
                |deck: DeckSummary| (deck.statistics.is_some(), deck.list.iter().map(|line| line.0).sum::<u32>());
            assert_eq!(seen(&host).commanders, [starter_decks()[0].commanders[0].name.clone()]);
            assert_eq!((told(seen(&host)), told(seen(&guest))), (expected, (true, 100)));
        }
    });
}

#[test]
fn new_house_rules_end_being_ready_and_are_enforced() {
    simulate(0, async |world| {
        let host = world.host(&world.machine("Ana"), settings(2)).await;
        let guest = world.join(&world.machine("Bo"), &host).await;
        guest.set_ready(true);
        assert_eq!(world.notice(&guest).await, "Choose a deck first.");
        guest.choose_deck(&starter_decks()[0], Reveal::Commander);
        guest.set_ready(true);
        world.until(|| room(&host).obstacle().as_deref() == Some("Waiting for Ana.")).await;

        let rules = HouseRules { banned: vec!["sol ring".into()], ..HouseRules::default() };
        guest.send(Command::Settings(settings(3)));
        assert_eq!(world.notice(&guest).await, "Only the room's owner can do that.");
        host.send(Command::Settings(PodSettings { rules: rules.clone(), ..settings(2) }));
        world.until(|| room(&guest).settings.rules == rules).await;
        guest.set_ready(true);
        assert!(world.notice(&guest).await.contains("Sol Ring is banned at this table."));
        host.send(Command::Start);
        assert_eq!(world.notice(&host).await, "Waiting for Ana, Bo.");
        host.send(Command::Settings(settings(14)));
        assert_eq!(world.notice(&host).await, "A pod has 2 to 13 seats.");
    });
}

#[test]
fn the_hosts_card_data_decides_and_a_guest_lends_what_it_lacks() {
    let catalog = |cards: &[(&str, &str)]| {
        let card = |(name, power): &(&str, &str)| json!({ "name": name, "layout": "normal", "type_line": "Creature", "power": power, "toughness": "1" });
        Catalog::from_reader(
            json!(cards.iter().map(card).collect::<Vec<_>>()).to_string().as_bytes(),
            &Progress::default(),
        )
        .unwrap()
    };
    simulate(0, async |world| {
        let [mut ana, mut bo, cy] = ["Ana", "Bo", "Cy"].map(|name| world.machine(name));
        (ana.client.catalog, bo.client.catalog) =
            (catalog(&[("Old Ox", "2")]), catalog(&[("Old Ox", "9"), ("New Newt", "3")]));
        let host =
            world.host(&ana, PodSettings { legal_decks_only: false, starts_when_ready: true, ..settings(3) }).await;
        let pods = [world.join(&bo, &host).await, world.join(&cy, &host).await, host];
        let deck = |names: &[&str]| Deck {
            commanders: names.iter().map(|it| DeckCard::new(1, it)).collect(),
            main: vec![DeckCard::new(40, "Forest")],
            ..Deck::default()
        };
        pods[1].choose_deck(&deck(&["New Newt"]), Reveal::List);
        pods[1].set_ready(true);
        assert!(
            world.notice(&pods[1]).await.contains("Neither the host's card data nor its owner's has \"New Newt\".")
        );
        for (pod, names) in pods.iter().zip([&["Old Ox", "New Newt"][..], &["old ox"], &["Old Ox"]]) {
            pod.choose_deck(&deck(names), Reveal::Commander);
        }
        // Ana's own data also lacks the card that Bo lends.
        world.until(|| pods.each_ref().map(|pod| room(pod).differences.len()) == [3, 3, 4]).await;
        pods.iter().for_each(|pod| pod.set_ready(true));
        let view = world.snapshot(&world.find(|| pods[1].take_match()).await, |_| true).await.view;
        assert_eq!(view.commanders.iter().map(|it| it.face.power.unwrap().base()).collect::<Vec<_>>(), [2, 2, 3, 2]);
        assert_eq!(room(&pods[1]).players().map(|it| it.deck.as_ref().unwrap().lent).collect::<Vec<_>>(), [0, 1, 0]);
    });
}

#[test]
fn the_kicked_can_come_back_and_the_banned_and_blocked_cannot() {
    simulate(0, async |world| {
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(2)).await;
        let key = bo.client.player.key();
        for (command, ending) in [(Command::Kick(key), Ending::Kicked), (Command::Ban(key), Ending::Banned)] {
            let guest = world.join(&bo, &host).await;
            host.send(command);
            assert_eq!(world.ending(&guest).await, ending);
            assert_eq!(room(&host).members.len(), 1);
        }
        assert_eq!(world.watch(&bo, &host).await.err(), Some(Ending::Banned));
        host.send(Command::Unban(key));
        assert!(world.watch(&bo, &host).await.is_ok());
        host.chat().block(key, "Bo", true).unwrap();
        assert_eq!(world.watch(&bo, &host).await.err(), Some(Ending::Banned));
    });
}

#[test]
fn a_room_keeps_a_dropped_guests_place_for_a_while_and_is_remembered() {
    simulate(0, async |world| {
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(3)).await;
        let guest = world.join(&bo, &host).await;
        host.send(bot(2));
        guest.choose_deck(&starter_decks()[1], Reveal::List);
        guest.set_ready(true);
        let is_ready = || room(&host).seated(1).map(|it| it.ready);
        for away_for in [30, 300] {
            world.until(|| is_ready() == Some(true)).await;
            world.net().cut.insert(bo.ip());
            world.pause(away_for).await;
            assert_eq!(is_ready(), (away_for == 30).then_some(false));
            world.net().cut.clear();
        }
        world.until(|| is_ready() == Some(true)).await;

        drop(host);
        assert_eq!(world.ending(&guest).await, Ending::Closed);
        let host = world.entered(ana.resume()).await.unwrap();
        let guest = world.entered(bo.resume()).await.unwrap();
        assert_eq!(room(&host).players().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["Ana", "Bo", "Cleo"]);
        assert_eq!(guest.state().deck.unwrap().deck().name, starter_decks()[1].name);
    });
}

#[test]
fn names_are_made_plain_and_unique_and_avatars_arrive() {
    simulate(0, async |world| {
        let host = world.host(&world.machine("Ana"), settings(2)).await;
        let (other, png) = (world.machine("Other"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x40");
        let avatar = Avatar::Picture(Picture::new(png).unwrap());
        other
            .client
            .player
            .edit(|it| it.profile = Profile { name: " ana\u{202e}".into(), avatar: avatar.clone() })
            .unwrap();
        let _guest = world.join(&other, &host).await;
        let seen = room(&host).seated(1).cloned().unwrap();
        assert_eq!((seen.name.as_str(), seen.avatar), ("ana 2", avatar));
        assert_eq!(Picture::new(&[&png[..], &[0; limits::AVATAR_BYTES]].concat()), Err(BadPicture));
        assert_eq!(Picture::new(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\0\x40"), Err(BadPicture));
    });
}

#[test]
fn a_pod_plays_the_variant_that_its_owner_chose() {
    use rummage_engine::Variant;
    simulate(0, async |world| {
        let [ana, bo] = ["Ana", "Bo"].map(|name| world.machine(name));
        let host = world.host(&ana, settings(4)).await;
        let guest = world.join(&bo, &host).await;
        let choose = |variant| {
            let mut settings = settings(4);
            settings.rules.variant = variant;
            host.send(Command::Settings(settings));
        };
        choose(Variant::Star);
        assert_eq!(world.notice(&host).await, "Star takes 5 players, not 4.");
        choose(Variant::TwoHeadedGiant);
        host.send(bot(2));
        world.until(|| room(&guest).players().count() == 3).await;
        assert_eq!(room(&guest).obstacle().unwrap(), "Two-Headed Giant takes 4 players, not 3.");
        host.send(bot(3));
        world.start(&[&host, &guest]).await;
        let game = world.find(|| guest.take_match()).await;
        let view = world.snapshot(&game, |it| it.view.players.iter().all(|player| player.hand_size == 7)).await.view;
        let seen = view.players.iter().map(|player| (player.life, player.hand.len()));
        assert_eq!(seen.collect::<Vec<_>>(), [(60, 7), (60, 7), (60, 0), (60, 0)]);
    });
}
