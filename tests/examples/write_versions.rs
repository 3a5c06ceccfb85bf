//! Writes a deck, a save and a replay into `tests/versions`, in the versions that this build writes.
//!
//! Run it when a format gets a new version. Never replace a file of a version that has been released.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use rummage_engine::bot::Level;
use rummage_engine::catalog::{DeckLibrary, starter_decks, write_atomically};
use rummage_engine::model::Step;
use rummage_engine::rules::PlayerId;
use rummage_engine::{
    Autosaver, GameFolders, HouseRules, Kind, Preferences, Request, Seat, Setup, Table, Update, Viewer,
};
use rummage_tests::{on_a_deep_stack, pick, starters, versions};

type Done = Result<(), Box<dyn Error + Send + Sync>>;

fn main() -> Done {
    let home = tempfile::tempdir()?;
    DeckLibrary::new(home.path()).add(&starter_decks()[0])?;
    for file in home.path().join("decks").read_dir()? {
        let bytes = fs::read(file?.path())?;
        let version = &serde_json::from_slice::<serde_json::Value>(&bytes)?["rummage_deck"];
        write_atomically(&versions().join(format!("decks/deck-{version}.json")), &bytes)?;
    }
    on_a_deep_stack(|| play(Autosaver::new(home.path())))?;
    let folders = GameFolders::new(home.path());
    for (stem, kind, files) in [("save", Kind::Save, folders.autosaves()), ("replay", Kind::Replay, folders.replays())]
    {
        let file = versions().join(format!("{stem}-{}.{}", kind.version(), kind.extension()));
        write_atomically(&file, &fs::read(&files.first().ok_or("the game left no file")?.path)?)?;
    }
    Ok(())
}

/// Up to the player's first main phase in turn 11, so that the autosave has a journal.
fn play(mut autosaver: Autosaver) -> Done {
    let (me, now) = (Viewer::Seat(PlayerId(0)), Instant::now());
    let seat = |(number, entrant)| Seat {
        entrant,
        deck: String::new(),
        companion: None,
        bot: (number > 0).then_some(Level::Normal),
    };
    let seats = pick(starters(), 2, 0).into_iter().enumerate().map(seat).collect();
    let rules = HouseRules { first_player: Some(PlayerId(0)), ..HouseRules::default() };
    let mut table = Table::new(Setup { seats, rules, seed: 1.into() }, now)?;
    let preferences = Preferences {
        pace: Duration::ZERO,
        advisor: Some(Level::Normal),
        full_control: true,
        ..Preferences::default()
    };
    table.handle(me, Request::Prefer(preferences), now);
    while table.game().outcome().is_none() {
        autosaver.keep(&mut table)?;
        if let Some(Update::Snapshot(seen)) = table.poll(me)
            && let Some(question) = seen.question
        {
            if (seen.view.turn, seen.view.step) == (11, Step::FirstMain) {
                return Ok(());
            }
            table.handle(
                me,
                Request::Answer { question: question.number, answer: question.advice.ok_or("no advice")? },
                now,
            );
        }
        table.advance(now);
    }
    Err("the game ended too soon".into())
}
