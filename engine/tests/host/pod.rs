//! Several people at one table: refusals, clocks, dropping out, spectators.

use std::time::Duration;

use rummage_engine::rules::{Answer, Loss};
use rummage_engine::{ChangeReader, ChangeWriter, Mismatch, Request, Setup, Viewer, WhenDropped};

use crate::support::*;

fn with_rules(change: impl FnOnce(&mut rummage_engine::HouseRules)) -> Setup {
    let mut setup = setup(3, 2, "");
    change(&mut setup.rules);
    setup
}

#[test]
fn an_answer_out_of_turn_for_another_or_to_an_old_question_changes_nothing() {
    let mut pod = Pod::new(setup(2, 2, ""));
    let old = pod.question().number;
    pod.play();
    let (question, decisions) = (pod.question(), pod.table.decisions());
    pod.send(ME, Request::Answer { question: old, answer: Answer::Pass });
    assert_eq!(pod.told(ME), "That question is no longer open.");
    pod.send(ME, Request::Answer { question: question.number, answer: Answer::Concede(YOU) });
    assert_eq!(pod.told(ME), "You can concede only for yourself.");
    pod.answer(Answer::Number(3));
    assert_eq!(pod.told(ME), "That is not what was asked.");
    (0..20).for_each(|question| pod.send(YOU, Request::Answer { question, answer: Answer::Pass }));
    assert_eq!(pod.client(YOU).told.len(), 20);
    assert_eq!((pod.question(), pod.table.decisions()), (question, decisions));
}

#[test]
fn a_guest_who_can_do_nothing_is_not_asked_about_a_spell() {
    let mut pod = Pod::new(setup(2, 2, ""));
    pod.develop();
    assert_eq!((pod.count("Tala"), pod.question().prompt.player), (1, ME));
}

#[test]
fn the_decision_clock_takes_the_default_answer_and_stops_while_paused() {
    let mut pod = Pod::new(with_rules(|rules| rules.decision_clock = Some(Duration::from_secs(30))));
    let question = pod.question();
    pod.wait(20);
    pod.send(YOU, Request::Pause(true));
    pod.wait(1_000);
    pod.answer(Answer::Pass);
    assert_eq!(pod.told(ME), "The game is paused.");
    pod.send(ME, Request::Pause(false));
    assert_eq!((pod.status().time_left, pod.question()), (Some(Duration::from_secs(10)), question.clone()));
    pod.wait(10);
    assert!(pod.question() != question && pod.log().contains(&"Seat 0 is out of time".to_owned()));
}

#[test]
fn the_turn_clock_counts_all_of_a_turns_questions() {
    let mut pod = Pod::new(with_rules(|rules| rules.turn_clock = Some(Duration::from_secs(30))));
    pod.wait(20);
    pod.play();
    pod.wait(10);
    assert_eq!((pod.view(ME).turn, pod.status().time_left), (2, Some(Duration::from_secs(30))));
}

#[test]
fn a_player_who_returns_in_time_gets_the_same_question_and_the_whole_log() {
    let mut pod = Pod::new(setup(2, 2, ""));
    let before = pod.client(ME).seen.clone();
    pod.table.dropped(ME, pod.now);
    pod.wait(0);
    assert_eq!(pod.client(YOU).seen.status.away, [(ME, Duration::from_secs(180))]);
    pod.wait(179);
    pod.clients.insert(Viewer::Seat(ME), Client::default());
    pod.table.returned(ME, pod.now);
    pod.wait(1_000);
    assert_eq!(pod.client(ME).seen, before);
}

#[test]
fn a_bot_holds_a_dropped_players_seat_until_they_return() {
    let mut pod = Pod::new(setup(2, 2, ""));
    pod.table.dropped(ME, pod.now);
    pod.wait(180);
    assert_eq!((pod.count("Tala"), pod.question().prompt.player, &pod.status().stand_ins[..]), (1, YOU, &[ME][..]));
    pod.table.returned(ME, pod.now);
    pod.pass_until(|pod| pod.view(ME).turn == 3);
    assert_eq!((pod.question().prompt.player, pod.status().stand_ins.len()), (ME, 0));
}

#[test]
fn a_dropped_player_concedes_if_the_house_rules_say_so() {
    let mut pod = Pod::new(with_rules(|rules| rules.when_dropped = WhenDropped::Concedes));
    pod.table.dropped(YOU, pod.now);
    pod.wait(180);
    assert_eq!((pod.view(ME).players[1].lost, pod.question().prompt.player), (Some(Loss::Concession), ME));
}

#[test]
fn a_spectator_sees_only_the_hands_that_are_shown_and_can_ask_for_nothing() {
    let mut pod = Pod::new(setup(2, 2, ""));
    let spectator = pod.table.add_spectator();
    pod.clients.insert(spectator, Client::default());
    pod.table.handle(spectator, Request::Pause(true), pod.now);
    pod.send(YOU, Request::ShowHand(true));
    let Client { seen, told, .. } = &pod.clients[&spectator];
    assert_eq!(Vec::from_iter(seen.view.players.iter().map(|it| it.hand.len())), [0, 7]);
    assert_eq!(told, &["Only a player can do that."]);
    assert!(pod.view(ME).players[1].hand.is_empty() && !seen.log.is_empty());
}

#[test]
fn a_change_that_is_lost_is_noticed_and_a_new_writer_mends_it() {
    let mut pod = Pod::new(setup(2, 1, ""));
    let (mut writer, mut reader) = (ChangeWriter::default(), ChangeReader::default());
    let mut next = |pod: &Pod| writer.write(pod.client(ME).seen.clone());
    reader.read(next(&pod)).unwrap();
    pod.play();
    next(&pod);
    pod.play();
    assert_eq!(reader.read(next(&pod)), Err(Mismatch));
    let seen = &pod.client(ME).seen;
    assert_eq!(reader.read(ChangeWriter::default().write(seen.clone())).as_ref(), Ok(seen));
}
