//! Real cards that are hard to get right, each with the traps of its rulings.

mod chance;
mod commanders;
mod layers;
mod pods;
mod spells;
mod staples;

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn every_hard_card_is_in_a_game() {
    let names = std::fs::read_to_string(crate::shared::path("cards/hard-cards.txt")).unwrap();
    let games = [
        include_str!("chance.rs"),
        include_str!("commanders.rs"),
        include_str!("layers.rs"),
        include_str!("pods.rs"),
        include_str!("spells.rs"),
    ];
    let untested: Vec<&str> = names.lines().filter(|name| !games.iter().any(|games| games.contains(name))).collect();
    assert!(untested.is_empty(), "no game has {untested:?}");
}
