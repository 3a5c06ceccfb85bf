//! What the table does again for a person, and what it spares them.

use std::time::{Duration, Instant};

use rummage_engine::rules::{Action, Answer, Entity, Item, PlayerId, Purpose, Shape, Tool};
use rummage_engine::{Preferences, Request, Table};

use crate::support::*;

const TOKENS: &str = "{0}: Create five 1/1 green Squirrel creature tokens.";

/// The first seat has its commander out, with a Forest tapped for it.
fn developed(people: usize, text: &str) -> Pod {
    let mut pod = Pod::new(setup(3, people, text));
    pod.develop();
    pod.resolve();
    pod
}

fn life(pod: &Pod) -> Vec<i32> {
    pod.view(ME).players.iter().map(|player| player.life).collect()
}

fn action(pod: &Pod, words: &str) -> Action {
    pod.question().wording.offers.iter().find(|(_, text)| text.contains(words)).unwrap().0
}

fn activate(pod: &mut Pod, words: &str, times: u32) {
    pod.send(ME, Request::ActivateTimes { question: pod.question().number, action: action(pod, words), times });
}

fn answer_alike(pod: &mut Pod, answer: Answer) {
    pod.send(ME, Request::AnswerAlike { question: pod.question().number, answer });
}

fn picking(pod: &Pod, is_it: impl Fn(Entity) -> bool) -> Answer {
    let Shape::Pick(pick) = pod.question().prompt.shape else { panic!("{:?}", pod.question().prompt) };
    Answer::Pick(vec![pick.candidates.iter().position(|it| matches!(it.item, Item::Entity(it) if is_it(it))).unwrap()])
}

#[test]
fn one_target_goes_to_the_rest_of_a_run_of_triggers_and_to_no_later_one() {
    let mut pod = developed(1, &format!("{TOKENS}\nWhenever another creature enters, target player loses 1 life."));
    pod.act("Create");
    assert_eq!(pod.question().wording.alike_to_come, 4);
    pod.answer(picking(&pod, |it| it == YOU.into()));
    assert_eq!(pod.question().wording.alike_to_come, 3);
    let third = picking(&pod, |it| it == PlayerId(2).into());
    answer_alike(&mut pod, third);
    pod.resolve();
    assert_eq!(life(&pod), [40, 39, 36]);
    pod.act("Create");
    assert_eq!(pod.question().wording.alike_to_come, 4);
}

#[test]
fn one_yes_goes_to_the_rest_of_a_run_as_it_resolves() {
    let mut pod = developed(1, &format!("{TOKENS}\nWhenever another creature enters, you may gain 2 life."));
    pod.act("Create");
    assert_eq!((pod.question().wording.question.as_str(), pod.question().wording.alike_to_come), ("Gain 2 life?", 4));
    pod.answer(Answer::YesNo(false));
    answer_alike(&mut pod, Answer::YesNo(true));
    assert_eq!((life(&pod)[0], pod.question().prompt.purpose), (48, Purpose::Priority));
    pod.send(ME, Request::Undo);
    assert_eq!((life(&pod)[0], pod.question().wording.alike_to_come), (40, 3));
}

#[test]
fn a_refused_answer_does_not_stand_for_the_rest() {
    let mut pod = developed(1, &format!("{TOKENS}\nWhenever another creature enters, you may gain 2 life."));
    pod.act("Create");
    pod.send(ME, Request::AnswerAlike { question: pod.question().number + 1, answer: Answer::YesNo(true) });
    pod.answer(Answer::YesNo(false));
    assert_eq!((life(&pod)[0], pod.question().wording.alike_to_come), (40, 3));
}

#[test]
fn an_ability_is_activated_again_with_like_choices_until_it_cannot_be() {
    let mut pod = developed(1, &format!("{TOKENS}\nSacrifice a Squirrel: Target player loses 2 life."));
    pod.act("Create");
    for (times, left, lost) in [(3, 2, 6), (9, 0, 10)] {
        activate(&mut pod, "Sacrifice", times);
        pod.answer(picking(&pod, |it| it == YOU.into()));
        pod.answer(picking(&pod, |_| true));
        assert_eq!((pod.count("Squirrel"), life(&pod)[1]), (left, 40 - lost));
        assert_eq!((pod.question().prompt.purpose, pod.view(ME).stack.len()), (Purpose::Priority, 0));
    }
    assert_eq!(pod.told(ME), "Stopped after 2 of 9: it can't be activated again now.");
    pod.send(ME, Request::Undo);
    assert_eq!(pod.count("Squirrel"), 2);
}

#[test]
fn each_activation_resolves_before_the_next() {
    let mut pod = developed(1, "{0}: You gain 1 life. Activate only as a sorcery.");
    activate(&mut pod, "gain", 30);
    assert_eq!((life(&pod)[0], pod.view(ME).turn), (70, 1));
    activate(&mut pod, "gain", 0);
    assert_eq!(pod.told(ME), "An ability can be activated 1 to 10,000 times in a row.");
}

#[test]
fn another_players_action_ends_the_activations() {
    let mut pod = developed(2, "{0}: You gain 1 life.");
    pod.send(YOU, Request::Prefer(Preferences { full_control: true, ..brisk() }));
    activate(&mut pod, "gain", 30);
    pod.answer(Answer::Tool(Tool::Life { player: YOU, change: 1 }));
    assert!(pod.client(ME).told.contains(&"Stopped after 1 of 30: another player has acted.".to_owned()));
    pod.resolve();
    assert_eq!(life(&pod)[0], 41);
}

#[test]
fn a_cost_with_one_candidate_needs_no_pick_except_in_full_control() {
    for full_control in [false, true] {
        let mut pod = developed(1, "Sacrifice a land: You gain 1 life.");
        pod.send(ME, Request::Prefer(Preferences { full_control, ..brisk() }));
        pod.act("Sacrifice");
        assert_eq!(pod.count("Forest"), usize::from(full_control));
    }
}

#[test]
fn the_table_does_not_pass_mana_away_that_could_be_spent() {
    let mut pod = developed(1, "At the beginning of your upkeep, add {G}{G}.\n{2}: You gain 1 life.");
    pod.pass_until(|pod| pod.view(ME).turn == 4);
    assert_eq!(pod.view(ME).step, rummage_engine::model::Step::Upkeep);
    assert_eq!(pod.question().wording.unspent_mana, "{G}{G}");
}

#[test]
fn a_tool_pays_mana_or_says_what_is_missing() {
    let mut pod = Pod::new(setup(2, 1, ""));
    pod.play();
    let pay = |cost: &str| Answer::Tool(Tool::PayMana(cost.parse().unwrap()));
    pod.answer(pay("{U}"));
    assert_eq!(pod.told(ME), "It needs {U}, and you can make none.");
    pod.answer(pay("{G}"));
    assert!(pod.view(ME).battlefield[0].tapped && pod.view(ME).players[0].mana.is_empty());
    assert!(pod.log().iter().any(|line| line.contains("by hand: pay {G}")), "{:?}", pod.log());
}

#[test]
fn a_mulligan_says_whether_it_is_free_and_where_the_player_sits() {
    let mut setup = setup(4, 1, "");
    setup.rules.first_player = Some(PlayerId(2));
    let mut pod = Pod::around(Table::new(setup, Instant::now()).unwrap(), None);
    pod.wait(0);
    for (note, no) in [
        ("A mulligan is free.", "Free mulligan"),
        ("After a mulligan you would keep six cards.", "Mulligan to 6"),
        ("After a mulligan you would keep five cards.", "Mulligan to 5"),
    ] {
        let wording = pod.question().wording;
        assert_eq!((wording.note, wording.no.as_str()), (format!("You go third of four. {note}"), no));
        pod.answer(Answer::YesNo(false));
    }
}

#[test]
fn only_the_first_of_many_activations_stays_up() {
    let (mut pod, pace) = (developed(2, "{0}: You gain 1 life."), Duration::from_secs(1));
    [ME, YOU].into_iter().for_each(|seat| pod.send(seat, Request::Prefer(Preferences { pace, ..brisk() })));
    activate(&mut pod, "gain", 30);
    assert_eq!(life(&pod)[0], 40);
    pod.wait(1);
    assert_eq!(life(&pod)[0], 70);
}
