//! Votes, faults, clocks and dropped players, as the table shows them.

use std::time::Duration;

use egui::Key;
use rummage::table::WindowRequest;
use rummage_engine::rules::PlayerId;
use rummage_engine::{Fault, Request, Vote, Waiting};

use super::sample::{ME, Sample, priority};
use super::seat::Seat;

#[test]
fn a_vote_holds_the_game_and_takes_an_answer() {
    let mut sample = Sample::new(3);
    let what = "to rewind to turn 3, the start".to_owned();
    let (undecided, time_left) = (vec![ME, PlayerId(2)], Duration::from_secs(60));
    sample.status.vote =
        Some(Vote { by: PlayerId(1), what, undecided, time_left, silence_agrees: false, shows_secrets: false });
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.expect("Ash asks to rewind to turn 3, the start");
    seat.expect("Waiting for Me, Birch");
    seat.press(Key::Space);
    seat.click("=Decline");
    seat.click("=Agree");
    assert!(matches!(seat.requests()[..], [Request::Agree(false), Request::Agree(true)]));
}

#[test]
fn a_game_that_waits_names_the_absent_and_offers_to_go_on() {
    let mut sample = Sample::new(4);
    sample.status.waiting = Some(Waiting { absent: vec![PlayerId(1), PlayerId(2)], has_quorum: true });
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.expect("The game waits for Ash, Birch");
    seat.press(Key::Space);
    seat.click("Go on without them");
    assert!(matches!(seat.requests()[..], [Request::GoOn]));
}

#[test]
fn a_player_takes_their_seat_back_from_a_bot() {
    let mut sample = Sample::new(2);
    sample.status.stand_ins = vec![ME];
    let mut seat = Seat::at(&sample, None);
    seat.click("Take my seat back");
    assert!(matches!(seat.requests()[..], [Request::StandIn(false)]));
}

#[test]
fn a_fault_offers_the_card_by_hand_and_a_report() {
    let mut sample = Sample::new(2);
    sample.status.fault = Some(Fault { cause: "index out of bounds".into(), card: Some("Moss Bear".into()) });
    let mut seat = Seat::at(&sample, None);
    seat.expect("The cause seems to be Moss Bear");
    seat.click("Write a bug report");
    assert_eq!(seat.harness.state().1, Some(WindowRequest::BugReport));
    seat.click("Play it by hand");
    assert!(matches!(seat.requests()[..], [Request::PlayOn { assisted: true }]));
}

#[test]
fn seats_tell_of_clocks_and_dropped_players() {
    let mut sample = Sample::new(4);
    sample.status.paused = Some(PlayerId(3));
    sample.status.away = vec![(PlayerId(1), Duration::from_secs(161))];
    sample.status.stand_ins = vec![PlayerId(2)];
    (sample.status.waiting_for, sample.status.time_left) = (Some(ME), Some(Duration::from_secs(25)));
    let seat = Seat::at(&sample, priority(&[]));
    for words in ["Paused by Cedar", "Ash: Away 2:41", "Birch: A bot stands in", "0:25 until the table answers"] {
        seat.expect(words);
    }
}
