//! Answering each shape of question.

use std::sync::Arc;

use egui::Key;
use rummage_engine::model::{Face, UnreadLine};
use rummage_engine::rules::*;

use super::sample::*;
use super::seat::Seat;

#[test]
fn a_mulligan_shows_the_hand_and_takes_either_answer() {
    let mut sample = Sample::new(4);
    sample.hold(&creature("Moss Bear"));
    for (key, keep) in [(Key::Space, true), (Key::N, false)] {
        let mut seat = Seat::at(&sample, question(Purpose::KeepHand { to_bottom: 0 }, Shape::YesNo { default: true }));
        assert!(seat.control("Moss Bear").rect().width() > 200.0);
        seat.press(key);
        assert_eq!(seat.answers(), [Answer::YesNo(keep)]);
    }
}

#[test]
fn a_question_is_answered_only_once() {
    let mut sample = Sample::new(2);
    let play = Action::PlayLand { card: sample.hold(&forest()), back: false };
    let mut seat = Seat::at(&sample, priority(&[(play, "Play Forest")]));
    seat.click("Forest|can be played");
    seat.click("Forest|can be played");
    seat.press(Key::Space);
    assert_eq!(seat.answers(), [Answer::Act(play)]);
}

#[test]
fn a_commander_is_cast_by_a_click_and_a_card_that_cannot_be_says_so() {
    let mut sample = Sample::new(2);
    sample.hold(&creature("Moss Bear"));
    let cast = Action::Cast { card: sample.commander(0, &creature("Odo"), 2), back: false };
    let asked =
        why_not(priority(&[(cast, "Cast Odo")]), sample.view.players[0].hand[0].id, &[], "It has no legal target.");
    let mut seat = Seat::at(&sample, asked);
    seat.click("Moss Bear");
    seat.expect("Moss Bear: It has no legal target.");
    seat.click("Odo|can be cast");
    assert_eq!(seat.answers(), [Answer::Act(cast)]);
}

#[test]
fn an_ability_is_read_before_it_is_activated() {
    let mut sample = Sample::new(2);
    let activate = Action::Activate { source: sample.put(0, &creature("Moss Bear"), |_| {}), ability: 0 };
    let mut seat = Seat::at(&sample, priority(&[(activate, "{T}, Sacrifice this: Draw a card.")]));
    seat.click("Moss Bear|can be activated");
    assert_eq!(seat.answers(), []);
    seat.click("tap, Sacrifice this: Draw a card.");
    assert_eq!(seat.answers(), [Answer::Act(activate)]);
}

#[test]
fn a_payment_marks_its_plan_and_can_be_made_by_hand_or_cancelled() {
    let mut sample = Sample::new(2);
    let lands = sample.put_many(0, &forest(), 3);
    let tap = |source| Action::Activate { source, ability: 0 };
    let by_hand = lands.iter().map(|land| Offer { action: tap(*land), mana: true, assisted: false }).collect();
    let payment = Payment {
        cost: "{1}{G}".parse().unwrap(),
        plan: Some(lands[..2].to_vec()),
        costly: false,
        gives_up: Vec::new(),
        life: 0,
        by_hand,
    };
    let mut question = question(Purpose::Mana, Shape::Payment(payment));
    question.prompt.cancellable = true;
    for (control, answer) in [("Pay 1 green", Answer::Pay), ("Forest|2 chosen", Answer::Act(tap(lands[0])))] {
        let mut seat = Seat::at(&sample, question.clone());
        seat.click(control);
        assert_eq!(seat.answers(), [answer]);
    }
    let mut seat = Seat::at(&sample, question);
    seat.press(Key::Escape);
    assert_eq!(seat.answers(), [Answer::Cancel]);
}

#[test]
fn cards_that_are_off_the_table_are_picked_in_a_dialog() {
    let mut sample = Sample::new(2);
    let cards = [sample.bury(0, &creature("Moss Bear")), sample.bury(1, &creature("Fern Bear"))];
    let mut seat = Seat::at(&sample, pick(Verb::Choose, &cards, 1, 1));
    seat.click("Moss Bear");
    seat.click("Look at the table");
    assert!(!seat.shows("Fern Bear"));
    seat.click("Show the choices");
    seat.click("Fern Bear");
    seat.click("Choose 1");
    assert_eq!(seat.answers(), [Answer::Pick(vec![1])]);
}

#[test]
fn a_long_list_of_words_is_searched() {
    let words: Vec<String> = (0..300).map(|number| format!("Kind{number}")).collect();
    let mut seat = Seat::at(&Sample::new(2), pick_words(&words, 1, 1, PickRule::Free));
    seat.type_in("Search the choices", "kind29");
    assert!(seat.shows("Kind299") && !seat.shows("Kind28"));
    seat.press(Key::Enter);
    assert_eq!(seat.answers(), [Answer::Pick(vec![29])]);
}

#[test]
fn a_mode_can_be_chosen_more_than_once() {
    let modes = ["Draw a card.", "Gain 2 life."].map(String::from);
    let mut seat = Seat::at(&Sample::new(2), pick_words(&modes, 3, 3, PickRule::Repeats));
    ["Draw a card.", "Gain 2 life.", "Draw a card.", "Choose 3"].into_iter().for_each(|name| seat.click(name));
    assert_eq!(seat.answers(), [Answer::Pick(vec![0, 1, 0])]);
}

#[test]
fn triggers_are_put_in_order() {
    let names = ["Red", "Green", "Blue"];
    let mut question = question(Purpose::Triggers, Shape::Order(names.map(|name| Item::Word(name.into())).to_vec()));
    question.wording.items = names.map(String::from).to_vec();
    let mut seat = Seat::at(&Sample::new(2), question);
    ["Move first: Blue", "Move down: Red", "Use this order"].into_iter().for_each(|name| seat.click(name));
    assert_eq!(seat.answers(), [Answer::Order(vec![2, 1, 0])]);
}

#[test]
fn a_number_is_stepped_within_its_range() {
    let mut seat = Seat::at(&Sample::new(2), question(Purpose::X, Shape::Number { min: 0, max: 5, default: 0 }));
    ["Most: 5", "Raise the number", "Lower the number", "X = 4"].into_iter().for_each(|name| seat.click(name));
    assert_eq!(seat.answers(), [Answer::Number(4)]);
}

#[test]
fn raising_one_share_takes_from_another() {
    let mut sample = Sample::new(2);
    let bear = sample.put(1, &creature("Moss Bear"), |_| {});
    let shares = vec![Share { to: bear.into(), lethal: 2 }, Share { to: PlayerId(1).into(), lethal: 40 }];
    let divide = Divide { total: 5, least: 0, shares, trample: true };
    let mut seat = Seat::at(&sample, question(Purpose::CombatDamage, Shape::Divide(divide)));
    seat.click("Raise the share of Ash");
    seat.expect("Each blocker needs lethal damage");
    ["Raise the share of Moss Bear", "Raise the share of Moss Bear", "Assign"]
        .into_iter()
        .for_each(|name| seat.click(name));
    assert_eq!(seat.answers(), [Answer::Divide(vec![3, 2])]);
}

fn assisted(types: &str) -> Arc<Face> {
    let unread = vec![UnreadLine { text: "Whistle a tune.".into(), reminder: None }];
    Arc::new(Face { unread, ..(*face("Whistler", "{3}{G}", types, None, "Whistle a tune.")).clone() })
}

#[test]
fn an_assisted_card_is_cast_for_an_adjusted_cost() {
    let mut sample = Sample::new(2);
    let card = sample.hold(&assisted("Sorcery"));
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.right_click("Whistler, assisted");
    ["Table tools", "1 less", "1 less", "Cast for 1 green"].into_iter().for_each(|name| seat.click(name));
    assert_eq!(seat.answers(), [Answer::Tool(Tool::Cast { card, back: false, cost: "{1}{G}".parse().unwrap() })]);
}

#[test]
fn the_attach_tool_waits_for_the_new_host() {
    let mut sample = Sample::new(2);
    let (object, bear) = (sample.put(0, &assisted("Artifact"), |_| {}), sample.put(1, &creature("Moss Bear"), |_| {}));
    let mut seat = Seat::at(
        &sample,
        question(Purpose::ByHand("Attach it.".into()), Shape::Action { offers: vec![], tools: true }),
    );
    ["Whistler", "Attach to", "Moss Bear|can be attached to"].into_iter().for_each(|name| seat.click(name));
    assert_eq!(seat.answers(), [Answer::Tool(Tool::Attach { object, to: bear.into() })]);
}
