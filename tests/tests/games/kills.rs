//! A process that plays a game is killed at random moments, and each time the next one goes on from the autosave.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rummage_engine::bot::Level;
use rummage_engine::rules::PlayerId;
use rummage_engine::{
    GameFolders, HouseRules, Match, Preferences, Replay, Request, Save, Seat, Setup, Snapshot, Start, Table, Update,
    Viewer,
};
use rummage_tests::{on_a_deep_stack, pick, starters};

const HOME: &str = "RUMMAGE_KILLED_HOME";
const SEED: &str = "RUMMAGE_KILLED_SEED";

/// The player does as an advisor says. `shown` is told the number of each question that they get.
fn play(home: Option<PathBuf>, seed: u64, shown: impl Fn(u64)) -> Snapshot {
    let seat = |(number, entrant)| Seat {
        entrant,
        deck: String::new(),
        companion: None,
        bot: (number > 0).then_some(Level::Normal),
    };
    let seats = pick(starters(), 2, seed).into_iter().enumerate().map(seat).collect();
    let autosave = home.as_ref().and_then(|home| GameFolders::new(home).autosaves().pop());
    let setup = Setup { seats, rules: HouseRules::default(), seed: seed.into() };
    let start = autosave.map_or(Start::New(setup), |autosave| Start::Saved(autosave.path));
    let preferences = Preferences { pace: Duration::ZERO, advisor: Some(Level::Normal), ..Preferences::default() };
    let (wake, woken) = mpsc::channel();
    let game = Match::open(start, home, preferences, move || _ = wake.send(())).unwrap();
    let (mut seen, mut answered) = (Snapshot::default(), None);
    while seen.view.outcome.is_none() {
        match game.poll() {
            Some(Update::Snapshot(snapshot)) => seen.absorb(*snapshot),
            Some(Update::Notice(words) | Update::Broke(words)) => panic!("{words}"),
            Some(Update::Refused(_)) => {}
            None => woken.recv().unwrap(),
        }
        if let Some(question) = seen.question.take().filter(|it| answered.replace(it.number) != Some(it.number)) {
            shown(question.number);
            game.send(Request::Answer { question: question.number, answer: question.advice.unwrap() });
        }
    }
    seen
}

/// Gives the last question that the player was shown, unless the game ended first.
fn play_and_kill(test: &str, home: &Path, seed: u64, rng: &mut ChaCha8Rng) -> Option<u64> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([test, "--exact", "--include-ignored", "--nocapture"]).env(HOME, home).env(SEED, seed.to_string());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut questions = lines.filter_map(|line| line.split_once("question ")?.1.parse().ok());
    let early = questions.by_ref().take(rng.random_range(1..10)).last();
    thread::sleep(Duration::from_micros(rng.random_range(0..60_000)));
    child.kill().unwrap();
    child.wait().unwrap();
    let last = questions.last().or(early);
    GameFolders::new(home).autosaves().pop().map(|_| last.expect("the game was taken up"))
}

/// The number of the question that the autosave comes back to.
fn saved_question(home: &Path) -> Option<u64> {
    let [autosave] = &GameFolders::new(home).autosaves()[..] else { panic!("there is not one autosave") };
    let mut table = Table::resume(Save::open(&autosave.path).unwrap(), Instant::now()).unwrap();
    assert_eq!(table.resume_notice(), None);
    while table.next_wakeup().is_some() {
        table.advance(Instant::now());
    }
    let updates = std::iter::from_fn(|| table.poll(Viewer::Seat(PlayerId(0))));
    updates
        .filter_map(|update| if let Update::Snapshot(it) = update { it.question } else { None })
        .last()
        .map(|it| it.number)
}

fn survive(test: &str, mut kills: u32) {
    if let (Some(home), Ok(seed)) = (std::env::var_os(HOME), std::env::var(SEED)) {
        play(Some(home.into()), seed.parse().unwrap(), |number| println!("question {number}"));
        return;
    }
    let (mut rng, mut seed) = (ChaCha8Rng::seed_from_u64(0), 0);
    while kills > 0 {
        seed += 1;
        let home = tempfile::tempdir().unwrap();
        while let Some(shown) = play_and_kill(test, home.path(), seed, &mut rng) {
            let saved = on_a_deep_stack(|| saved_question(home.path()));
            assert!(saved.is_none_or(|saved| saved >= shown), "seed {seed}: question {shown}, and back to {saved:?}");
            kills -= 1;
            if kills == 0 {
                play(Some(home.path().to_owned()), seed, drop);
                break;
            }
        }
        let [replay] = &GameFolders::new(home.path()).replays()[..] else { panic!("there is not one replay") };
        let end = Replay::open(&replay.path).unwrap().seek(usize::MAX, Some(PlayerId(0))).unwrap();
        let unharmed = play(None, seed, drop);
        assert!(end.view.outcome.is_some(), "seed {seed}: the replay lacks the end");
        assert!(end.view == unharmed.view, "seed {seed} ended otherwise");
        assert_eq!(end.log.iter().zip(&unharmed.log).find(|(a, b)| a != b), None, "seed {seed}");
        assert_eq!(end.log.len(), unharmed.log.len(), "seed {seed}");
    }
    println!("{seed} games");
}

#[test]
fn a_killed_game_goes_on_and_ends_as_it_would_have() {
    survive("kills::a_killed_game_goes_on_and_ends_as_it_would_have", 3);
}

#[test]
#[ignore = "takes a minute"]
fn fifty_kills_lose_no_game() {
    survive("kills::fifty_kills_lose_no_game", 50);
}
