//! Controlling another player (CR 723).

use rummage_engine::model::Step;

use crate::support::*;

#[test]
fn a_controlled_players_turn_stops_for_their_controller_who_sees_their_hand() {
    let mut pod =
        Pod::new(setup(2, 1, "When Tala enters, you control target opponent during that player's next turn."));
    pod.develop();
    pod.pass_until(|pod| pod.view(ME).active == YOU);
    let question = pod.question();
    assert_eq!((question.prompt.on_behalf_of, pod.view(ME).step), (Some(YOU), Step::FirstMain));
    assert!(question.wording.question.starts_with("You decide for Seat 1."));
    let controlled = &pod.view(ME).players[1];
    assert!(controlled.hand_size > 0 && controlled.hand.len() == controlled.hand_size);
    pod.play();
    assert_eq!(pod.count("Forest 1"), 1);
}
