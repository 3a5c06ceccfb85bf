//! What a replay offers beside its frames: the winner, all hands, and a game from any of them.

use std::path::Path;
use std::time::Instant;

use rummage_engine::catalog::{Catalog, starter_decks};
use rummage_engine::rules::{PlayerId, View};
use rummage_engine::{Autosaver, BranchError, GameFolders, Recorder, Replay, Request, Seat, Table};

use crate::support::*;

const LOOT: &str = "When Tala enters, draw two cards, then discard a card.";

fn replay(home: &Path) -> Replay {
    Replay::open(&GameFolders::new(home).replays()[0].path).unwrap()
}

fn play_on(replay: &Replay, position: usize, seat: PlayerId) -> Pod {
    let mut pod = Pod::around(replay.branch(position, seat).unwrap().table(Instant::now()).unwrap(), None);
    pod.send(seat, Request::Prefer(brisk()));
    pod
}

#[test]
fn a_game_goes_on_from_each_question_of_its_replay_also_one_that_was_undone() {
    let home = tempfile::tempdir().unwrap();
    let mut pod = Pod::keeping(setup(2, 1, LOOT), Some(Autosaver::new(home.path())));
    let mut questions = Vec::new();
    let mut note = |pod: &Pod| {
        questions.push((replay(home.path()).frames() - 1, pod.view(ME).clone(), pod.question().prompt));
    };
    pod.develop();
    note(&pod);
    pod.send(ME, Request::Undo);
    note(&pod);
    pod.pass_until(|pod| pod.view(ME).turn == 3);
    pod.develop();
    note(&pod);

    let replay = replay(home.path());
    for (position, view, prompt) in questions {
        let branch = play_on(&replay, position, ME);
        assert_eq!((branch.view(ME), branch.question().prompt, branch.told(ME)), (&view, prompt, ""));
    }
    let mut branch = play_on(&replay, usize::MAX, ME);
    assert!(branch.log().iter().any(|line| line.contains("Forest 1")), "{:?}", branch.log());
    branch.pass_until(|pod| pod.view(ME).turn == 5);
}

#[test]
fn a_game_of_real_decks_goes_on_after_its_bots_mulligans_spells_and_deals() {
    let (home, catalog, mut setup) = (tempfile::tempdir().unwrap(), Catalog::starter(), setup(3, 1, ""));
    for (seat, deck) in setup.seats.iter_mut().zip(starter_decks()) {
        *seat = Seat::new(deck.name.clone(), deck.for_game(&catalog).unwrap(), seat.bot);
    }
    let mut pod = Pod::keeping(setup, Some(Autosaver::new(home.path())));
    pod.pass_until(|pod| pod.view(ME).turn >= 13);
    pod.play();
    assert!(pod.table.game().spells_cast() >= 3);
    assert_eq!(play_on(&replay(home.path()), usize::MAX, ME).table.game().state_hash(), pod.table.game().state_hash());
}

#[test]
fn a_bots_seat_can_be_played_on_and_a_finished_game_cannot() {
    let home = tempfile::tempdir().unwrap();
    let (mut pod, bot) = (Pod::keeping(setup(3, 2, ""), Some(Autosaver::new(home.path()))), PlayerId(2));
    pod.pass_until(|pod| pod.view(ME).turn == 2);
    pod.send(ME, Request::Concede);
    pod.pass_until(|pod| pod.view(ME).turn == 4);
    assert_eq!(replay(home.path()).summary().winners, None);
    pod.send(YOU, Request::Concede);

    let replay = replay(home.path());
    let branch = play_on(&replay, replay.turns()[2].position, bot);
    assert_eq!((branch.table.people(), branch.view(bot).turn), (vec![bot], 3));
    assert_eq!(branch.question().prompt.player, bot);
    assert_eq!(replay.branch(usize::MAX, bot).err(), Some(BranchError::Over));
    assert!(matches!(replay.branch(replay.turns()[2].position, ME), Err(BranchError::Out(_))));
    assert_eq!(GameFolders::new(home.path()).replays()[0].summary.as_ref().unwrap().winners, Some(vec![2]));
}

#[test]
fn a_pods_replay_with_its_transcript_gives_the_whole_game_unless_that_plays_differently() {
    let (home, setup) = (tempfile::tempdir().unwrap(), setup(2, 2, LOOT));
    let mut table = Table::new(setup.clone(), Instant::now()).unwrap();
    table.keep_transcript(setup);
    let (mut pod, mut recorder) = (Pod::around(table, None), Recorder::new(home.path()));
    [ME, YOU].into_iter().for_each(|seat| pod.send(seat, Request::Prefer(brisk())));
    pod.pass_until(|pod| pod.view(ME).turn == 1);
    pod.develop();
    pod.pass_until(|pod| pod.view(ME).turn == 3);
    pod.send(YOU, Request::Concede);
    recorder.record(&pod.client(YOU).seen).unwrap();
    assert_eq!(replay(home.path()).whole_game().err(), Some(BranchError::OwnViewOnly));

    let mut transcript = pod.table.transcript().unwrap();
    recorder.add_transcript(&transcript).unwrap();
    assert_eq!(replay(home.path()).branch(0, YOU).err(), Some(BranchError::NeedsWholeGame));
    let whole = replay(home.path()).whole_game().unwrap();
    assert_eq!(&whole.seek(usize::MAX, Some(ME)).unwrap().view, pod.view(ME));
    let branch = play_on(&whole, whole.turns()[1].position, YOU);
    assert_eq!((branch.view(YOU).turn, branch.view(YOU).battlefield.len()), (2, 2));

    transcript.setup.rules.life = Some(20);
    recorder.add_transcript(&transcript).unwrap();
    assert_eq!(replay(home.path()).whole_game().err(), Some(BranchError::PlaysDifferently));
}

#[test]
fn all_hands_are_shown_against_bots_and_never_in_a_pods_replay() {
    let hands = |view: &View| Vec::from_iter(view.players.iter().map(|it| it.hand.len() == it.hand_size));
    let home = tempfile::tempdir().unwrap();
    let _game = Pod::keeping(setup(3, 1, ""), Some(Autosaver::new(home.path())));
    let against_bots = replay(home.path());
    assert_eq!(hands(&against_bots.seek(usize::MAX, Some(ME)).unwrap().view), [true, false, false]);
    assert_eq!(hands(&against_bots.seek_with_hands(usize::MAX, Some(ME)).unwrap().view), [true; 3]);

    let home = tempfile::tempdir().unwrap();
    Recorder::new(home.path()).record(&Pod::new(setup(2, 2, "")).client(YOU).seen).unwrap();
    let in_a_pod = replay(home.path());
    assert!(against_bots.has_all_hands() && !in_a_pod.has_all_hands());
    assert_eq!(hands(&in_a_pod.seek_with_hands(0, None).unwrap().view), [false, true]);
    assert_eq!(in_a_pod.branch(0, YOU).err(), Some(BranchError::OwnViewOnly));
}

#[test]
fn an_earlier_releases_replay_has_all_hands_and_says_that_it_cannot_be_played_on() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/versions/replay-1.rummage-replay");
    let replay = Replay::open(&file).unwrap();
    let view = replay.seek_with_hands(replay.turns()[0].position, None).unwrap().view;
    assert!(view.players.iter().all(|player| player.hand_size > 0 && player.hand.len() == player.hand_size));
    assert_eq!(replay.branch(replay.turns()[0].position, ME).err(), Some(BranchError::EarlierVersion));
}
