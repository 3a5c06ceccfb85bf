//! Auto-pass stops a player who can act before they would lose, and once in a chain that repeats.

use rummage_engine::rules::{Answer, Outcome};
use rummage_engine::{Request, Warning};

use crate::support::*;

const DRAIN: &str = "Whenever you gain life, each opponent loses 1 life.\nWhenever an opponent loses life, you gain 1 life.\n{0}: You gain 1 life.";
const ENDLESS: &str = "Whenever you gain life, you gain 1 life.\n{0}: You gain 1 life.";

/// The first seat has its commander out. The second has these words on a card that works from its hand.
fn pod(commander_text: &str, answer: &str) -> Pod {
    let mut setup = setup(2, 2, commander_text);
    setup.seats[1].entrant.library = vec![card("Answer", "{0}", "Instant", answer); 99];
    let mut pod = Pod::new(setup);
    pod.send(YOU, Request::PassUntilMyTurn(true));
    pod.develop();
    pod.resolve();
    pod
}

/// Passes to the end of the game or of the stack, and gives each warning with its player's life.
fn warnings(pod: &mut Pod) -> Vec<(u8, Warning, i32)> {
    let mut warnings = Vec::new();
    while pod.view(ME).outcome.is_none() && !pod.view(ME).stack.is_empty() {
        let seat = pod.question().prompt.player;
        let warning = pod.client(seat).seen.status.warning.expect("only a warning stops the passing");
        warnings.push((seat.0, warning, pod.view(seat).players[seat.index()].life));
        pod.answer(Answer::Pass);
    }
    warnings
}

#[test]
fn a_player_who_passes_until_their_turn_is_stopped_in_a_drain_and_can_end_it() {
    let mut pod = pod(DRAIN, "Destroy target creature.");
    pod.act("gain");
    pod.pass_until(|pod| pod.question().prompt.player == YOU && pod.view(YOU).players[1].life < 40);
    assert_eq!((pod.view(YOU).players[1].life, pod.client(YOU).seen.status.warning), (39, Some(Warning::Repeating)));
    assert_eq!(pod.told(YOU), Warning::Repeating.words());
    pod.play();
    pod.resolve();
    assert_eq!((pod.view(YOU).players[1].life, pod.count("Tala")), (39, 0));
}

#[test]
fn each_player_is_stopped_once_for_the_chain_and_the_loser_before_the_end() {
    let mut pod = pod(DRAIN, "Destroy target creature.");
    pod.act("gain");
    let (losing, repeating) = (Warning::Losing, Warning::Repeating);
    assert_eq!(warnings(&mut pod), [(1, losing, 40), (0, repeating, 41), (1, repeating, 39), (1, losing, 1)]);
    assert_eq!(pod.view(ME).outcome, Some(Outcome::Win(vec![ME])));
}

#[test]
fn a_player_who_cant_act_is_not_stopped() {
    let mut pod = pod(DRAIN, "Destroy target artifact.");
    pod.act("gain");
    assert_eq!(warnings(&mut pod), [(0, Warning::Repeating, 41)]);
}

#[test]
fn a_player_is_stopped_in_their_own_loop_and_again_before_it_is_a_draw() {
    let mut pod = pod(ENDLESS, "Destroy target artifact.");
    pod.act("gain");
    let warnings: Vec<Warning> = warnings(&mut pod).into_iter().map(|(_, warning, _)| warning).collect();
    assert_eq!(warnings, [Warning::Repeating, Warning::Losing]);
    assert_eq!(pod.view(ME).outcome, Some(Outcome::EndlessLoop));
}

#[test]
fn a_player_is_stopped_for_an_ability_that_ends_the_game_and_for_no_other() {
    let text = "{0}: Each opponent loses 39 life.\n{0}: You win the game.";
    let mut pod = pod(text, "You gain 1 life.");
    pod.act("loses");
    assert_eq!(warnings(&mut pod), []);
    pod.act("win");
    assert_eq!(warnings(&mut pod), [(1, Warning::Losing, 1)]);
}

#[test]
fn a_player_is_stopped_before_lethal_combat_damage() {
    let mut pod = pod("Haste\nTala gets +40/+0.", "Destroy target creature.");
    pod.pass_until(|pod| matches!(pod.question().prompt.shape, rummage_engine::rules::Shape::Attackers(_)));
    let tala = pod.view(ME).battlefield.iter().find(|it| it.face.name == "Tala").unwrap().id;
    pod.answer(Answer::Attack(vec![(tala, YOU.into())]));
    pod.pass_until(|pod| pod.question().prompt.player == YOU);
    assert_eq!((pod.view(YOU).players[1].life, pod.client(YOU).seen.status.warning), (40, Some(Warning::Losing)));
}
