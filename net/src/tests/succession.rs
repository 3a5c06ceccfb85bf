//! The game outlives its host.

use std::path::PathBuf;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rummage_engine::Request;
use rummage_engine::catalog::{Deck, DeckCard};
use rummage_engine::rules::{LogKind, LogLine};

use super::*;
use crate::sealed::{SealedGame, Store};

/// A machine's player, who remembers across restarts all that they have been shown.
pub struct Person {
    pub machine: Machine,
    pilot: Option<Autopilot>,
    /// Without the table's own lines.
    pub log: Vec<LogLine>,
    with_tables_lines: Vec<LogLine>,
    question: u64,
}

/// The first hosts.
pub struct Party<'a> {
    world: &'a World,
    pub people: Vec<Person>,
}

impl Person {
    pub fn pod(&self) -> &Pod {
        &self.pilot.as_ref().unwrap().pod
    }

    pub fn view(&self) -> Option<&View> {
        self.pilot.as_ref()?.view.as_ref()
    }

    pub fn key(&self) -> Key {
        self.machine.client.player.key()
    }

    /// Of a player's only pod.
    pub fn folder(&self) -> PathBuf {
        self.machine.client.player.file("pods").read_dir().unwrap().next().unwrap().unwrap().path()
    }

    fn copy<T>(&self, look: impl FnOnce(&SealedGame) -> T) -> T {
        let mut store = Store::empty(&self.folder());
        store.read().unwrap();
        look(store.game())
    }

    fn is_host(&self) -> bool {
        let state = self.pilot.as_ref().map(|pilot| pilot.pod.state());
        state.is_some_and(|it| it.connection == Connection::Connected && it.room.unwrap().owner == self.key())
    }

    /// Fails if anything that they were shown is taken back.
    fn step(&mut self, seed: u64) {
        let Person { pilot: Some(pilot), log, with_tables_lines, question, .. } = self else { return };
        let show = |update: &Update| {
            let Update::Snapshot(snapshot) = update else { return };
            with_tables_lines.truncate(snapshot.log_start);
            with_tables_lines.extend_from_slice(&snapshot.log);
            let lines = Vec::from_iter(with_tables_lines.iter().filter(|line| line.kind != LogKind::Tool).cloned());
            let asked = snapshot.question.as_ref().map_or(*question, |it| it.number);
            assert!(lines.starts_with(log) && asked >= *question, "a decision was taken back (seed {seed})");
            (*log, *question) = (lines, asked);
        };
        pilot.step_showing(show).unwrap();
    }

    /// What everyone is told in the same words.
    fn public_log(&self) -> Vec<&LogLine> {
        self.log.iter().filter(|line| line.kind != LogKind::Plain).collect()
    }
}

impl<'a> Party<'a> {
    pub async fn gather(world: &'a World, names: &[&str], settings: PodSettings) -> Party<'a> {
        Party::gather_with(world, names, settings, |_| STARTERS.clone()).await
    }

    /// With each seat's card data.
    pub async fn gather_with(
        world: &'a World,
        names: &[&str],
        settings: PodSettings,
        cards: fn(usize) -> Catalog,
    ) -> Party<'a> {
        let mut people = Vec::<Person>::new();
        for mut machine in names.iter().map(|name| world.machine(name)) {
            machine.client.catalog = cards(people.len());
            let pod = match people.first() {
                Some(host) => world.join(&machine, host.pod()).await,
                None => world.host(&machine, settings.clone()).await,
            };
            let (log, with_tables_lines, question) = Default::default();
            people.push(Person { machine, pilot: Some(pilot(pod)), log, with_tables_lines, question });
        }
        Party { world, people }
    }

    pub async fn start(&mut self) {
        for (person, deck) in self.people.iter().zip(starter_decks().iter().cycle().skip(self.world.seed as usize % 5))
        {
            person.pod().choose_deck(&small(deck), Reveal::Commander);
            person.pod().set_ready(true);
        }
        let host = self.people[0].pod();
        self.world.until(|| room(host).obstacle().is_none()).await;
        host.send(Command::Start);
        self.world.until(|| self.people.iter().all(|person| room(person.pod()).stage == Stage::Playing)).await;
    }

    /// Four people, in the second turn of a game of six.
    pub async fn of_four(world: &'a World) -> Party<'a> {
        let mut party = Party::gather(world, &["Ana", "Bo", "Cy", "Di"], short(4, 6)).await;
        party.start().await;
        party.play_to_turn(2).await;
        party
    }

    pub async fn play_until(&mut self, holds: impl Fn(&[Person]) -> bool) {
        let Party { world, people } = self;
        let step = || {
            people.iter_mut().for_each(|person| person.step(world.seed));
            holds(people)
        };
        world.until(step).await
    }

    pub async fn play_to_turn(&mut self, turn: u32) {
        self.play_until(|people| people.iter().any(|it| it.view().is_some_and(|view| view.turn >= turn))).await
    }

    pub async fn play_for(&mut self, seconds: u64) {
        let end = Instant::now() + Duration::from_secs(seconds);
        self.play_until(|_| Instant::now() >= end).await
    }

    /// Nobody hears their last words.
    pub async fn crash(&mut self, who: usize) {
        self.world.net().cut.insert(self.people[who].machine.ip());
        self.quit(who).await;
    }

    pub async fn quit(&mut self, who: usize) {
        self.people[who].pilot = None;
        self.world.pause(7).await;
    }

    pub fn restart(&mut self, who: usize) {
        self.world.net().cut.remove(&self.people[who].machine.ip());
        self.people[who].pilot = Some(pilot(self.people[who].machine.resume()));
    }

    fn split(&self, side: &[usize]) {
        self.world.net().apart = side.iter().map(|who| self.people[*who].machine.ip()).collect();
    }

    pub fn game(&self, who: usize) -> &Match {
        self.people[who].pilot.as_ref().unwrap().game().unwrap()
    }

    fn hosts(&self) -> Vec<usize> {
        (0..self.people.len()).filter(|who| self.people[*who].is_host()).collect()
    }

    /// All who are here end in one game, which each has played again from the seed. The others saw a part of it.
    pub async fn finish(&mut self) {
        self.play_until(|people| people.iter().flat_map(|it| &it.pilot).all(|pilot| pilot.finished().is_some())).await;
        let (here, gone): (Vec<&Person>, Vec<&Person>) = self.people.iter().partition(|it| it.pilot.is_some());
        let end = |person: &Person| (person.view().unwrap().outcome.clone(), person.pod().state().shuffle);
        let (log, outcome, seed) = (here[0].public_log(), end(here[0]).0, self.world.seed);
        assert!(here.iter().all(|it| it.public_log() == log), "the game forked (seed {seed})");
        assert!(here.iter().all(|it| end(it) == (outcome.clone(), Some(ShuffleCheck::Fair))), "seed {seed}");
        assert!(gone.iter().all(|it| log.starts_with(&it.public_log())), "a decision was lost (seed {seed})");
    }
}

impl Drop for Party<'_> {
    fn drop(&mut self) {
        for person in self.people.iter().filter(|it| it.pilot.is_some() && std::thread::panicking()) {
            let PodState { connection, waiting, room, shuffle, .. } = person.pod().state();
            let (stage, turn) = (room.map(|it| it.stage), person.view().map(|it| it.turn));
            let last = person.with_tables_lines.last().map(|line| line.to_text(|seat| seat.0.to_string()));
            println!(
                "{:?}: {connection:?}, {waiting:?}, {stage:?}, turn {turn:?}, {shuffle:?}, {last:?}",
                person.key()
            );
        }
    }
}

/// Its basic lands and its cheapest spells, so that a game is quick to seal.
fn small(deck: &Deck) -> Deck {
    let cost = |line: &DeckCard| STARTERS.card(&line.name)?.front.cost.as_ref().map(|cost| cost.mana_value());
    let (mut spells, lands): (Vec<_>, Vec<_>) = deck.main.iter().cloned().partition(|line| cost(line).is_some());
    spells.sort_by_key(cost);
    let lines = lands.into_iter().filter(|line| line.count > 1).chain(spells.into_iter().take(8));
    Deck { main: lines.map(|line| DeckCard { count: line.count.min(6), ..line }).collect(), ..deck.clone() }
}

pub fn short(seats: usize, turns: u32) -> PodSettings {
    let rules = HouseRules { max_turns: Some(turns), grace: Duration::from_secs(30), ..HouseRules::default() };
    PodSettings { rules, legal_decks_only: false, ..settings(seats) }
}

#[test]
fn when_the_host_is_lost_the_others_choose_one_and_finish_and_it_comes_back_as_their_guest() {
    simulate(0, async |world| {
        let mut party = Party::of_four(world).await;
        party.crash(0).await;
        party.finish().await;
        assert_eq!(party.hosts().len(), 1);
        assert!(
            party.people[1].with_tables_lines.iter().any(|it| it.to_text(|_| "Ana".into()).contains("held by a bot"))
        );

        party.restart(0);
        party.finish().await;
        assert!(party.hosts() != [0] && !Remembered::list(&party.people[0].machine.client.player).0[0].is_hosted());
    });
}

#[test]
fn neither_half_of_a_split_table_goes_on_and_a_host_in_the_minority_gives_way() {
    simulate(1, async |world| {
        let mut party = Party::of_four(world).await;
        party.split(&[0, 1]);
        party.play_for(15).await;
        let lines = |party: &Party| Vec::from_iter(party.people.iter().map(|it| it.log.len()));
        let before = lines(&party);
        party.play_for(120).await;
        assert_eq!((lines(&party), party.hosts()), (before.clone(), vec![0]));
        let waiting = |who: usize| party.people[who].pod().state().waiting.unwrap();
        assert_eq!(waiting(1), "The game waits until a majority of its players is connected.");
        assert_eq!(waiting(2), "The game is sealed, and goes on when 3 of its 4 players are here. Not here: Ana, Bo.");

        party.split(&[0]);
        party.play_until(|people| people[1].log.len() > before[1] + 3).await;
        assert_eq!(lines(&party)[0], before[0]);
        party.split(&[]);
        party.finish().await;
        assert!(party.hosts().len() == 1 && party.hosts() != [0]);
    });
}

#[test]
fn a_host_who_is_out_hands_over_even_to_the_last_person() {
    simulate(0, async |world| {
        let mut party = Party::gather(world, &["Ana", "Bo"], short(3, 6)).await;
        let deck = DeckChoice::new(&starter_decks()[2], Reveal::List, &STARTERS);
        party.people[0].pod().send(Command::Bot { seat: 2, level: Level::Easy, deck });
        party.start().await;
        party.play_to_turn(1).await;
        party.people[0].pod().leave();
        party.quit(0).await;
        party.finish().await;
        assert_eq!((party.hosts(), party.people[1].view().unwrap().turn), (vec![1], 6));
        let ana = &Remembered::list(&party.people[0].machine.client.player).0[0];
        assert!(!ana.playing && !ana.is_hosted());
    });
}

#[test]
fn the_key_is_dealt_again_without_one_who_leaves_so_two_of_the_three_are_a_majority() {
    simulate(0, async |world| {
        let mut party = Party::of_four(world).await;
        let (before, keys) =
            (party.people[1].copy(|it| it.lock().cloned()), Vec::from_iter(party.people.iter().map(Person::key)));
        assert_eq!(before.as_ref().unwrap().holders(), keys);
        party.people[3].pod().leave();
        party.quit(3).await;
        assert_eq!(party.people[1].copy(|it| (it.holders(), it.former().len())), (keys[..3].to_vec(), 0));
        assert!(!party.people[3].folder().join("sealed").exists());
        party.crash(0).await;
        party.finish().await;
    });
}

#[test]
fn a_game_reopens_for_those_still_in_it_whoever_comes_first() {
    simulate(0, async |world| {
        let mut party = Party::of_four(world).await;
        [2, 3].into_iter().for_each(|who| party.game(who).send(Request::Concede));
        party.play_until(|people| people[0].view().unwrap().players[2..].iter().all(|it| it.lost.is_some())).await;
        for who in 0..4 {
            party.quit(who).await;
        }
        party.restart(0);
        party.play_for(300).await;
        let PodState { room, invite, waiting, .. } = party.people[0].pod().state();
        assert!(room.is_none() && invite.is_some());
        assert_eq!(waiting.unwrap(), "The game is sealed, and goes on when 2 of its 2 players are here. Not here: Bo.");
        party.restart(1);
        party.finish().await;
    });
}

#[test]
fn a_player_whose_files_claim_the_pod_takes_nothing_over_from_a_host_who_is_there() {
    simulate(0, async |world| {
        let mut party = Party::of_four(world).await;
        party.game(0).send(Request::Pause(true));
        party.quit(1).await;
        let mut seat: serde_json::Value =
            serde_json::from_slice(&std::fs::read(party.people[1].folder().join("seat.json")).unwrap()).unwrap();
        seat["content"]["exposure"] =
            serde_json::json!(Exposure { listen: (party.people[1].machine.ip(), 0).into(), ..Exposure::loopback() });
        std::fs::write(party.people[1].folder().join("seat.json"), seat.to_string()).unwrap();
        party.restart(1);
        party.play_for(120).await;
        assert_eq!((party.hosts(), party.people[2].copy(|it| it.position().term.number)), (vec![0], 1));
        assert!(party.people[1].pod().state().room.is_none());
    });
}

#[test]
fn a_damaged_copy_and_a_forged_one_are_refused_and_the_table_plays_on() {
    simulate(0, async |world| {
        let mut party = Party::of_four(world).await;
        world.pause(1).await;
        party.crash(0).await;
        party.crash(1).await;
        party.crash(2).await;
        let mut forged = Store::empty(&party.people[1].folder());
        forged.read().unwrap();
        let mut entry = forged.game().entries().last().unwrap().clone();
        (entry.position.index, entry.lock) = (entry.position.index + 1, None);
        forged.add(entry);
        forged.write().unwrap();
        let damaged = party.people[2].folder().join("sealed");
        let mut bytes = std::fs::read(&damaged).unwrap();
        bytes[3000] ^= 1;
        std::fs::write(damaged, bytes).unwrap();

        party.restart(1);
        party.restart(2);
        assert!(world.notice(party.people[2].pod()).await.contains("sealed: the file is damaged"));
        assert!(world.notice(party.people[1].pod()).await.contains("damaged or forged"));
        party.finish().await;
    });
}

#[test]
fn a_host_whose_copy_is_missing_goes_on_from_the_guests() {
    simulate(0, async |world| {
        let mut party = Party::gather(world, &["Ana", "Bo"], short(2, 4)).await;
        party.start().await;
        party.play_to_turn(2).await;
        world.pause(1).await;
        party.crash(0).await;
        std::fs::remove_file(party.people[0].folder().join("sealed")).unwrap();
        party.restart(0);
        party.finish().await;
        assert_eq!(party.hosts(), [1]);
    });
}

/// The host crashes in mid-game, and comes back with its room and seat as they were before the game.
async fn restart_with_early_files<'a>(world: &'a World, names: &[&str], keeps_copy: bool) -> Party<'a> {
    let mut party = Party::gather(world, names, short(names.len(), 3)).await;
    world.pause(1).await;
    let folder = party.people[0].folder();
    let files = ["room.json", "seat.json"].map(|name| (folder.join(name), std::fs::read(folder.join(name)).unwrap()));
    party.start().await;
    party.play_to_turn(1).await;
    world.pause(1).await;
    party.crash(0).await;
    files.iter().for_each(|(file, bytes)| std::fs::write(file, bytes).unwrap());
    if !keeps_copy {
        std::fs::remove_file(folder.join("sealed")).unwrap();
    }
    party.restart(0);
    party
}

#[test]
fn a_host_whose_disk_took_the_game_and_nothing_else_goes_on_with_it() {
    simulate(0, async |world| {
        let mut party = restart_with_early_files(world, &["Ana", "Bo"], true).await;
        party.play_until(|people| people.iter().all(|it| it.view().is_some_and(|view| view.outcome.is_some()))).await;
        assert_eq!(party.people[0].public_log(), party.people[1].public_log());
    });
}

#[test]
fn guests_keep_their_game_from_a_host_that_reopens_the_room_without_it() {
    simulate(0, async |world| {
        let mut party = restart_with_early_files(world, &["Ana", "Bo", "Cy"], false).await;
        party.play_until(|people| people[1..].iter().any(Person::is_host)).await;
        party.quit(0).await;
        party.finish().await;
    });
}

#[test]
fn one_who_leaves_while_the_table_is_half_empty_is_not_needed_again() {
    for (leaver, stayer) in [(1, 0), (0, 1)] {
        simulate(0, async |world| {
            let mut party = Party::gather(world, &["Ana", "Bo", "Cy", "Di"], short(4, 2)).await;
            party.start().await;
            party.play_to_turn(1).await;
            party.quit(2).await;
            party.quit(3).await;
            party.people[leaver].pod().leave();
            party.quit(leaver).await;
            party.crash(stayer).await;
            let holders = party.people[stayer].copy(|it| (it.holders(), it.former().len()));
            assert_eq!(holders, ([stayer, 2, 3].map(|who| party.people[who].key()).to_vec(), 0));
            [stayer, 2].into_iter().for_each(|who| party.restart(who));
            party.finish().await;
        });
    }
}

#[test]
fn a_seat_that_a_bot_plays_agrees_to_a_tool_unless_it_shows_secrets() {
    use rummage_engine::rules::{Answer, PlayerId, Purpose, Tool};
    simulate(0, async |world| {
        let host = world.host(&world.machine("Ana"), settings(2)).await;
        let mut bo = pilot(world.join(&world.machine("Bo"), &host).await);
        world.start(&[&host, &bo.pod]).await;
        let (game, other) = (world.find(|| host.take_match()).await, PlayerId(1));
        let mut tools = vec![Tool::Life { player: other, change: -1 }, Tool::LookAtHand(other)];
        let step = || {
            bo.step().unwrap();
            while let Some(update) = game.poll() {
                let Update::Snapshot(seen) = update else { continue };
                assert!(seen.view.players[1].hand.is_empty());
                if let Some(asked) = seen.question.filter(|_| !seen.status.is_held()) {
                    let tool = if asked.prompt.purpose == Purpose::Priority { tools.pop() } else { None };
                    let answer = tool.map_or_else(|| asked.prompt.default_answer(), Answer::Tool);
                    game.send(Request::Answer { question: asked.number, answer });
                }
            }
            bo.view.as_ref().is_some_and(|view| view.players[1].life == 39)
        };
        world.until(step).await;
    });
}

/// `RUMMAGE_SUCCESSION_SEEDS=0..200` plays that many games, in place of one.
#[test]
fn games_with_lost_hosts_split_networks_and_returning_hosts_never_fork_or_lose_a_decision() {
    const KINDS: [&str; 6] =
        ["hosts lost", "hosts restarted", "splits", "guests restarted", "concessions", "elections"];
    let mut counts = [0; KINDS.len()];
    for seed in seeds("RUMMAGE_SUCCESSION_SEEDS").unwrap_or(0..1) {
        simulate(seed, async |world| {
            let mut settings = short(4, 5);
            settings.rules.grace = Duration::from_secs(5);
            let mut party = Party::gather(world, &["Ana", "Bo", "Cy", "Di"], settings).await;
            party.start().await;
            party.play_until(|people| people.iter().all(|it| it.view().is_some())).await;
            world.net().lag = Duration::from_millis(150);
            world.net().loss = 0.03;
            let (mut rng, mut lost, mut has_conceded) = (ChaCha8Rng::seed_from_u64(seed), None, false);
            let is_over =
                |party: &Party| party.people.iter().any(|it| it.view().is_some_and(|it| it.outcome.is_some()));
            for _ in 0..3 {
                let lines = |people: &[Person]| people.iter().map(|it| it.log.len()).max().unwrap();
                let (enough, end) =
                    (lines(&party.people) + rng.random_range(0..12), Instant::now() + Duration::from_secs(20));
                party.play_until(|people| lines(people) >= enough || Instant::now() >= end).await;
                let (host, other) = (party.hosts().last().copied(), rng.random_range(0..4));
                let kind = match (rng.random_range(0..7), host) {
                    _ if is_over(&party) => break,
                    (0, Some(host)) if lost.is_none() => {
                        lost = Some(host);
                        party.crash(host).await;
                        0
                    }
                    (1 | 2, Some(host)) => {
                        party.crash(host).await;
                        party.play_for(rng.random_range(0..25)).await;
                        party.restart(host);
                        1
                    }
                    (3, _) if lost != Some(other) && host != Some(other) => {
                        party.crash(other).await;
                        party.restart(other);
                        3
                    }
                    (4, _) if lost != Some(other) && party.people[other].view().is_some() && !has_conceded => {
                        has_conceded = true;
                        party.game(other).send(Request::Concede);
                        4
                    }
                    _ => {
                        party.split(&[host.unwrap_or(other), if rng.random() { other } else { host.unwrap_or(0) }]);
                        party.play_for(rng.random_range(5..35)).await;
                        party.split(&[]);
                        2
                    }
                };
                counts[kind] += 1;
            }
            party.finish().await;
            let survivor = party.people.iter().find(|it| it.is_host()).unwrap();
            counts[5] += survivor.copy(|it| it.position().term.number) - 1;
        });
        println!("seed {seed}: so far {:?}", Vec::from_iter(KINDS.iter().zip(counts)));
    }
    assert!(counts.iter().sum::<u64>() > 0);
}
