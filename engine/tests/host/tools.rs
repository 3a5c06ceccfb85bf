//! What a pod's table hides from the others, and what it asks of them.

use std::time::Duration;

use rummage_engine::rules::{Answer, Purpose, Tool};
use rummage_engine::{Preferences, Request, Setup};

use crate::support::*;

fn in_pod(setup: Setup) -> Pod {
    let mut pod = Pod::new(setup);
    pod.table.set_in_pod();
    pod
}

#[test]
fn a_tool_on_another_player_or_on_a_secret_waits_for_consent() {
    let mut pod = in_pod(setup(2, 2, ""));
    for tool in [Tool::LookAtHand(YOU), Tool::Life { player: YOU, change: -40 }, Tool::Draw { player: ME, count: 1 }] {
        let before = pod.view(ME).clone();
        pod.answer(Answer::Tool(tool.clone()));
        assert!(pod.client(YOU).seen.status.vote.is_some());
        pod.send(YOU, Request::Agree(false));
        pod.answer(Answer::Tool(tool));
        assert_eq!((pod.view(ME), pod.told(ME)), (&before, "The table has just declined that."));
    }
    pod.answer(Answer::Tool(Tool::Life { player: YOU, change: -3 }));
    assert_eq!(pod.status().vote.as_ref().unwrap().what, "to use a table tool: -3 life (Seat 1)");
    pod.send(YOU, Request::Agree(true));
    assert_eq!(pod.view(ME).players[1].life, 37);
}

#[test]
fn a_tool_on_ones_own_things_works_at_once_and_the_others_are_told() {
    let mut pod = in_pod(setup(2, 2, ""));
    pod.answer(Answer::Tool(Tool::Life { player: ME, change: 2 }));
    assert_eq!((pod.view(YOU).players[0].life, pod.told(YOU)), (42, "Seat 0 uses a table tool: +2 life (Seat 0)"));
}

#[test]
fn the_hand_of_a_player_whom_a_bot_stands_in_for_cant_be_read() {
    let mut pod = in_pod(setup(2, 2, ""));
    pod.send(YOU, Request::StandIn(true));
    pod.answer(Answer::Tool(Tool::LookAtHand(YOU)));
    assert!(pod.view(ME).players[1].hand.is_empty() && pod.told(ME).contains("needs the table's consent"));
}

#[test]
fn an_assisted_card_is_carried_out_with_no_vote() {
    let mut setup = setup(2, 2, "");
    let commander = std::sync::Arc::make_mut(&mut setup.seats[0].entrant.commanders[0]);
    let line = rummage_engine::model::UnreadLine { text: "Whistle a tune.".into(), reminder: None };
    std::sync::Arc::make_mut(&mut commander.front).unread.push(line);
    let mut pod = in_pod(setup);
    pod.develop();
    let source = pod.view(ME).battlefield.iter().find(|it| it.assisted).unwrap().id;
    pod.answer(Answer::Tool(Tool::UseUnread { source, line: 0 }));
    pod.pass_until(|pod| matches!(pod.question().prompt.purpose, Purpose::ByHand(_)));
    pod.answer(Answer::Tool(Tool::Life { player: YOU, change: -1 }));
    assert_eq!((pod.view(ME).players[1].life, pod.told(YOU)), (39, "Seat 0 uses a table tool: -1 life (Seat 1)"));
}

#[test]
fn a_pass_with_nothing_to_play_looks_like_a_question_and_takes_an_uneven_moment() {
    let mut pod = in_pod(setup(2, 2, "{0}: You gain 1 life."));
    pod.send(YOU, Request::Prefer(Preferences { hides_passing: true, ..brisk() }));
    pod.develop();
    let (mine, yours) = (&pod.client(ME).seen, &pod.client(YOU).seen);
    assert_eq!((mine.status.waiting_for, mine.view.priority, mine.view.stack.len()), (Some(YOU), Some(YOU), 1));
    assert_eq!((&yours.question, yours.status.waiting_for), (&None, None));

    let mut waits = Vec::new();
    while waits.len() < 8 {
        match pod.table.next_wakeup() {
            Some(time) => waits.push(time - std::mem::replace(&mut pod.now, time)),
            None => pod.answer(pod.question().prompt.default_answer()),
        }
        pod.wait(0);
    }
    assert_eq!(pod.count("Tala"), 1);
    assert!(waits.iter().all(|wait| (Duration::from_millis(300)..Duration::from_millis(2_500)).contains(wait)));
    assert!(waits.windows(2).all(|two| two[0] != two[1]), "{waits:?}");
}
