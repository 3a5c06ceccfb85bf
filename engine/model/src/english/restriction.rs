//! Rules on whole attacks and blocks, and what is forbidden.

use super::amount::counter_noun;
use super::group::Determiner;
use super::reference::Printer;
use super::words::{number, plural, plural_if, spaced};
use crate::{CombatRule, Forbidden, Group, Keyword};

fn creatures(count: u8) -> String {
    format!("{} {}", number(count), plural_if(count != 1, "creature"))
}

impl Printer<'_> {
    /// `time` is "this turn", or empty.
    pub fn combat_rule(&mut self, rule: &CombatRule, time: &str) -> String {
        let each_combat = if time.is_empty() { "each combat" } else { time };
        let text = match rule {
            CombatRule::AttackersAtMostOn(whom, most) => {
                return format!("no more than {} can attack {} {each_combat}", creatures(*most), self.all(whom));
            }
            CombatRule::OnlyAttacksAlone(attacker) => self.subject(attacker, Determiner::BARE, "can only attack alone"),
            CombatRule::MustAttackWithOne { who, whom } => {
                let verb = self.subject(who, Determiner::EACH, "must attack");
                let whom = whom.as_ref().map(|whom| self.group(whom, Determiner::A).text).unwrap_or_default();
                return spaced([&verb, &whom, "with at least one creature", each_combat, "if able"]);
            }
            CombatRule::AttacksAsThough { attacker, whom, keyword } => {
                let (verb, they) = (self.subject(attacker, Determiner::BARE, "can attack"), self.it_or_they(attacker));
                let whom = whom.as_ref().map(|whom| self.group(whom, Determiner::BARE).text).unwrap_or_default();
                let had = if *keyword == Keyword::Defender { "didn't have" } else { "had" };
                return spaced([&verb, &whom, time, "as though", they, had, keyword.name()]);
            }
            CombatRule::BlocksWithAtMost(who, most) => {
                self.subject(who, Determiner::EACH, &format!("can't block with more than {}", creatures(*most)))
            }
            CombatRule::MustBeBlockedBy { attacker, blocker, least, most } => {
                let verb = self.subject(attacker, Determiner::BARE, "must be blocked by");
                let count = match (*least, *most) {
                    (1, u8::MAX) => None,
                    (_, u8::MAX) => Some(format!("{} or more", number(*least))),
                    _ if least == most => Some(format!("exactly {}", number(*least))),
                    _ => Some(format!("{} to {}", number(*least), number(*most))),
                };
                let determiner = count.as_ref().map_or(Determiner::A, |count| Determiner::counting(count, *most != 1));
                return spaced([&verb, &self.group(blocker, determiner).text, time, "if able"]);
            }
            CombatRule::BlockedOnlyByAll { attacker, blocker } => {
                let verb = self.subject(attacker, Determiner::BARE, "can't be blocked");
                return spaced([&verb, time, "unless", &self.group(blocker, Determiner::ALL).text, "block it"]);
            }
            CombatRule::BlocksTapped(blocker) => {
                let verb = self.subject(blocker, Determiner::BARE, "can block");
                return spaced([&verb, time, "as though", self.it_or_they(blocker), "were untapped"]);
            }
            CombatRule::BlocksAsThoughWith { blocker, attacker, keyword } => {
                let (verb, they) = (self.subject(blocker, Determiner::BARE, "can block"), self.it_or_they(blocker));
                let attacker = self.group(attacker, Determiner::BARE).text;
                return spaced([&verb, &attacker, time, "as though", they, "had", keyword.name()]);
            }
            CombatRule::BlockedAsThoughWithout { blocker, attacker, ability } => {
                let verb = if *blocker == Group::creatures() {
                    self.subject(attacker, Determiner::BARE, "can be blocked")
                } else {
                    let verb = self.subject(blocker, Determiner::BARE, "can block");
                    spaced([&verb, &self.group(attacker, Determiner::BARE).text])
                };
                return spaced([&verb, time, "as though", self.it_or_they(attacker), "didn't have", ability.as_str()]);
            }
            CombatRule::AttacksOnlyWith { attacker, others, least } => {
                self.only_with(attacker, others, *least, "attack")
            }
            CombatRule::BlocksOnlyWith { blocker, others, least } => self.only_with(blocker, others, *least, "block"),
            CombatRule::AttacksIfOneDoes { first, attacker } => {
                let one = self.group(first, Determiner::A).does("attack");
                self.bind(Group::Actor, first, false);
                format!("if {one}, {} if able", self.group(attacker, Determiner::ALL).does("attack"))
            }
            CombatRule::AttackCost { attacker, cost } => {
                spaced([&self.subject(attacker, Determiner::BARE, "can't attack"), &self.unless_paid(attacker, cost)])
            }
            CombatRule::BlockCost { blocker, attacker, cost } => {
                let verb = self.subject(blocker, Determiner::BARE, "can't block");
                let whom = match *attacker == Group::creatures() {
                    true => String::new(),
                    false => self.group(attacker, Determiner::BARE).text,
                };
                spaced([&verb, &whom, &self.unless_paid(blocker, cost)])
            }
            CombatRule::BlocksMoreFor(blocker, more) => {
                let verb = self.subject(blocker, Determiner::BARE, "can block an additional creature");
                return spaced([&verb, each_combat, &self.quantity_tail(more)]);
            }
            CombatRule::BandsWithOther { creature, others } => {
                let verb = self.subject(creature, Determiner::BARE, "band with other");
                spaced([&verb, &self.group(others, Determiner::BARE).text])
            }
            CombatRule::DamagesAsUnblocked(attacker) => {
                let its = super::words::its(self.about(attacker).plural);
                let verb = self.subject(attacker, Determiner::BARE, &format!("assign {its} combat damage"));
                return spaced([&verb, time, "as though", self.it_or_they(attacker), "weren't blocked"]);
            }
            CombatRule::AttacksWithoutTapping(what) => {
                format!("attacking doesn't cause {} to tap", self.group(what, Determiner::BARE))
            }
            CombatRule::ChoosesAttackers(who) => self.subject(who, Determiner::A, "choose which creatures attack"),
            CombatRule::TramplesOverPlaneswalkers(what) => {
                self.subject(what, Determiner::BARE, "trample over planeswalkers")
            }
            CombatRule::ChoosesBlockers { who, of } => {
                let verb = self.subject(who, Determiner::A, "choose which creatures");
                let whose = match *of == Group::Players(Vec::new()) {
                    true => String::new(),
                    false => self.group(of, Determiner::BARE).does("control"),
                };
                return spaced([&verb, &whose, "block", each_combat, "and how those creatures block"]);
            }
        };
        spaced([&text, time])
    }

    fn only_with(&mut self, creature: &Group, others: &Group, least: u8, verb: &str) -> String {
        let cant = self.subject(creature, Determiner::BARE, &format!("can't {verb}"));
        self.bind(Group::Actor, creature, false);
        let count = format!("at least {}", number(least));
        let others = self.group(others, if least == 1 { Determiner::A } else { Determiner::counting(&count, true) });
        spaced([&cant, "unless", &others.text, "also", &plural_if(least == 1, verb)])
    }

    fn unless_paid(&mut self, creatures: &Group, cost: &[crate::Cost]) -> String {
        if *creatures == Group::This {
            return format!("unless you {}", self.payment(cost, "and", str::to_owned));
        }
        let pays = self.payment(cost, "and", |verb| super::words::agreeing(verb, false));
        format!("unless their controller {pays} for each of those creatures")
    }

    fn it_or_they(&mut self, group: &Group) -> &'static str {
        if self.about(group).plural { "they" } else { "it" }
    }

    pub fn forbidden(&mut self, what: &Group, forbidden: &Forbidden) -> String {
        let mut cant = |verb: &str| self.subject(what, Determiner::BARE, verb);
        match forbidden {
            Forbidden::BeCopied => cant("can't be copied"),
            Forbidden::BecomeTapped => cant("can't become tapped"),
            Forbidden::BecomeUntapped => cant("can't become untapped"),
            Forbidden::CrewVehicles => cant("can't crew Vehicles"),
            Forbidden::PhaseIn => cant("can't phase in"),
            Forbidden::Transform => cant("can't transform"),
            Forbidden::BeGainedByOthers => {
                format!("other players can't gain control of {}", self.group(what, Determiner::BARE))
            }
            Forbidden::BeRemovedByTriggersOf(who) => {
                let (theirs, whom) = (self.group(who, Determiner::BARE).does("control"), self.all(who).text);
                let what = self.group(what, Determiner::BARE);
                format!("triggered abilities {theirs} can't cause {whom} to sacrifice or exile {what}")
            }
            Forbidden::BecomeMonarch => cant("can't become the monarch"),
            Forbidden::Become(name) => cant(&format!("can't become {name}")),
            Forbidden::HaveMoreCounters(kind, most) => {
                cant(&format!("can't have more than {} {kind} counters on it", number(*most)))
            }
            Forbidden::BeTurnedFaceUp => cant("can't be turned face up"),
            Forbidden::LoseForNoLife => cant("don't lose the game for having 0 or less life"),
            Forbidden::BeCounteredBy(by) => {
                let verb = cant("can't be countered by");
                spaced([&verb, &self.group(by, Determiner::ANY).text])
            }
            Forbidden::BeTargetedByAbilitiesOf(who) => {
                let verb = cant("can't be the target of abilities");
                spaced([&verb, &self.group(who, Determiner::BARE).does("control")])
            }
            Forbidden::HaveAttached(Group::Permanents(kind) | Group::Objects(kind))
                if kind[..] == [crate::Filter::Subtype(crate::Subtype::new("Aura"))] =>
            {
                cant("can't be enchanted")
            }
            Forbidden::HaveAttached(attached) => {
                let verb = cant("can't have");
                format!("{verb} {} attached", self.group(attached, Determiner::ANY))
            }
            Forbidden::LoseCounters(kind) => {
                format!("{} can't be removed from {}", plural(&counter_noun(*kind)), self.group(what, Determiner::BARE))
            }
            Forbidden::LoseDamageInCleanup => {
                format!("damage isn't removed from {} during cleanup steps", self.group(what, Determiner::BARE))
            }
            Forbidden::BeMadeToSacrificeBy(who) => self.cant_cause(who, Some(what), "sacrifice permanents"),
            Forbidden::BeMadeToDiscardBy(who) => self.cant_cause(who, Some(what), "discard cards"),
            Forbidden::SearchByOwnEffects => self.cant_cause(what, None, "search their library"),
            Forbidden::LoseLifeToDamage => format!("damage doesn't cause {} to lose life", self.all(what)),
        }
    }

    fn cant_cause(&mut self, who: &Group, whom: Option<&Group>, deed: &str) -> String {
        let theirs = self.group(who, Determiner::BARE).does("control");
        let whom = whom.map_or("their controller".into(), |whom| self.all(whom).text);
        format!("spells and abilities {theirs} can't cause {whom} to {deed}")
    }
}
