//! What a pod leaves on its players' disks.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{DeflateDecoder, MultiGzDecoder};
use rummage_engine::{Cause, GameFolders, Replay, Request, Save};

use super::secrets::{deck, names_in};
use super::succession::{Party, Person, short};
use super::*;
use crate::sealed::{Bytes, Entry, Scope, Store};

/// All that can be read in the bytes with no key: they themselves, and whatever is gzipped, deflated or in Base64.
fn readings(bytes: &[u8]) -> Vec<String> {
    let read = |reader: &mut dyn Read| {
        let mut inner = Vec::new();
        _ = reader.read_to_end(&mut inner);
        inner
    };
    let gzip = bytes.windows(3).position(|start| start == [0x1f, 0x8b, 8]);
    let gzipped = gzip.map(|at| read(&mut MultiGzDecoder::new(&bytes[at..])));
    let strings = bytes.split(|byte| *byte == b'"').filter(|string| string.len() > 64);
    let decoded = strings.filter_map(|string| STANDARD.decode(string).ok());
    // A sealed body begins with four bytes of length, and then a deflated part.
    let inner = decoded.flat_map(|body| [read(&mut DeflateDecoder::new(&body[4..])), body]).chain(gzipped);
    inner.flat_map(|inner| readings(&inner)).chain([String::from_utf8_lossy(bytes).into_owned()]).collect()
}

/// Of every file under the folder.
fn texts(folder: &Path) -> Vec<String> {
    let text = |path: PathBuf| readings(&std::fs::read(path).unwrap());
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { texts(&path) } else { text(path) }).collect()
}

fn names(person: &Person) -> BTreeSet<String> {
    texts(person.machine.client.player.home()).iter().flat_map(|text| names_in(text)).map(str::to_owned).collect()
}

fn folders(machine: &Machine) -> GameFolders {
    GameFolders::new(machine.client.player.home())
}

async fn save(world: &World, party: &Party<'_>, who: usize) -> PathBuf {
    party.game(who).save("Friday".to_owned());
    world.find(|| folders(&party.people[who].machine).saves().pop()).await.path
}

#[test]
fn no_file_of_any_player_has_another_seats_hidden_card_until_the_game_is_over() {
    simulate(0, async |world| {
        let mut party = Party::gather_with(world, &["Ana", "Bo", "Cy", "Di"], short(4, 8), |seat| deck(seat).1).await;
        let spectator = world.watch(&world.machine("Eve"), party.people[0].pod()).await.unwrap();
        for (seat, person) in party.people.iter().enumerate() {
            person.pod().choose_deck(&deck(seat).0, Reveal::Statistics);
        }
        party.play_until(|people| room(people[0].pod()).obstacle().is_none()).await;
        party.people[0].pod().send(Command::Start);
        let (watched, mut public) = (world.find(|| spectator.take_match()).await, BTreeSet::new());
        let mut hidden_of_others = |party: &Party, who: usize| {
            let updates = Vec::from_iter(std::iter::from_fn(|| watched.poll()));
            public.extend(names_in(&serde_json::to_string(&updates).unwrap()).map(str::to_owned));
            let names = names(&party.people[who]).into_iter();
            names.filter(|name| !name.starts_with(&format!("Secret{who}")) && !public.contains(name)).count()
        };
        for turn in [1, 5] {
            party.play_to_turn(turn).await;
            for who in 0..4 {
                party.game(who).save(String::new());
                party.game(who).report(party.people[who].machine.client.player.home().join(format!("report-{turn}")));
            }
            world.pause(30).await;
            assert_eq!([0, 1, 2, 3].map(|who| hidden_of_others(&party, who)), [0; 4], "turn {turn}");
        }
        let hosts_files = texts(party.people[0].machine.client.player.home());
        assert!(hosts_files.iter().any(|text| text.contains(r#""shares":[]"#)));
        assert!(
            party
                .people
                .iter()
                .all(|it| folders(&it.machine).saves().len() == 2 && it.folder().join("sealed").exists())
        );

        party.finish().await;
        assert_eq!(hidden_of_others(&party, 1), 0);
        // The search finds them in an entry that is packed as any is, and not encrypted.
        let (mut copy, mut plain) =
            (Store::empty(&party.people[2].folder()), Store::empty(&world.folder.path().join("Cy")));
        copy.read().unwrap();
        let (entry, pod) = (copy.game().entries()[0].clone(), party.people[0].pod().state().invite.unwrap().pod);
        let lock = entry.lock.as_ref().unwrap();
        let share = |it: &Person| Some((it.key(), lock.share(it.machine.client.player.keys(), Scope::Game(pod))?));
        let key = lock.open(&party.people.iter().filter_map(share).collect()).unwrap();
        let body = Bytes([&[0; 4][..], &copy.game().open(key).unwrap().save].concat());
        assert_eq!(hidden_of_others(&party, 2), 0);
        plain.add(Entry { body, ..entry });
        plain.write().unwrap();
        assert!(hidden_of_others(&party, 2) > 200);

        party.quit(1).await;
        assert!(hidden_of_others(&party, 1) > 200);
        assert!(Save::open(&party.people[1].machine.client.player.home().join("report-5")).is_ok());
        let replay = |who: usize| rummage_engine::Replay::open(&folders(&party.people[who].machine).replays()[0].path);
        assert!(replay(1).unwrap().whole_game().unwrap().has_all_hands() && !replay(2).unwrap().has_transcript());
    });
}

#[test]
fn a_guests_save_is_sealed_and_opens_in_a_pod_that_a_majority_of_its_players_has_joined() {
    simulate(0, async |world| {
        let mut party = Party::of_four(world).await;
        world.pause(1).await;
        party.play_until(|_| true).await;
        let (file, turn) = (save(world, &party, 2).await, party.people[3].view().unwrap().turn);
        assert_eq!(Save::open(&file).err().unwrap().cause, Cause::Sealed);
        for who in 0..4 {
            party.crash(who).await;
        }
        world.net().cut.clear();
        let host = |machine: &Machine| {
            let exposure = Exposure { listen: SocketAddr::new(machine.ip(), 0), ..Exposure::loopback() };
            Pod::host_save(&machine.client, HostOptions { settings: settings(2), password: None, exposure }, &file)
        };
        let (eve, [_, bo, cy, di]) = (world.machine("Eve"), [0, 1, 2, 3].map(|who| &party.people[who].machine));
        assert!(host(&eve).is_err());
        let cy = host(cy).unwrap();
        let invite = world.find(|| cy.state().invite).await;
        let join = |machine: &Machine| Pod::join(&machine.client, invite.clone(), JoinOptions::default());
        let (bo, eve) = (join(bo), join(&eve));
        world.pause(60).await;
        assert_eq!(eve.state().connection, Connection::Ended(Ending::NoHost));
        assert!(cy.state().room.is_none() && bo.state().waiting.unwrap().ends_with("have joined. So far: 2."));

        let di = join(di);
        let view = world.snapshot(&world.find(|| di.take_match()).await, |_| true).await.view;
        assert_eq!((view.seat.unwrap().index(), view.turn), (3, turn));
    });
}

#[test]
fn a_full_disk_is_told_at_once_and_nobody_sees_a_decision_that_is_on_none() {
    simulate(0, async |world| {
        let mut party = Party::gather(world, &["Ana", "Bo"], short(2, 6)).await;
        party.start().await;
        party.play_to_turn(1).await;
        world.pause(1).await;
        party.play_until(|_| true).await;
        let files = [0, 1].map(|who| party.people[who].folder().join("sealed"));
        for file in &files {
            std::fs::remove_file(file).unwrap();
            std::fs::create_dir(file).unwrap();
        }
        let before = [0, 1].map(|who| party.people[who].log.len());
        party.play_for(1).await;
        assert!(party.people.iter().all(|it| lines(it.pod()).last().unwrap().contains("The host can't save the pod")));
        assert!(party.people[1].pod().take_notice().unwrap().starts_with("Your copy of the game can't be saved."));
        assert!(party.people.iter().all(|it| it.pod().state().waiting.unwrap().contains("A disk is full")));
        party.play_for(60).await;
        assert_eq!([0, 1].map(|who| party.people[who].log.len()), before);

        std::fs::remove_dir(&files[1]).unwrap();
        party.finish().await;
    });
}

#[test]
fn a_pod_whose_game_reached_no_disk_reopens_as_a_room() {
    simulate(0, async |world| {
        let mut party = Party::gather(world, &["Ana", "Bo"], short(2, 2)).await;
        let file = party.people[0].folder().join("sealed");
        std::fs::create_dir(&file).unwrap();
        party.start().await;
        party.quit(0).await;
        std::fs::remove_dir(file).unwrap();
        party.restart(0);
        let gathers = |person: &Person| person.pod().state().room.is_some_and(|room| room.stage == Stage::Gathering);
        party.play_until(|people| people.iter().all(gathers)).await;
    });
}

#[test]
fn a_game_begins_only_once_its_hosts_disk_has_it() {
    simulate(0, async |world| {
        let mut party = Party::gather(world, &["Ana", "Bo"], short(2, 2)).await;
        let file = party.people[0].folder().join("sealed");
        std::fs::create_dir(&file).unwrap();
        party.start().await;
        party.play_for(30).await;
        assert!(party.people.iter().all(|it| it.pod().state().waiting.unwrap().contains("A disk is full")));
        assert!(party.people[1].view().is_none() && !party.people[1].folder().join("sealed").exists());
        std::fs::remove_dir(file).unwrap();
        party.finish().await;
    });
}

#[test]
fn each_player_has_one_replay_of_their_own_view_however_often_they_come_back() {
    simulate(0, async |world| {
        let mut party = Party::gather(world, &["Ana", "Bo"], short(2, 6)).await;
        party.start().await;
        for (turn, who) in [(2, 1), (4, 0)] {
            party.play_to_turn(turn).await;
            party.crash(who).await;
            party.restart(who);
        }
        party.finish().await;
        for person in &party.people {
            let [listed] = &folders(&person.machine).replays()[..] else { panic!("not one replay") };
            let replay = Replay::open(&listed.path).unwrap();
            assert_eq!(replay.eyes(), [person.view().unwrap().seat]);
            assert_eq!([replay.turns()[0].turn, replay.turns().last().unwrap().turn], [1, 6]);
        }
    });
}

#[test]
fn the_game_of_a_second_host_on_one_data_folder_is_there_when_it_starts_alone() {
    simulate(0, async |world| {
        let (first, second) = (world.machine("Ana"), world.machine("Ana"));
        let (host, key) = (world.host(&second, settings(2)).await, second.client.player.key());
        let deck = DeckChoice::new(&starter_decks()[2], Reveal::List, &STARTERS);
        host.send(Command::Bot { seat: 1, level: Level::Easy, deck });
        world.start(&[&host]).await;
        let game = world.find(|| host.take_match()).await;
        let before = world.snapshot(&game, |it| it.question.is_some()).await.view;
        game.send(Request::Pause(true));
        assert_eq!(Remembered::list(&first.client.player).0, []);
        drop((host, second));
        world.pause(10).await;

        let host = first.resume();
        assert_eq!((host.me(), key == first.client.player.key()), (key, false));
        assert_eq!(world.snapshot(&world.find(|| host.take_match()).await, |_| true).await.view, before);
    });
}
