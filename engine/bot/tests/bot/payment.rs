use crate::position::*;

const ALTAR: &str = "Altar|{3}|Artifact||Sacrifice a creature: Add {C}{C}.";

fn with_altar(life: i32) -> Position {
    Position::new(&[40, life]).board(0, &[ALTAR])
}

#[test]
fn a_creature_is_not_sacrificed_for_a_trifle_and_the_bot_does_not_keep_trying() {
    let played = with_altar(40).board(0, &[GIANT]).hand(0, &["Pup|{2}|Creature — Dog|1/1|"]).play();
    assert_eq!((played.count(0, "Giant"), played.count(0, "Pup")), (1, 0));
    assert!(played.actions <= 2, "once in each main phase");
}

#[test]
fn a_creature_is_sacrificed_to_win_the_game() {
    let burn = "Burn|{2}|Sorcery||Burn deals 9 damage to target player.";
    assert!(with_altar(9).board(0, &[BEAR]).hand(0, &[burn]).play().has_lost(1));
}

#[test]
fn x_is_what_the_lands_can_pay() {
    let hydra = "Hydra|{X}|Creature — Hydra|0/0|Hydra enters with X +1/+1 counters on it.";
    let played = with_altar(40).board(0, &[FOREST; 5]).board(0, &[GIANT, GIANT]).hand(0, &[hydra]).play();
    assert_eq!((played.count(0, "Giant"), played.count(0, "Hydra")), (2, 1));
}

#[test]
fn nothing_is_sacrificed_to_pay_for_an_attack() {
    let prison = "Prison|{3}|Enchantment||Creatures can't attack you unless their controller pays {2} for each \
        creature they control that's attacking you.";
    let played = with_altar(40).board(0, &[GIANT, BEAR]).board(1, &[prison]).play();
    assert_eq!((played.count(0, "Bear"), played.life(1)), (1, 40));
}
