//! A file of each version of each format still opens. `examples/write_versions.rs` writes those of this release.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use rummage_engine::bot::Watch;
use rummage_engine::catalog::DeckLibrary;
use rummage_engine::rules::{PlayerId, View};
use rummage_engine::{Autosaver, Kind, Replay, Save, Table};
use rummage_tests::{on_a_deep_stack, shared, versions};
use serde_json::{Map, Value, json};

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

fn of_kind(kind: Kind) -> impl Iterator<Item = PathBuf> {
    files(&versions()).into_iter().filter(move |file| file.extension().is_some_and(|it| it == kind.extension()))
}

fn resume(file: &Path) -> Table {
    Table::resume(Save::open(file).unwrap(), Instant::now()).unwrap()
}

/// It holds at least what is expected, and plays to its end.
fn opens_whole(file: &Path, expected: &Value) {
    on_a_deep_stack(|| {
        let (game, dropped) = Save::open(file).unwrap().last_checkpoint().unwrap();
        assert_eq!(dropped, [""; 0], "{file:?}");
        let contents = json!(game.contents());
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&contents[field], value, "{field} of {file:?}");
        }
        let table = resume(file);
        assert_eq!(table.resume_notice(), None, "{file:?}");
        let played = table.play_out(Watch { log: true, check: true });
        assert!(played.fault.is_none() && played.game.outcome().is_some(), "{file:?}: {:?}", played.fault);
    });
}

#[test]
fn a_save_of_each_version_opens_whole_on_the_board_that_its_replay_ends_with() {
    let board = |view: &View| {
        let players = Vec::from_iter(view.players.iter().map(|it| (it.life, it.hand_size + it.library_size)));
        let permanents = Vec::from_iter(view.battlefield.iter().map(|it| (it.face.clone(), it.controller)));
        (view.turn, view.active, permanents, players)
    };
    for file in of_kind(Kind::Replay) {
        let replay = Replay::open(&file).unwrap();
        let save = versions().join(format!("save-{}.rummage", replay.summary().version));
        let start = replay.seek(replay.turns().last().unwrap().position, Some(PlayerId(0))).unwrap();
        assert!(start.view.battlefield.len() > 8 && start.log.len() > 30);
        let view = on_a_deep_stack(|| resume(&save).game().seen_by(Some(PlayerId(0)), None).view());
        assert_eq!(board(&view), board(&start.view));
        opens_whole(&save, &json!({}));
    }
}

#[test]
fn an_old_save_keeps_its_emblems_dungeons_initiative_effects_and_answers() {
    let file = versions().join("save-1-effects.rummage");
    let expected = json!({"turn": 14, "life": [35, 35, 40], "hand": [5, 0, 2], "battlefield": 35, "monarch": 0,
        "initiative": 0, "dungeons": ["Undercity", "Undercity", "Undercity"], "effects": 4, "delayed": 1});
    opens_whole(&file, &expected);
    assert!(Save::open(&file).unwrap().is_in_mid_play());
    let view = on_a_deep_stack(|| resume(&file).game().seen_by(None, None).view());
    let emblems = view.objects().filter(|it| it.emblem).flat_map(|it| it.face.text_lines());
    assert!(emblems.filter(|line| line.text.contains("+0/+1")).count() >= 3);
}

#[test]
fn an_old_pods_game_opens_whole() {
    for pod in files(&versions().join("pod-1/players/1/pods")) {
        opens_whole(&pod.join("game"), &json!({"turn": 4, "life": [40, 42]}));
    }
}

#[test]
fn an_old_autosave_goes_on_in_its_old_replay() {
    let home = tempfile::tempdir().unwrap();
    let (old, mut autosaver) = (versions().join("replay-1.rummage-replay"), Autosaver::new(home.path()));
    on_a_deep_stack(|| {
        let file = versions().join("save-1.rummage");
        // Keeping it once tells the name of its replay.
        autosaver.keep(&mut resume(&file)).unwrap();
        let replay = autosaver.replay().to_owned();
        drop(autosaver);
        fs::create_dir_all(replay.parent().unwrap()).unwrap();
        fs::copy(&old, &replay).unwrap();
        Autosaver::new(home.path()).keep(&mut resume(&file)).unwrap();

        let (old, longer) = (Replay::open(&old).unwrap(), Replay::open(&replay).unwrap());
        assert!(longer.frames() > old.frames());
        let view = |replay: &Replay, frame| replay.seek(frame, None).unwrap().view;
        assert_eq!(view(&longer, old.frames() - 1), view(&old, usize::MAX));
        assert_eq!(view(&longer, usize::MAX).battlefield, view(&old, usize::MAX).battlefield);
    });
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_shared_saves_of_version_1_open_whole() {
    let folder = shared().join("saves-v1");
    let expected: Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len() + 1, files(&folder).len());
    expected.iter().for_each(|(name, expected)| opens_whole(&folder.join(name), expected));
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_shared_positions_open() {
    for file in files(&shared().join("cases/saves")) {
        let save = Save::open(&file).unwrap();
        let turn = save.summary().turn;
        let (game, _) = on_a_deep_stack(|| save.last_checkpoint()).unwrap();
        assert_eq!((game.turns(), game.broken_invariant()), (turn, None), "{file:?}");
    }
}

#[test]
fn a_deck_of_each_version_opens() {
    let listing = DeckLibrary::new(&versions()).list();
    assert!(listing.errors.is_empty() && !listing.decks.is_empty(), "{:?}", listing.errors);
    for stored in listing.decks {
        assert_eq!(stored.deck.cards().map(|card| card.count).sum::<u32>(), 100);
    }
}
