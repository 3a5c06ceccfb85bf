//! Habits, zoom, histories and reasons.

use egui::Key;
use rummage_engine::Request;
use rummage_engine::rules::*;

use super::sample::*;
use super::seat::Seat;

fn numbered(number: u64, question: Question) -> Question {
    Question { number, ..question }
}
use rummage_engine::Question;

#[test]
fn a_yield_is_remembered_for_that_ability_until_it_is_forgotten() {
    let mut sample = Sample::new(2);
    let source = Some(sample.put(1, &creature("Moss Bear"), |_| {}));
    let object = sample.object(1, &creature("Moss Bear"));
    sample.view.stack.push(StackView { object, source, text: "Draw a card.".into(), targets: Vec::new(), x: None });
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.press(Key::Y);
    seat.show(&sample, numbered(2, priority(&[])));
    assert_eq!(seat.answers(), [Answer::Pass, Answer::Pass]);
    let mut other = sample.view.stack[0].text.clone();
    sample.view.stack[0].text = "Win the game.".into();
    seat.show(&sample, numbered(3, priority(&[])));
    seat.click("Ask again");
    std::mem::swap(&mut sample.view.stack[0].text, &mut other);
    seat.show(&sample, numbered(4, priority(&[])));
    assert_eq!(seat.answers(), []);
}

#[test]
fn a_no_and_an_order_of_triggers_are_remembered() {
    let mut sample = Sample::new(2);
    let bears = sample.put_many(0, &creature("Moss Bear"), 2);
    let mut may = question(Purpose::KeepWinningFlip, Shape::YesNo { default: true });
    may.prompt.source = Some(bears[0]);
    let mut order =
        question(Purpose::Triggers, Shape::Order(bears.iter().map(|it| Item::Entity((*it).into())).collect()));
    order.wording.items = vec!["Draw.".into(), "Mill.".into()];
    for (asked, key, answer) in [(may, Key::X, Answer::YesNo(false)), (order, Key::Y, Answer::Order(vec![0, 1]))] {
        let mut seat = Seat::at(&sample, asked.clone());
        seat.press(key);
        seat.show(&sample, numbered(2, asked));
        assert_eq!(seat.answers(), [answer.clone(), answer]);
    }
}

#[test]
fn priority_is_held_until_a_pass_with_the_stack_empty() {
    let mut seat = Seat::at(&Sample::new(2), priority(&[]));
    seat.press(Key::H);
    seat.press(Key::Space);
    let requests = seat.requests();
    let [Request::Prefer(held), Request::Prefer(after), Request::Answer { .. }] = &requests[..] else {
        panic!("{requests:?}")
    };
    assert!(held.full_control && !after.full_control);
}

#[test]
fn a_controlled_players_hand_takes_the_place_of_ones_own() {
    let mut sample = Sample::new(2);
    sample.hold(&creature("Own Bear"));
    let theirs = sample.object(1, &forest());
    let action = Action::PlayLand { card: theirs.id, back: false };
    sample.view.players[1].hand.push(theirs);
    let mut asked = priority(&[(action, "Play Forest")]);
    asked.prompt.on_behalf_of = Some(PlayerId(1));
    let mut seat = Seat::at(&sample, asked);
    seat.control("Forest|in Ash's hand|can be played");
    assert!(!seat.shows("Own Bear"));
    seat.press(Key::Num1);
    assert_eq!(seat.answers(), [Answer::Act(action)]);
}

#[test]
fn zooming_enlarges_the_cards_and_the_view_follows_the_keyboard() {
    let mut sample = Sample::new(13);
    sample.put(12, &creature("Far Bear"), |_| {});
    let mut seat = Seat::at(&sample, priority(&[]));
    let before = seat.control("Far Bear").rect();
    (0..4).for_each(|_| seat.press(Key::I));
    let (zoomed, window) = (seat.control("Far Bear").rect(), seat.harness.ctx.content_rect());
    assert!(zoomed.width() > 1.5 * before.width() && !window.contains_rect(zoomed), "{before} {zoomed}");
    seat.control("Far Bear").focus();
    seat.harness.run();
    assert!(window.contains_rect(seat.control("Far Bear").rect()));
    seat.press(Key::Escape);
    assert_eq!(seat.control("Far Bear").rect(), before);
}

#[test]
fn a_zoom_by_key_keeps_the_outlined_card_in_place() {
    let mut sample = Sample::new(4);
    sample.put(3, &creature("Far Bear"), |_| {});
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.control("Far Bear").focus();
    seat.harness.run();
    let before = seat.control("Far Bear").rect();
    (0..2).for_each(|_| seat.press(Key::I));
    assert!(seat.control("Far Bear").rect().intersects(before));
}

#[test]
fn a_die_falls_as_the_log_line_tells_whatever_its_words() {
    let (sample, line) = (Sample::new(2), LogLine::new(LogKind::Chance, vec![Span::Text("Hm.".into())]));
    let mut seat = Seat::at(&sample, None);
    let log = vec![LogLine { thrown: vec![Thrown::Die { sides: 20, result: 17 }], ..line }];
    let snapshot = rummage_engine::Snapshot { view: sample.view, log_start: 1, log, ..Default::default() };
    seat.harness.state_mut().0.receive(rummage_engine::Update::Snapshot(Box::new(snapshot)));
    seat.harness.run_steps(6);
    let mut shapes = seat.harness.output().shapes.iter();
    assert!(shapes.any(|it| matches!(&it.shape, egui::Shape::Text(text) if text.galley.text() == "17")));
}

#[test]
fn a_seat_names_its_emblems() {
    let mut sample = Sample::new(2);
    let emblem = face("Brin Emblem", "", "", None, "");
    for notes in [vec![], vec![], vec!["The Ring: 2".to_owned()]] {
        let emblem = ObjectView { emblem: true, notes, ..sample.object(1, &emblem) };
        sample.view.players[1].command.push(emblem);
    }
    let seat = Seat::at(&sample, None);
    seat.expect("Ash: Brin Emblem ×2");
    seat.expect("Ash: The Ring: 2");
}

#[test]
fn exile_is_grouped_by_what_exiled_it() {
    let mut sample = Sample::new(2);
    let jailer = sample.put(0, &creature("Jailer"), |_| {});
    for (name, exiled_by) in [("Captive", Some(jailer)), ("Stray", None)] {
        let card = ObjectView { exiled_by, ..sample.object(1, &creature(name)) };
        sample.view.players[1].exile.push(card);
    }
    let mut seat = Seat::at(&sample, None);
    seat.click("Ash's exile");
    seat.expect("Exiled by Jailer");
    assert!(seat.control("Captive").rect().bottom() < seat.control("Stray").rect().top());
}

#[test]
fn commander_damage_keeps_its_history_and_an_undo_takes_it_back() {
    let mut sample = Sample::new(2);
    sample.commander(1, &creature("Odo"), 0);
    let mut seat = Seat::at(&sample, None);
    for (turn, total) in [(5, 3), (6, 3), (9, 7), (13, 12), (9, 8)] {
        (sample.view.turn, sample.view.players[0].commander_damage) = (turn, vec![(CommanderId(0), total)]);
        seat.show(&sample, None);
    }
    seat.expect("to Me: 3 by turn 5, 8 by turn 9");
    assert!(!seat.shows("turn 13"));
}

#[test]
fn a_card_that_cannot_be_played_says_why() {
    let mut sample = Sample::new(2);
    let (land, words) = (sample.hold(&forest()), "You have played your land for this turn.");
    let mut seat = Seat::at(&sample, why_not(priority(&[]), land, &[], words));
    seat.control("Forest").focus();
    seat.harness.run();
    let node = egui_kittest::kittest::NodeT::accesskit_node(&seat.control("Forest")).description();
    assert_eq!(node.as_deref(), Some(words));
    seat.right_click("Forest");
    seat.expect(words);
}

#[test]
fn a_creature_that_cannot_attack_one_player_says_why() {
    let mut sample = Sample::new(4);
    let bear = sample.put(0, &creature("Moss Bear"), |_| {});
    let words = "It is goaded, and must attack another player.";
    let mut seat = Seat::at(&sample, why_not(attack(&[bear], 2..4), bear, &[PlayerId(1).into()], words));
    seat.click("Moss Bear");
    assert!(!seat.shows(words));
    seat.click("Opponent: Ash");
    seat.expect(&format!("Moss Bear: {words}"));
}

#[test]
fn an_idle_table_of_400_permanents_asks_for_no_frame() {
    let mut sample = Sample::new(4);
    (0..4).for_each(|seat| sample.crowd(seat, 100, 25));
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.harness.run_steps(8);
    // The thread that makes stamps wakes the table once.
    seat.harness.run();
    let delays: Vec<_> = seat.harness.output().viewport_output.values().map(|it| it.repaint_delay).collect();
    assert_eq!(delays, [std::time::Duration::MAX]);
}
