//! A scripted player at a real `Match`.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rummage_engine::model::Step;
use rummage_engine::rules::{Answer, Loss, Outcome, PlayerId, Purpose, SetupError, View};
use rummage_engine::{Match, Preferences, Question, Request, Snapshot, Start, StartError, Update, predefined_tokens};

use crate::support::{ME, brisk, first_play, setup};
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Player {
    game: Match,
    woken: Receiver<()>,
    refusals: Vec<String>,
    log: Vec<String>,
}

impl Player {
    /// Keeps the opening hand.
    fn sit(seats: usize, preferences: Preferences) -> Player {
        let (wake, woken) = mpsc::channel();
        let game = Match::start(setup(seats, 1, ""), preferences, move || wake.send(()).unwrap_or(())).unwrap();
        let mut player = Player { game, woken, refusals: Vec::new(), log: Vec::new() };
        let (_, keep) = player.asked();
        player.answer(&keep, Answer::YesNo(true));
        player
    }

    fn until(&mut self, wanted: impl Fn(&Snapshot) -> bool) -> Snapshot {
        loop {
            match self.game.poll() {
                Some(Update::Snapshot(snapshot)) => {
                    self.log
                        .extend(snapshot.log.iter().map(|line| line.to_text(|player| format!("Seat {}", player.0))));
                    if wanted(&snapshot) {
                        return *snapshot;
                    }
                }
                Some(Update::Refused(reason) | Update::Notice(reason)) => self.refusals.push(reason),
                Some(Update::Broke(cause)) => panic!("{cause}"),
                None => self.woken.recv_timeout(PATIENCE).unwrap(),
            }
        }
    }

    fn asked(&mut self) -> (View, Question) {
        let snapshot = self.until(|snapshot| snapshot.question.is_some());
        (snapshot.view, snapshot.question.unwrap())
    }

    fn answer(&self, question: &Question, answer: Answer) {
        self.game.send(Request::Answer { question: question.number, answer });
    }

    /// Plays a land, then casts the commander.
    fn develop(&mut self) {
        for _ in 0..2 {
            let (_, question) = self.asked();
            self.answer(&question, first_play(&question).unwrap());
        }
    }
}

#[test]
fn a_damaged_save_is_named_and_left_as_it_is() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("old.rummage");
    std::fs::write(&file, "scribbles").unwrap();
    let (wake, woken) = mpsc::channel();
    let game =
        Match::open(Start::Saved(file.clone()), Some(home.path().into()), brisk(), move || _ = wake.send(())).unwrap();
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(matches!(game.poll(), Some(Update::Broke(cause)) if cause.contains("old.rummage: the file is damaged")));
    assert_eq!(std::fs::read(&file).unwrap(), b"scribbles");
}

#[test]
fn a_game_needs_two_seats() {
    assert_eq!(Match::start(setup(1, 1, ""), brisk(), || {}).err(), Some(StartError::Game(SetupError::Seats(1))));
}

#[test]
fn a_player_who_only_passes_stops_in_main_phases_and_sees_no_secret() {
    let mut player = Player::sit(2, brisk());
    let end = loop {
        let snapshot = player.until(|snapshot| snapshot.question.is_some() || snapshot.view.outcome.is_some());
        let Some(question) = &snapshot.question else { break snapshot.view };
        let View { active, step, players, seat, .. } = &snapshot.view;
        assert!(question.prompt.purpose != Purpose::Priority || (*active == ME && step.is_main()));
        assert!(*seat == Some(ME) && players[1].hand.is_empty() && players[0].hand.len() == players[0].hand_size);
        player.answer(question, question.prompt.default_answer());
    };
    assert_eq!(
        (end.outcome, end.players[0].lost),
        (Some(Outcome::Win(vec![PlayerId(1)])), Some(Loss::CommanderDamage))
    );
    assert!(player.log.iter().any(|line| line.contains("Seat 1") && line.contains("Tala")));
    assert!(!player.log.iter().any(|line| line.contains("draws Forest 1")));
}

#[test]
fn a_spell_is_paid_for_and_resolves_with_no_further_question() {
    let mut player = Player::sit(2, brisk());
    player.develop();
    let (view, _) = player.asked();
    assert_eq!((view.step, view.battlefield.len(), view.stack.len()), (Step::FirstMain, 2, 0));
}

#[test]
fn without_auto_tap_the_player_pays_and_in_full_control_they_can_respond() {
    let mut player = Player::sit(2, Preferences { auto_tap: false, ..brisk() });
    player.develop();
    let (_, payment) = player.asked();
    assert_eq!(payment.prompt.purpose, Purpose::Mana);
    player.game.send(Request::Prefer(Preferences { full_control: true, ..brisk() }));
    player.answer(&payment, Answer::Pay);
    assert_eq!(player.asked().0.stack.len(), 1);
}

#[test]
fn until_my_turn_ends_at_the_players_next_turn() {
    let mut player = Player::sit(2, brisk());
    player.develop();
    player.asked();
    player.game.send(Request::PassUntilMyTurn(true));
    let (view, _) = player.asked();
    assert_eq!((view.turn, view.step), (3, Step::FirstMain));
}

#[test]
fn a_concession_cuts_a_long_wait_short_and_the_bots_play_on() {
    let mut player = Player::sit(3, Preferences { pace: 100 * PATIENCE, ..brisk() });
    let (_, question) = player.asked();
    player.answer(&question, first_play(&question).unwrap());
    player.asked();
    player.game.send(Request::PassUntilMyTurn(true));
    let shown = player.until(|snapshot| snapshot.view.battlefield.len() > 1);
    assert_eq!((shown.view.turn, shown.view.battlefield.len()), (2, 2));
    player.game.send(Request::Concede);
    player.until(|snapshot| snapshot.view.players[0].lost == Some(Loss::Concession));
    player.game.send(Request::Prefer(brisk()));
    let end = player.until(|snapshot| snapshot.view.outcome.is_some() || snapshot.question.is_some());
    assert!(end.question.is_none() && end.view.turn > 3);
}

#[test]
fn dropping_the_match_ends_its_thread() {
    let mut player = Player::sit(2, brisk());
    player.asked();
    let Player { game, woken, .. } = player;
    drop(game);
    let end = std::iter::repeat_with(|| woken.recv_timeout(PATIENCE)).find_map(Result::err);
    assert_eq!(end, Some(RecvTimeoutError::Disconnected));
}

#[test]
fn a_panic_on_the_games_thread_is_reported() {
    let (wake, woken) = mpsc::channel();
    let first = std::sync::atomic::AtomicBool::new(true);
    let wake = move || {
        if first.swap(false, std::sync::atomic::Ordering::Relaxed) {
            panic!("a test's own panic")
        } else {
            wake.send(()).unwrap()
        }
    };
    let game = Match::start(setup(2, 1, ""), brisk(), wake).unwrap();
    woken.recv_timeout(PATIENCE).unwrap();
    let last = std::iter::from_fn(|| game.poll()).last();
    assert!(matches!(last, Some(Update::Broke(cause)) if cause.contains("a test's own panic")));
}

#[test]
fn the_common_predefined_tokens_have_their_abilities() {
    let tokens = predefined_tokens();
    for name in ["Treasure", "Clue", "Food"] {
        assert!(tokens.iter().any(|token| token.name == name && !token.abilities.is_empty()), "{name}");
    }
}
