//! Offers, alliances and threats, as the table shows them.

use rummage_engine::bot::{Peril, Threat};
use rummage_engine::rules::PlayerId;
use rummage_engine::{Deal, DealState, Dealing, Promise, Request, Standing, Terms};

use super::sample::*;
use super::seat::Seat;

const ASH: PlayerId = PlayerId(1);

#[test]
fn an_offer_is_accepted_from_its_seat_and_the_alliance_is_then_shown_there() {
    let mut sample = Sample::new(3);
    let terms = Terms { parties: vec![ASH, ME], alliance: true, turns: 6, ..Terms::default() };
    sample.status.politics_view.deals =
        vec![Deal { id: 7, proposer: ASH, terms, state: DealState::Offered(vec![ME]), until: 9 }];
    let threat = Threat { player: ASH, creatures: 30, life: 1, perils: vec![Peril::Life(4)], ..Threat::default() };
    sample.status.politics_view.standings = vec![Standing { threat, trend: vec![20, 25], ..Standing::default() }];
    let mut seat = Seat::at(&sample, None);
    seat.click("Ash: Alliance of Ash and Me, waits for Me");
    ["Ash: threat 31", "+11 lately", "Only 4 life", "30 for creatures"].into_iter().for_each(|it| seat.expect(it));
    seat.click("=Accept");
    assert_eq!(seat.requests(), [Request::Deal(Dealing::Accept(7))]);
    sample.status.politics_view.deals[0].state = DealState::InForce;
    seat.show(&sample, None);
    seat.expect("Me: Alliance of Ash and Me, to the end of turn 9");
}

#[test]
fn the_form_makes_the_offer_that_was_clicked() {
    let mut seat = Seat::at(&Sample::new(3), None);
    let clicks = [
        "=Threats and deals",
        "Offer a deal",
        "With Ash",
        "Ash: To attack Birch",
        "The parties alone",
        "Make the offer",
    ];
    clicks.into_iter().for_each(|name| seat.click(name));
    let promises = vec![(ME, Promise::NoAttack), (ASH, Promise::NoAttack), (ASH, Promise::Attack(PlayerId(2)))];
    let terms = Terms { parties: vec![ME, ASH], promises, turns: 6, secret: true, alliance: false };
    assert_eq!(seat.requests(), [Request::Deal(Dealing::Propose(terms))]);
}

#[test]
fn an_attack_that_would_break_a_promise_says_so() {
    let mut sample = Sample::new(3);
    let bear = sample.put(0, &creature("Moss Bear"), |_| {});
    let terms = Terms { parties: vec![ASH, ME], promises: vec![(ME, Promise::NoAttack)], ..Terms::default() };
    sample.status.politics_view.deals = vec![Deal { id: 7, proposer: ASH, terms, state: DealState::InForce, until: 9 }];
    for (seats, is_broken) in [(1..2, true), (2..3, false)] {
        let mut seat = Seat::at(&sample, attack(&[bear], seats));
        seat.click("Moss Bear");
        assert_eq!(seat.shows("You have promised not to attack"), is_broken);
    }
}
