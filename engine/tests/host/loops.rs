//! Showing a loop once and repeating it (CR 732).

use rummage_engine::rules::Answer;
use rummage_engine::{MAX_REPEATS, Request, Setup};

use crate::support::*;

const GAIN: &str = "{0}: You gain 1 life.";

/// The first seat has its commander out, and has used these abilities once each.
fn shown(setup: Setup, abilities: &[&str]) -> Pod {
    let mut pod = Pod::new(setup);
    pod.develop();
    pod.resolve();
    pod.send(ME, Request::ShowLoop(true));
    for words in abilities {
        pod.act(words);
        pod.resolve();
    }
    assert!(pod.status().showing_loop);
    pod
}

fn life(pod: &Pod) -> Vec<i32> {
    pod.view(ME).players.iter().map(|player| player.life).collect()
}

#[test]
fn a_loop_is_repeated_and_its_player_has_priority_again_and_can_undo_it() {
    let mut pod = shown(setup(4, 1, GAIN), &["gain"]);
    pod.send(ME, Request::Repeat(300));
    assert_eq!((life(&pod)[0], pod.view(ME).turn, pod.question().prompt.player), (341, 1, ME));
    assert_eq!(pod.log().last().unwrap(), "Seat 0's loop ends after 300 repetitions");
    pod.send(ME, Request::Undo);
    assert_eq!(life(&pod)[0], 41);
}

#[test]
fn each_repetition_uses_the_token_that_it_made() {
    let text = "{0}: Create a 1/1 green Squirrel creature token.\n{0}: Put a +1/+1 counter on target Squirrel.";
    let mut pod = Pod::new(setup(2, 1, text));
    pod.develop();
    pod.act("Create");
    pod.send(ME, Request::ShowLoop(true));
    pod.act("Create");
    pod.act("counter");
    pod.answer(Answer::Pick(vec![1]));
    pod.send(ME, Request::Repeat(3));
    let squirrels = pod.view(ME).battlefield.iter().filter(|it| it.token);
    assert_eq!(Vec::from_iter(squirrels.map(|it| it.size.unwrap().0)), [1, 2, 2, 2, 2]);
}

#[test]
fn a_card_that_changes_zones_is_followed() {
    let text = "{0}: Exile Tala, then return it to the battlefield under its owner's control.\nWhen Tala enters, you gain 1 life.";
    let mut pod = shown(setup(2, 1, text), &["Exile"]);
    pod.send(ME, Request::Repeat(5));
    assert_eq!(life(&pod)[0], 47);
}

#[test]
fn a_loop_stops_when_it_cant_be_paid_for_or_the_game_is_won() {
    let mut pod = shown(setup(2, 1, "Pay 7 life: Create a Treasure token."), &["Treasure"]);
    pod.send(ME, Request::Repeat(100));
    assert_eq!((life(&pod)[0], pod.count("Treasure"), pod.question().prompt.player), (5, 5, ME));
    assert_eq!(pod.log().last().unwrap(), "Seat 0's loop no longer plays as shown after 4 repetitions");

    let mut pod = shown(setup(3, 1, "{0}: Each opponent loses 1 life."), &["loses"]);
    pod.send(ME, Request::Repeat(MAX_REPEATS));
    assert_eq!((life(&pod), &pod.status().shortcut), (vec![40, 0, 0], &None));
}

#[test]
fn an_opponent_shortens_the_loop_and_is_asked_at_their_next_priority() {
    let mut pod = shown(setup(3, 3, GAIN), &["gain"]);
    pod.send(ME, Request::Repeat(100));
    pod.send(YOU, Request::Allow(7));
    assert_eq!((life(&pod)[0], pod.status().is_held()), (41, true));
    pod.wait(60);
    assert_eq!((life(&pod)[0], pod.question().prompt.player), (48, ME));
    pod.act("gain");
    assert_eq!((pod.question().prompt.player, pod.view(ME).stack.len()), (YOU, 1));
}

#[test]
fn an_opponent_breaks_in_while_the_loop_runs() {
    let mut pod = shown(setup(2, 2, GAIN), &["gain"]);
    pod.send(ME, Request::Repeat(1_000));
    pod.table.handle(rummage_engine::Viewer::Seat(YOU), Request::Allow(1_000), pod.now);
    pod.table.advance(pod.now);
    pod.send(YOU, Request::Allow(0));
    assert!((42..100).contains(&life(&pod)[0]) && pod.view(ME).stack.is_empty() && pod.status().shortcut.is_none());
}

#[test]
fn only_a_loop_that_was_shown_can_be_repeated_and_only_so_often() {
    let mut pod = shown(setup(2, 2, GAIN), &[]);
    pod.send(ME, Request::Repeat(2));
    assert_eq!(pod.told(ME), "Show the loop once first.");
    pod.act("gain");
    pod.send(ME, Request::Repeat(MAX_REPEATS + 1));
    assert_eq!(pod.told(ME), "A loop can be repeated 1 to 10,000 times.");
    pod.send(YOU, Request::Repeat(2));
    assert_eq!((pod.told(YOU), life(&pod)[0]), ("That needs priority.", 41));
}
