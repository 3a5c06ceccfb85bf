//! What a pod's table hides from the others, and what it asks of them.

use std::time::Duration;

use rummage_engine::rules::{Answer, Place, Purpose, TokenDefinition, Tool};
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

/// The first seat's commander has this unread line, and its player has just asked to use it.
fn using_line(text: &str) -> Pod {
    let mut setup = setup(2, 2, "");
    let commander = std::sync::Arc::make_mut(&mut setup.seats[0].entrant.commanders[0]);
    let line = rummage_engine::model::UnreadLine { text: text.into(), reminder: None };
    std::sync::Arc::make_mut(&mut commander.front).unread.push(line);
    let mut pod = in_pod(setup);
    pod.develop();
    let source = pod.view(ME).battlefield.iter().find(|it| it.assisted).unwrap().id;
    pod.answer(Answer::Tool(Tool::UseUnread { source, line: 0 }));
    pod
}

fn resolve_by_hand(pod: &mut Pod) {
    pod.pass_until(|pod| matches!(pod.question().prompt.purpose, Purpose::ByHand(_)));
}

/// Whether the vote on the tool shows secrets, if there is one. It is declined.
fn vote_on(pod: &mut Pod, tool: Tool) -> Option<bool> {
    pod.answer(Answer::Tool(tool));
    let vote = pod.status().vote.clone()?;
    pod.send(YOU, Request::Agree(false));
    Some(vote.shows_secrets)
}

#[test]
fn an_assisted_card_is_carried_out_with_no_vote_as_far_as_its_words_go() {
    let mut pod = using_line("Whistle a tune. Target opponent loses two life.");
    resolve_by_hand(&mut pod);
    assert_eq!(vote_on(&mut pod, Tool::Life { player: YOU, change: -2 }), None);
    assert_eq!((pod.view(ME).players[1].life, pod.told(YOU)), (38, "Seat 0 uses a table tool: -2 life (Seat 1)"));
    assert_eq!(vote_on(&mut pod, Tool::Life { player: YOU, change: -3 }), Some(false));
    assert_eq!(vote_on(&mut pod, Tool::Damage { source: None, to: YOU.into(), amount: 1 }), Some(false));
    assert_eq!(vote_on(&mut pod, Tool::LookAtTop { player: ME, count: 1 }), Some(true));

    let mut pod = using_line("Whistle a tune. You gain 2 life.");
    resolve_by_hand(&mut pod);
    assert_eq!(vote_on(&mut pod, Tool::Life { player: YOU, change: -2 }), Some(false));
}

#[test]
fn a_line_that_reaches_a_library_needs_consent_and_anothers_hidden_cards_always_do() {
    let line = "Look at target player's hand and the top card of their library. They mill a card. Draw a card.";
    let mut pod = using_line(line);
    let vote = pod.status().vote.clone().unwrap();
    assert!(vote.shows_secrets && vote.what.ends_with(&format!("“{line}”")), "{vote:?}");
    pod.send(YOU, Request::Agree(true));
    resolve_by_hand(&mut pod);
    let token = TokenDefinition::Compiled(card("Spy", "", "Creature", "").front.clone());
    for tool in [
        Tool::LookAtHand(YOU),
        Tool::LookAtTop { player: YOU, count: 1 },
        Tool::Mill { player: YOU, count: 1 },
        Tool::Search { player: YOU, to: Place::Exile },
        Tool::Draw { player: ME, count: 2 },
        Tool::Token { player: ME, token, count: 1 },
    ] {
        assert_eq!(vote_on(&mut pod, tool.clone()), Some(true), "{tool:?}");
    }
    assert!(pod.view(ME).players[1].hand.is_empty());
    let hand = pod.view(ME).players[0].hand.len();
    assert_eq!(vote_on(&mut pod, Tool::Draw { player: ME, count: 1 }), None);
    assert_eq!(pod.view(ME).players[0].hand.len(), hand + 1);
}

#[test]
fn a_player_who_is_left_alone_with_held_seats_takes_back_only_what_is_harmless() {
    let mut pod = in_pod(setup(2, 2, "When Tala enters, draw a card."));
    pod.table.dropped(YOU, pod.now);
    pod.wait(180);
    pod.play();
    pod.send(ME, Request::Undo);
    assert_eq!(pod.count("Forest"), 0);
    pod.develop();
    let decisions = pod.table.decisions();
    for request in [Request::Undo, Request::Rewind(pod.status().moments[0])] {
        pod.send(ME, request);
        assert_eq!(pod.table.decisions(), decisions);
        assert!(pod.told(ME).ends_with("needs the table's consent, and nobody else is here."));
    }
}

#[test]
fn a_seat_is_given_away_only_if_half_of_the_others_are_here_and_agree() {
    let (mut pod, third) = (in_pod(setup(3, 3, "")), rummage_engine::rules::PlayerId(2));
    [YOU, third].into_iter().for_each(|seat| pod.table.dropped(seat, pod.now));
    assert!(pod.table.ask_to_give_seat(ME, third, "Cy", pod.now).is_err());
    pod.table.returned(YOU, pod.now);
    for yes in [false, true] {
        pod.table.ask_to_give_seat(ME, third, "Cy", pod.now).unwrap();
        assert_eq!(pod.table.take_agreed_seat(), None);
        pod.send(YOU, Request::Agree(yes));
        assert_eq!(pod.table.take_agreed_seat(), yes.then_some(third));
    }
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

#[test]
fn a_pass_with_mana_floating_and_nothing_to_play_takes_a_moment_too() {
    let mut pod = in_pod(setup(2, 2, "At the beginning of your upkeep, add {G}{G}."));
    pod.develop();
    pod.resolve();
    pod.send(ME, Request::Prefer(Preferences { hides_passing: true, ..brisk() }));
    let mut has_waited = false;
    while pod.view(YOU).turn < 4 {
        match pod.table.next_wakeup() {
            Some(time) => {
                has_waited |= !pod.view(YOU).players[0].mana.is_empty();
                pod.now = time;
            }
            None => pod.answer(pod.question().prompt.default_answer()),
        }
        pod.wait(0);
    }
    assert!(has_waited);
}
