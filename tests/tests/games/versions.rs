//! A file of each version of each format still opens. `examples/write_versions.rs` writes those of this release.

use std::path::PathBuf;
use std::time::Instant;

use rummage_engine::bot::Watch;
use rummage_engine::catalog::DeckLibrary;
use rummage_engine::rules::PlayerId;
use rummage_engine::{Kind, Replay, Save, Table};
use rummage_tests::{on_a_deep_stack, versions};

fn files(stem: &str, kind: Kind) -> impl Iterator<Item = PathBuf> {
    (1..=kind.version()).map(move |version| versions().join(format!("{stem}-{version}.{}", kind.extension())))
}

#[test]
fn a_save_of_each_version_opens_on_the_board_that_its_replay_ends_with_and_plays_out() {
    for (save, replay) in files("save", Kind::Save).zip(files("replay", Kind::Replay)) {
        let replay = Replay::open(&replay).unwrap();
        let turn = replay.turns().last().unwrap();
        let dawn = replay.seek(turn.position, Some(PlayerId(0))).unwrap();
        assert!(dawn.view.battlefield.len() > 8 && dawn.log.len() > 30);
        on_a_deep_stack(|| {
            let table = Table::resume(Save::open(&save).unwrap(), Instant::now()).unwrap();
            let view = table.game().seen_by(Some(PlayerId(0)), None).view();
            assert_eq!((view.turn, view.active), (turn.turn, turn.active));
            let board = |view: &rummage_engine::rules::View| {
                let players = Vec::from_iter(view.players.iter().map(|it| (it.life, it.hand_size + it.library_size)));
                (Vec::from_iter(view.battlefield.iter().map(|it| (it.face.name, it.controller))), players)
            };
            assert_eq!(board(&view), board(&dawn.view));
            let played = table.play_out(Watch { log: true, check: true });
            assert!(played.fault.is_none() && played.game.outcome().is_some(), "{:?}", played.fault);
        });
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
