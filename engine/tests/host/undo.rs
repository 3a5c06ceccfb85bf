//! Undo and rewind.

use rummage_engine::model::Step;
use rummage_engine::{Moment, Request};

use crate::support::*;

const TURN_ONE: Moment = Moment { turn: 1, active: ME, step: Step::Untap };

#[test]
fn a_spell_that_revealed_nothing_is_taken_back_whole_with_no_vote() {
    let mut pod = Pod::new(setup(2, 2, ""));
    pod.play();
    let (view, prompt) = (pod.view(ME).clone(), pod.question().prompt);
    pod.play();
    pod.send(ME, Request::Undo);
    assert_eq!((pod.view(ME), pod.question().prompt), (&view, prompt));
    assert!(!pod.log().iter().any(|line| line.starts_with("Seat 0 casts")));
    pod.send(ME, Request::Undo);
    assert_eq!(pod.count("Forest"), 0);
    let log = pod.log();
    let [.., spell, land] = &log[..] else { panic!() };
    assert!(spell.starts_with("Seat 0 takes back an action (“Seat 0 casts Tala"), "{log:?}");
    assert_eq!(land, "Seat 0 takes back an action (“Seat 0 plays Forest 0”)");
}

#[test]
fn taking_back_a_draw_needs_everyone() {
    let mut pod = Pod::new(setup(3, 3, "When Tala enters, draw a card."));
    pod.develop();
    pod.send(ME, Request::Undo);
    let what = pod.status().vote.as_ref().unwrap().what.clone();
    assert!(what.starts_with("to take back an action (“Seat 0 casts Tala"), "{what}");
    pod.send(YOU, Request::Agree(true));
    assert_eq!((pod.count("Tala"), pod.status().vote.as_ref().unwrap().undecided.len()), (1, 1));
    pod.send(pod.table.people()[2], Request::Agree(true));
    assert_eq!((pod.count("Tala"), &pod.status().vote), (0, &None));
    assert!(pod.log().contains(&format!("Seat 0 asks {what}")));
}

#[test]
fn a_no_or_silence_ends_the_vote_and_it_cant_be_asked_again_at_once() {
    for is_silent in [false, true] {
        let mut pod = Pod::new(setup(2, 2, ""));
        pod.pass_until(|pod| pod.view(ME).turn == 3);
        pod.send(ME, Request::Rewind(TURN_ONE));
        assert!(pod.status().is_held());
        if is_silent {
            pod.wait(60)
        } else {
            pod.send(YOU, Request::Agree(false))
        }
        pod.send(ME, Request::Rewind(TURN_ONE));
        assert_eq!(
            (pod.view(ME).turn, pod.status().is_held(), pod.told(ME)),
            (3, false, "The table has just declined that.")
        );
    }
}

#[test]
fn a_rewind_rerolls_nothing() {
    let mut pod =
        Pod::new(setup(3, 1, "At the beginning of each upkeep, flip a coin. If you win the flip, you gain 1 life."));
    let play = |pod: &mut Pod| {
        pod.pass_until(|pod| pod.view(ME).step == Step::FirstMain);
        pod.develop();
        pod.pass_until(|pod| pod.view(ME).turn >= 10);
        (pod.table.game().state_hash(), pod.log().into_iter().filter(|line| line.contains("flip")).collect::<Vec<_>>())
    };
    let first = play(&mut pod);
    pod.send(ME, Request::Rewind(TURN_ONE));
    assert_eq!((pod.view(ME).turn, pod.count("")), (1, 0));
    assert!(first.1.len() >= 9);
    assert_eq!(play(&mut pod), first);
}
