//! A game that waits for its people, and the votes about who plays on.

use std::time::Instant;

use rummage_engine::rules::{Outcome, PlayerId};
use rummage_engine::{Autosaver, GameFolders, Request, Save, Table, Waiting, WhenDropped};

use crate::support::*;

const WEEKS: u64 = 30 * 24 * 3600;
const THIRD: PlayerId = PlayerId(2);
const FOURTH: PlayerId = PlayerId(3);

#[test]
fn a_game_that_has_lost_its_quorum_waits_for_weeks_and_then_for_everyone() {
    for when_dropped in [WhenDropped::BotPlays, WhenDropped::Concedes] {
        let mut setup = setup(4, 4, "");
        setup.rules.when_dropped = when_dropped;
        let mut pod = Pod::new(setup);
        let (decisions, absent) = (pod.table.decisions(), vec![ME, YOU, THIRD]);
        absent.iter().for_each(|seat| pod.table.dropped(*seat, pod.now));
        pod.wait(WEEKS);
        assert_eq!(pod.status().waiting, Some(Waiting { absent: absent.clone(), has_quorum: false }));
        pod.send(FOURTH, Request::GoOn);
        assert_eq!(pod.told(FOURTH), "At least half of the players must be here.");
        for seat in absent {
            assert!(pod.status().is_held());
            pod.table.returned(seat, pod.now);
            pod.wait(WEEKS);
        }
        assert_eq!((pod.status().is_held(), pod.table.decisions()), (false, decisions));
    }
}

#[test]
fn after_a_short_outage_a_quorum_is_enough() {
    let mut pod = Pod::new(setup(4, 4, ""));
    [YOU, THIRD, FOURTH].into_iter().for_each(|seat| pod.table.dropped(seat, pod.now));
    pod.wait(30);
    pod.table.returned(YOU, pod.now);
    pod.wait(180);
    assert_eq!((pod.status().is_held(), &pod.status().stand_ins[..]), (false, &[THIRD, FOURTH][..]));
}

#[test]
fn those_present_can_agree_to_go_on_and_nobody_concedes_by_being_late() {
    let mut setup = setup(3, 3, "");
    setup.rules.when_dropped = WhenDropped::Concedes;
    let mut pod = Pod::new(setup);
    pod.table.adjourn(pod.now);
    [ME, YOU].into_iter().for_each(|seat| pod.table.returned(seat, pod.now));
    pod.send(ME, Request::GoOn);
    assert_eq!(pod.status().vote.as_ref().unwrap().what, "to go on without Seat 2");
    pod.send(YOU, Request::Agree(true));
    pod.wait(WEEKS);
    assert_eq!((pod.status().is_held(), &pod.status().stand_ins[..]), (false, &[THIRD][..]));
    assert_eq!(pod.view(ME).players[2].lost, None);
}

#[test]
fn a_pause_is_in_the_autosave() {
    let home = tempfile::tempdir().unwrap();
    let mut pod = Pod::keeping(setup(2, 2, ""), Some(Autosaver::new(home.path())));
    for by in [Some(YOU), None] {
        pod.send(YOU, Request::Pause(by.is_some()));
        let save = Save::open(&GameFolders::new(home.path()).autosaves()[0].path).unwrap();
        assert_eq!(Pod::around(Table::resume(save, Instant::now()).unwrap(), None).status().paused, by);
    }
}

#[test]
fn a_silent_player_is_moved_on_unless_they_object() {
    let mut pod = Pod::new(setup(2, 2, ""));
    pod.send(YOU, Request::MoveOn(ME));
    assert!(pod.told(YOU).contains("have not yet taken a minute"));
    pod.wait(60);
    pod.send(YOU, Request::MoveOn(ME));
    pod.send(ME, Request::Agree(false));
    pod.wait(60);
    assert_eq!(pod.question().prompt.player, ME);
    pod.send(YOU, Request::MoveOn(ME));
    pod.wait(60);
    assert_eq!((pod.question().prompt.player, &pod.status().stand_ins[..]), (YOU, &[ME][..]));
    pod.send(ME, Request::StandIn(false));
    pod.pass_until(|pod| pod.view(ME).turn == 3);
    assert_eq!(pod.question().prompt.player, ME);
}

#[test]
fn a_draw_needs_every_person() {
    let mut pod = Pod::new(setup(4, 3, ""));
    pod.table.dropped(THIRD, pod.now);
    pod.send(YOU, Request::OfferDraw);
    assert_eq!(pod.told(YOU), "A draw needs everyone, and Seat 2 is away.");
    pod.table.returned(THIRD, pod.now);
    pod.send(YOU, Request::OfferDraw);
    pod.send(ME, Request::Agree(true));
    assert_eq!(pod.view(ME).outcome, None);
    pod.send(THIRD, Request::Agree(true));
    assert_eq!((&pod.view(ME).outcome, pod.table.next_wakeup()), (&Some(Outcome::Draw), None));
}
