//! Deals, breaches, reputations and the bots' part in them.

use std::time::Instant;

use rummage_engine::rules::{Answer, PlayerId, Purpose, Shape};
use rummage_engine::*;

use crate::support::*;

const THIRD: PlayerId = PlayerId(2);

fn truce() -> Terms {
    let promises = vec![(ME, Promise::NoAttack), (YOU, Promise::NoAttack)];
    Terms { parties: vec![ME, YOU], promises, turns: 6, ..Terms::default() }
}

fn my_promise(promise: Promise) -> Terms {
    Terms { promises: vec![(ME, promise)], ..truce() }
}

fn table(people: usize, rule: DealRule, commander_text: &str) -> Pod {
    let mut setup = setup(3, people, commander_text);
    setup.rules.deals = rule;
    Pod::new(setup)
}

impl Pod {
    fn deals(&self, seat: PlayerId) -> &[Deal] {
        &self.client(seat).seen.status.politics_view.deals
    }

    fn last_deal(&self) -> Deal {
        self.deals(ME).last().unwrap().clone()
    }

    fn reputation(&self, of: PlayerId, eyes: PlayerId) -> (u32, u32) {
        let Reputation { kept, broken } = self.client(eyes).seen.status.politics_view.standings[of.index()].reputation;
        (kept, broken)
    }

    fn offer(&mut self, terms: Terms) {
        self.send(ME, Request::Deal(Dealing::Propose(terms)));
    }

    fn agree(&mut self, terms: Terms) {
        self.offer(terms);
        self.send(YOU, Request::Deal(Dealing::Accept(self.last_deal().id)));
        assert_eq!(self.last_deal().state, DealState::InForce);
    }

    fn reach(&mut self, is_it: impl Fn(&Purpose) -> bool) {
        self.pass_until(|pod| is_it(&pod.question().prompt.purpose));
    }

    fn muster(&mut self) {
        self.develop();
        self.reach(|purpose| *purpose == Purpose::Attack);
    }

    fn attack(&mut self, whom: PlayerId) {
        let Shape::Attackers(attackers) = self.question().prompt.shape else { panic!("no attack is asked for") };
        self.answer(Answer::Attack(vec![(attackers.options[0].creature, whom.into())]));
    }
}

#[test]
fn a_deal_that_runs_out_is_kept_by_all() {
    let mut pod = table(3, DealRule::OnTrust, "");
    pod.agree(truce());
    pod.muster();
    pod.attack(THIRD);
    pod.pass_until(|pod| pod.view(ME).turn == 7);
    assert_eq!(pod.last_deal().state, DealState::InForce);
    pod.pass_until(|pod| pod.view(ME).turn == 8);
    assert_eq!(pod.last_deal().state, DealState::Kept);
    assert_eq!([ME, YOU, THIRD].map(|seat| pod.reputation(seat, THIRD)), [(1, 0), (1, 0), (0, 0)]);
}

#[test]
fn a_breach_is_told_and_an_undo_takes_it_back() {
    let mut pod = table(3, DealRule::OnTrust, "");
    pod.agree(truce());
    pod.muster();
    pod.attack(YOU);
    assert!(pod.log().contains(&"Seat 0 attacks, which breaks a deal with Seat 1.".to_owned()));
    assert_eq!((pod.last_deal().state, pod.reputation(ME, THIRD)), (DealState::Broken(ME), (0, 1)));
    pod.send(ME, Request::Undo);
    [YOU, THIRD].into_iter().for_each(|seat| pod.send(seat, Request::Agree(true)));
    assert_eq!((pod.last_deal().state, pod.reputation(ME, THIRD)), (DealState::InForce, (0, 0)));
}

#[test]
fn the_house_rule_warns_once_or_forbids() {
    for (rule, state) in [(DealRule::Warned, DealState::Broken(ME)), (DealRule::Binding, DealState::InForce)] {
        let mut pod = table(3, rule, "");
        pod.agree(Terms { alliance: true, promises: Vec::new(), ..truce() });
        pod.muster();
        pod.attack(YOU);
        assert!(pod.told(ME).contains("deal with Seat 1"));
        pod.attack(YOU);
        assert_eq!(pod.last_deal().state, state);
    }
    let mut pod = table(3, DealRule::Off, "");
    pod.offer(truce());
    assert_eq!((pod.told(ME), pod.deals(ME).len()), ("Deals are off at this table.", 0));
}

#[test]
fn an_attack_that_the_rules_force_breaks_nothing() {
    let mut pod = table(3, DealRule::Binding, "Tala attacks each combat if able.");
    pod.offer(Terms { parties: vec![ME, YOU, THIRD], ..truce() });
    for seat in [YOU, THIRD] {
        assert!(pod.last_deal().awaits(seat));
        pod.send(seat, Request::Deal(Dealing::Accept(pod.last_deal().id)));
    }
    pod.muster();
    pod.attack(YOU);
    pod.pass_until(|pod| pod.view(ME).turn == 5);
    assert_eq!((pod.last_deal().state, pod.view(ME).players[1].life), (DealState::InForce, 35));
}

#[test]
fn a_promised_attack_must_be_made() {
    for (whom, state) in [(THIRD, DealState::InForce), (YOU, DealState::Broken(ME))] {
        let mut pod = table(3, DealRule::OnTrust, "");
        pod.agree(my_promise(Promise::Attack(THIRD)));
        pod.muster();
        pod.attack(whom);
        assert_eq!(pod.last_deal().state, state);
    }
}

#[test]
fn targeting_a_partner_is_a_breach_unless_it_is_cancelled() {
    for (last, state) in [(Answer::Pay, DealState::Broken(ME)), (Answer::Cancel, DealState::InForce)] {
        let mut pod = table(3, DealRule::OnTrust, "{G}: Target player loses 1 life.");
        pod.agree(my_promise(Promise::NoTarget));
        pod.develop();
        pod.pass_until(|pod| pod.view(ME).turn == 4 && pod.question().prompt.player == ME);
        pod.send(ME, Request::Prefer(Preferences { auto_tap: false, ..brisk() }));
        pod.act("loses 1 life");
        pod.answer(Answer::Pick(vec![YOU.index()]));
        pod.answer(last);
        assert_eq!(pod.last_deal().state, state);
    }
}

#[test]
fn the_second_party_must_vote_as_the_first() {
    let text = "When Tala enters, starting with you, each player votes for time or money. If time gets more votes, draw a card.";
    for (vote, state) in [(1, DealState::InForce), (0, DealState::Broken(YOU))] {
        let mut pod = table(3, DealRule::OnTrust, text);
        pod.agree(Terms { promises: vec![(ME, Promise::VoteTogether), (YOU, Promise::VoteTogether)], ..truce() });
        pod.develop();
        pod.reach(|purpose| *purpose == Purpose::Vote);
        [1, vote, 0].into_iter().for_each(|vote| pod.answer(Answer::Pick(vec![vote])));
        assert_eq!(pod.last_deal().state, state);
    }
}

#[test]
fn a_secret_deal_and_its_breach_reach_only_its_parties() {
    let play = |has_secret: bool| {
        let mut pod = table(3, DealRule::OnTrust, "");
        if has_secret {
            pod.agree(Terms { secret: true, ..truce() });
        }
        pod.offer(truce());
        pod.muster();
        pod.attack(YOU);
        assert_eq!(pod.reputation(ME, YOU), (0, has_secret.into()));
        let spectator = pod.table.add_spectator();
        (pod.client(THIRD).seen.clone(), pod.client(THIRD).told.clone(), pod.table.poll(spectator))
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn offers_are_countered_rejected_and_withdrawn_by_their_parties_alone() {
    let mut pod = table(3, DealRule::OnTrust, "");
    pod.offer(truce());
    let first = pod.last_deal().id;
    [ME, THIRD].into_iter().for_each(|seat| pod.send(seat, Request::Deal(Dealing::Accept(first))));
    pod.send(YOU, Request::Deal(Dealing::Counter(first, Terms { turns: 2, ..truce() })));
    pod.send(ME, Request::Deal(Dealing::Reject(pod.last_deal().id)));
    pod.offer(truce());
    pod.send(ME, Request::Deal(Dealing::Withdraw(pod.last_deal().id)));
    pod.agree(my_promise(Promise::Favour("A card".into())));
    pod.send(YOU, Request::Deal(Dealing::Complain(pod.last_deal().id, ME)));
    pod.agree(truce());
    pod.send(YOU, Request::Concede);
    use DealState::*;
    let states: Vec<_> = pod.deals(THIRD).iter().map(|deal| deal.state.clone()).collect();
    assert_eq!(states, [Countered(YOU), Rejected(ME), Withdrawn, Broken(ME), Void(YOU)]);
}

#[test]
fn offers_past_the_limits_are_refused() {
    let mut pod = table(3, DealRule::OnTrust, "");
    let bad = [
        Terms { parties: vec![ME, PlayerId(200)], ..truce() },
        Terms { parties: vec![ME, YOU, YOU], ..truce() },
        Terms { parties: vec![YOU, THIRD], promises: Vec::new(), alliance: true, ..truce() },
        Terms { turns: u32::MAX, ..truce() },
        my_promise(Promise::Attack(YOU)),
        my_promise(Promise::Words("x".repeat(201))),
        my_promise(Promise::Favour("two\nlines".into())),
    ];
    bad.into_iter().for_each(|terms| pod.offer(terms));
    assert_eq!((pod.deals(ME).len(), pod.client(ME).told.len()), (0, 7));
    for _ in 0..=OFFERS_PER_TURN {
        pod.offer(truce());
    }
    assert_eq!((pod.told(ME), pod.deals(ME).len()), ("You can make at most 8 offers in a turn.", 8));
}

#[test]
fn deals_are_in_a_save() {
    let mut pod = table(3, DealRule::Binding, "");
    pod.agree(Terms { secret: true, ..truce() });
    pod.muster();
    let save = Save::read(&pod.table.save("").unwrap()[..]).unwrap();
    let mut again = Pod::around(Table::resume(save, Instant::now()).unwrap(), None);
    assert_eq!(again.status().politics_view, pod.status().politics_view);
    again.attack(YOU);
    assert_eq!(again.told(ME), "Your deal with Seat 1 forbids that.");
}

#[test]
fn a_bot_takes_a_fair_deal_keeps_it_and_counters_a_one_sided_one() {
    let mut pod = table(1, DealRule::OnTrust, "");
    pod.offer(Terms { promises: vec![(YOU, Promise::NoAttack)], ..truce() });
    assert_eq!((pod.deals(ME)[0].state.clone(), pod.last_deal().terms.promises.len()), (DealState::Countered(YOU), 2));
    pod.send(ME, Request::Deal(Dealing::Accept(pod.last_deal().id)));
    pod.pass_until(|pod| pod.view(ME).turn >= 7);
    // Only the third seat's 5/5 has come for the open player.
    assert_eq!((pod.deals(ME)[1].state.clone(), pod.view(ME).players[0].life), (DealState::InForce, 35));
}

#[test]
fn a_betrayed_bot_deals_no_more() {
    let mut pod = table(1, DealRule::OnTrust, "");
    pod.offer(truce());
    assert_eq!(pod.last_deal().state, DealState::InForce);
    pod.send(ME, Request::Deal(Dealing::Withdraw(pod.last_deal().id)));
    pod.offer(truce());
    assert_eq!(pod.last_deal().state, DealState::Rejected(YOU));
}

#[test]
fn a_sly_bot_breaks_its_word_for_a_kill_and_an_honest_one_does_not() {
    let mut seen = Vec::new();
    for name in ["A", "B", "C", "D", "E"] {
        let mut setup = setup(3, 1, "");
        (setup.seats[0].entrant.name, setup.rules.life) = (name.into(), Some(5));
        let mut pod = Pod::new(setup);
        let honesty = pod.status().politics_view.standings[1].personality.unwrap().honesty;
        pod.offer(truce());
        pod.pass_until(|pod| pod.view(ME).turn >= 7 || pod.view(ME).players[0].lost.is_some());
        seen.push((honesty, pod.deals(ME)[0].state == DealState::Broken(YOU)));
    }
    seen.sort();
    assert!(seen.iter().any(|(honesty, broke)| *honesty < 50 && *broke) && !seen[4].1, "{seen:?}");
}

#[test]
fn bots_gang_up_on_a_clear_leader() {
    let mut setup = setup(3, 1, "When Tala enters, you gain 400 life.");
    // Beside this name sits an honest bot, which deals in the open.
    setup.seats[0].entrant.name = "E".into();
    let mut pod = Pod::new(setup);
    pod.develop();
    pod.pass_until(|pod| pod.view(ME).turn >= 13);
    let standings = &pod.status().politics_view.standings;
    assert!(standings[0].threat.score() > 2 * standings[1].threat.score() && standings[0].trend.len() == 5);
    let pact = pod.last_deal();
    assert!(pact.terms.alliance && pact.binds(YOU) && pact.binds(THIRD), "{pact:?}");
}
