//! Dragging, boxes, motion and the keyboard.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::NodeT;
use rummage_engine::rules::{Action, Answer, ObjectId, PlayerId};

use super::sample::{Sample, attack, creature, forest, priority};
use super::seat::Seat;

impl Seat {
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = [0.1, 0.5, 1.0].map(|share| Event::PointerMoved(from.lerp(to, share)));
        for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves).chain([button(to, false)])
        {
            self.harness.event(event);
            self.harness.step();
        }
        self.harness.run();
    }

    pub fn place(&self, name: &str) -> Pos2 {
        self.control(name).rect().center()
    }
}

fn play(card: ObjectId) -> Action {
    Action::PlayLand { card, back: false }
}

#[test]
fn a_card_is_played_by_dragging_it_out_of_the_hand_or_by_its_number() {
    let mut sample = Sample::new(2);
    sample.hold(&creature("Bear"));
    let land = sample.hold(&forest());
    let question = || priority(&[(play(land), "Play Forest")]);
    let mut seat = Seat::at(&sample, question());
    let from = seat.place("Forest|can be played");
    seat.drag(from, from + vec2(90.0, 0.0));
    assert_eq!(seat.answers(), []);
    seat.drag(from, from - vec2(0.0, 200.0));
    assert_eq!(seat.answers(), [Answer::Act(play(land))]);

    seat.show(&sample, question());
    seat.press(Key::Num2);
    assert_eq!(seat.answers(), [Answer::Act(play(land))]);
}

#[test]
fn attackers_are_boxed_or_dragged_to_whom_they_attack() {
    let mut sample = Sample::new(3);
    let creatures = ["Bear", "Wolf", "Elk"].map(|name| sample.put(0, &creature(name), |_| {}));
    let mut seat = Seat::at(&sample, attack(&creatures, 1..3));
    seat.drag(seat.control("Bear").rect().left_center() - vec2(60.0, 0.0), seat.place("Wolf"));
    seat.click("Opponent: Ash");
    seat.drag(seat.place("Elk"), seat.place("Opponent: Birch"));
    seat.press(Key::Space);
    let plan = creatures.into_iter().zip([1, 1, 2].map(|seat| PlayerId(seat).into()));
    assert_eq!(seat.answers(), [Answer::Attack(plan.collect())]);
}

#[test]
fn tab_goes_between_the_parts_of_the_table() {
    let mut sample = Sample::new(2);
    sample.hold(&creature("Bear"));
    let land = sample.hold(&forest());
    sample.put(0, &creature("Wolf"), |_| {});
    sample.put(1, &creature("Elk"), |_| {});
    let mut seat = Seat::at(&sample, priority(&[(play(land), "Play Forest")]));
    for name in ["Forest", "Wolf", "Your seat", "Opponent", "Elk", "To combat", "Game menu", "Forest"] {
        seat.press(Key::Tab);
        assert!(seat.control(name).accesskit_node().is_focused(), "{name}");
    }
    seat.press(Key::ArrowLeft);
    assert!(seat.control("Bear").accesskit_node().is_focused());
}
