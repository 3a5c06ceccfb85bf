//! A replay's winner, speed and hands, and playing on from it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rummage_engine::bot::Level;
use rummage_engine::model::{Card, Face, Layout, TypeLine};
use rummage_engine::rules::{Entrant, PlayerId};
use rummage_engine::{Autosaver, HouseRules, Preferences, Request, Seat, Setup, Table, Update, Viewer};

use crate::window::Window;

/// Ana and a bot play lands, and she concedes in the seventh turn. A pod's replay has her view, and then the transcript.
fn record_a_game(home: &Path, in_a_pod: bool) {
    let seat = |name: &str, bot| {
        let land = format!("Wood of {name}").as_str().into();
        let front = Arc::new(Face { name: land, types: TypeLine::parse("Land"), ..Face::default() });
        let card = Card {
            name: land,
            layout: Layout::Normal,
            front,
            back: None,
            identity: Default::default(),
            overridden: false,
        };
        let entrant = Entrant {
            name: name.into(),
            library: std::iter::repeat_n(Arc::new(card), 30).collect(),
            ..Entrant::default()
        };
        Seat { entrant, deck: String::new(), companion: None, bot }
    };
    let rules = HouseRules { first_player: Some(PlayerId(0)), ..HouseRules::default() };
    let setup = Setup { seats: vec![seat("Ana", None), seat("Bo", Some(Level::Easy))], rules, seed: 1.into() };
    let (now, me) = (Instant::now(), Viewer::Seat(PlayerId(0)));
    let (mut table, mut autosaver) =
        (Table::new(setup.clone(), now).unwrap(), (!in_a_pod).then(|| Autosaver::new(home)));
    table.keep_transcript(setup);
    table.handle(me, Request::Prefer(Preferences { pace: Duration::ZERO, ..Preferences::default() }), now);
    while table.game().outcome().is_none() {
        autosaver.iter_mut().for_each(|autosaver| autosaver.keep(&mut table).unwrap());
        table.advance(now);
        if table.game().turns() == 7 {
            table.handle(me, Request::Concede, now);
        } else if let Some(Update::Snapshot(snapshot)) = table.poll(me)
            && let Some(question) = snapshot.question
        {
            table.handle(
                me,
                Request::Answer { question: question.number, answer: question.prompt.default_answer() },
                now,
            );
        }
    }
    if let Some(autosaver) = &mut autosaver {
        return autosaver.keep(&mut table).unwrap();
    }
    let mut recorder = rummage_engine::Recorder::new(home);
    while let Some(update) = table.poll(me) {
        if let Update::Snapshot(end) = update {
            recorder.record(&end).unwrap();
        }
    }
    recorder.add_transcript(&table.transcript().unwrap()).unwrap();
}

fn watching(in_a_pod: bool) -> Window {
    let mut window = Window::with(|launch| record_a_game(&launch.home, in_a_pod));
    window.click("Saves and replays");
    window.expect("Won by Bo");
    window.pick("Watch");
    window.await_words("REPLAY");
    window
}

fn step(window: &Window) -> usize {
    let caption = window.texts().into_iter().find(|text| text.starts_with("REPLAY")).unwrap();
    caption.split(' ').nth(3).unwrap().parse().unwrap()
}

#[test]
fn a_replay_names_its_winner_shows_all_hands_and_plays_faster_when_told_to() {
    let mut window = watching(false);
    assert!(!window.shows("Wood of Bo, held by Bo"));
    window.click("All hands");
    window.expect("Wood of Bo, held by Bo");

    let [slow, fast] = ["Speed ½×", "Speed 8×"].map(|speed| {
        window.click(speed);
        let start = step(&window);
        window.pick("=Play");
        window.pick("=Stop");
        step(&window) - start
    });
    assert!(slow >= 1 && fast >= 3 * slow, "{slow} steps, then {fast}");
}

#[test]
fn a_game_is_played_on_from_a_replay_but_not_from_its_end() {
    let mut window = watching(false);
    window.press_key(egui::Key::End);
    window.settle();
    window.expect("The game is over here");
    assert!(!window.is_enabled("Play on from here"));
    window.click("The turn before");
    window.click("The turn before");
    window.click("Play on from here");
    window.next_question();
    assert!(!window.shows("REPLAY") && window.shows("Wood of Bo"));
}

#[test]
fn an_earlier_releases_replay_says_that_it_cannot_be_played_on() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/versions/replay-1.rummage-replay");
    let mut window = Window::with(|launch| launch.deck = Some(file));
    window.await_words("An earlier Rummage recorded this");
    assert!(!window.is_enabled("Play on from here") && window.is_enabled("All hands"));
}

#[test]
fn a_finished_pods_replay_shows_other_hands_only_once_the_whole_game_is_opened() {
    let mut window = watching(true);
    assert!(!window.shows("All hands") && !window.shows("held by Bo"));
    window.click("Open the whole game");
    window.expect("Wood of Bo, held by Bo");
    assert!(window.is_enabled("Play on from here"));
}
