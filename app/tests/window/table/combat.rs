//! Declaring attackers and blockers.

use egui::Key;
use rummage_engine::rules::*;

use super::sample::*;
use super::seat::Seat;

#[test]
fn a_pile_is_split_between_defenders() {
    let mut sample = Sample::new(4);
    let bears = sample.put_many(0, &creature("Moss Bear"), 5);
    sample.put(2, &forest(), |_| {});
    sample.put(1, &creature("Wolf"), |_| {});
    let mut seat = Seat::at(&sample, attack(&bears, 1..4));
    seat.click("Moss Bear");
    seat.click("Moss Bear");
    seat.press(Key::Space);
    assert_eq!(seat.answers(), []);
    seat.click("Opponent: Birch|can be attacked");
    seat.click("Moss Bear");
    seat.click("Attack Cedar");
    seat.click("Moss Bear");
    seat.click("Wolf");
    seat.click("Attack with 4");
    let defenders = [2, 2, 3, 1].map(|seat| PlayerId(seat).into());
    assert_eq!(seat.answers(), [Answer::Attack(bears.into_iter().zip(defenders).collect())]);
}

#[test]
fn with_one_defender_all_attack_in_two_keys() {
    let mut sample = Sample::new(2);
    let creatures = [sample.put(0, &creature("Moss Bear"), |_| {}), sample.put(0, &creature("Fern Bear"), |_| {})];
    let mut seat = Seat::at(&sample, attack(&creatures, 1..2));
    seat.press(Key::A);
    seat.press(Key::Space);
    assert_eq!(seat.answers(), [Answer::Attack(creatures.map(|creature| (creature, PlayerId(1).into())).to_vec())]);
}

#[test]
fn a_creature_that_must_attack_starts_chosen_and_cannot_stay_home() {
    let mut sample = Sample::new(2);
    let mut question = attack(&sample.put_many(0, &creature("Moss Bear"), 1), 1..2);
    let Shape::Attackers(attackers) = &mut question.prompt.shape else { unreachable!() };
    attackers.options[0].must = true;
    let mut seat = Seat::at(&sample, question);
    seat.control("Attack with 1");
    seat.click("Moss Bear");
    seat.press(Key::Space);
    seat.expect("A creature that must attack is not attacking.");
    assert_eq!(seat.answers(), []);
}

#[test]
fn blockers_spread_over_a_pile_in_legal_groups() {
    let mut sample = Sample::new(2);
    let bears = sample.put_many(0, &creature("Moss Bear"), 4);
    let wolves = [(); 3].map(|()| sample.put(1, &creature("Wolf"), |wolf| wolf.attacking = Some(ME.into())));
    sample.view.step = rummage_engine::model::Step::DeclareBlockers;
    let mut seat = Seat::at(&sample, block(&bears, &wolves, 2));
    seat.expect("6 damage to you.");
    seat.right_click("Moss Bear");
    seat.click("=All");
    seat.press(Key::Escape);
    seat.click("Wolf|can be blocked");
    seat.expect("2 damage to you.");
    seat.click("Block with 4");
    let blocks = vec![(bears[0], wolves[0]), (bears[1], wolves[0]), (bears[2], wolves[1]), (bears[3], wolves[1])];
    assert_eq!(seat.answers(), [Answer::Block(blocks)]);
}

#[test]
fn a_creature_that_can_block_two_takes_a_second_attacker() {
    let mut sample = Sample::new(2);
    let guard = sample.put(0, &creature("Guard"), |_| {});
    let attackers = ["Wolf", "Elk", "Boar"]
        .map(|name| sample.put(1, &creature(name), |it| it.attacking = Some(super::sample::ME.into())));
    let mut question = block(&[guard], &attackers, 1);
    if let rummage_engine::rules::Shape::Blockers(blockers) = &mut question.prompt.shape {
        blockers.options[0].extra = 1;
    }
    let mut seat = Seat::at(&sample, question);
    for name in ["Guard", "Wolf", "Elk|can be blocked", "Boar", "Block with 2"] {
        seat.click(name);
    }
    assert_eq!(seat.answers(), [Answer::Block(vec![(guard, attackers[0]), (guard, attackers[1])])]);
}
