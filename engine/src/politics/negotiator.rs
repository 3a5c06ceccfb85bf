//! A bot's politics. It goes by the public threats, the deals that it knows, and what has been done to it.

use rummage_bot::{Stance, Threat};
use rummage_rules::{PlayerId, Seen};

use super::personality::factor;
use super::{Deal, DealRule, Dealing, Personality, Politics, Promise, Terms};

/// What these add to a grudge, which fades by one a round.
pub(super) const ATTACK: u32 = 2;
pub(super) const BETRAYAL: u32 = 12;
const DEEPEST_GRUDGE: u32 = 20;
/// In rounds: how long a bot likes a deal to last, and how long it waits between offers.
const ROUNDS: u32 = 2;

pub(crate) struct Negotiator<'a> {
    politics: &'a Politics,
    seen: Seen<'a>,
    me: PlayerId,
    rule: DealRule,
    personality: Personality,
    threats: Vec<Threat>,
}

impl Politics {
    /// `seen` is a spectator's sight.
    pub fn negotiator<'a>(&'a self, seen: Seen<'a>, me: PlayerId, rule: DealRule) -> Negotiator<'a> {
        Negotiator {
            politics: self,
            seen,
            me,
            rule,
            personality: Personality::of(seen, me),
            threats: Threat::of_all(seen),
        }
    }

    pub(super) fn resent(&mut self, victim: PlayerId, culprit: PlayerId, much: u32) {
        let grudge = self.player_history(victim).grudges.entry(culprit).or_default();
        *grudge = grudge.saturating_add(much).min(DEEPEST_GRUDGE);
    }

    /// Bots answer every offer that awaits them. One that has come from another bot is not haggled over.
    pub fn hear_bots(&mut self, seen: Seen, rule: DealRule, is_bot: impl Fn(PlayerId) -> bool) {
        let awaited = |deal: &Deal| deal.terms.parties.iter().copied().find(|it| is_bot(*it) && deal.awaits(*it));
        while let Some((deal, bot)) = self.deals.iter().find_map(|deal| Some((deal.clone(), awaited(deal)?))) {
            let reply = self.negotiator(seen, bot, rule).reply(&deal, !is_bot(deal.proposer));
            let replied = self.deal(seen, rule, bot, reply);
            if replied.or_else(|_| self.deal(seen, rule, bot, Dealing::Reject(deal.id))).is_err() {
                return;
            }
        }
    }
}

impl Negotiator<'_> {
    fn threat(&self, player: PlayerId) -> Option<&Threat> {
        self.threats.iter().find(|threat| threat.player == player)
    }

    fn score(&self, player: PlayerId) -> f32 {
        self.threat(player).map_or(0, Threat::score).max(1) as f32
    }

    /// How far above the table's mean the player is: 0 at the mean, and 1 at twice that.
    fn lead(&self, player: PlayerId) -> f32 {
        let total: f32 = self.threats.iter().map(|threat| self.score(threat.player)).sum();
        self.score(player) * self.threats.len() as f32 / total - 1.0
    }

    /// The share of a player's life that another's creatures could take at once, and a little for what is to come.
    fn danger(&self, from: PlayerId, to: PlayerId) -> f32 {
        if !self.seen.may_attack(from, to) {
            return 0.0;
        }
        let power = self.threat(from).map_or(0, |threat| threat.power) as f32;
        ((power + 4.0) / self.seen.life(to).max(1) as f32).min(1.5)
    }

    /// From 0 to about 1.
    fn grudge(&self, against: PlayerId) -> f32 {
        let held = self.politics.players.get(&self.me).and_then(|it| it.grudges.get(&against)).copied().unwrap_or(0);
        held.min(DEEPEST_GRUDGE) as f32 / BETRAYAL as f32 * f32::from(self.personality.vengefulness) / 100.0
    }

    /// How likely the player's word is to hold.
    fn trust(&self, player: PlayerId) -> f32 {
        let record = self.politics.reputation(player, Some(self.me));
        let (kept, broken) = (record.kept as f32, record.broken as f32);
        if self.rule == DealRule::Binding { 1.0 } else { (2.0 + kept) / (2.0 + kept + 3.0 * broken) }
    }

    /// What the terms are worth. A bot reads no words, and so can neither value nor keep a promise in them.
    fn worth(&self, terms: &Terms) -> f32 {
        let (me, personality) = (self.me, self.personality);
        let is_words = terms.promises_of(me).any(|promise| promise.text().is_some());
        if is_words || !self.has_other_opponent(terms) {
            return -1.0;
        }
        let distinct = |party| {
            let mut promises: Vec<&Promise> = Vec::new();
            terms.promises_of(party).for_each(|it| promises.extend((!promises.contains(&it)).then_some(it)));
            promises
        };
        let with = |other: PlayerId| {
            let gain = |promise: &Promise| match promise {
                Promise::NoAttack => self.danger(other, me) * factor(personality.caution),
                Promise::Attack(victim) => {
                    self.danger(other, *victim) * (0.4 + self.lead(*victim) + self.grudge(*victim))
                }
                Promise::NoTarget => 0.003 * self.score(me),
                Promise::VoteTogether => 0.01,
                Promise::Favour(_) | Promise::Words(_) => 0.0,
            };
            // There are others to attack, but sparing the leader is dear.
            let cost = |promise: &Promise| match promise {
                Promise::NoAttack => {
                    self.danger(me, other) * factor(personality.aggression) * (0.5 + 2.0 * self.lead(other)).max(0.3)
                }
                Promise::Attack(victim) => (0.15 * factor(personality.caution) - 0.2 * self.lead(*victim)).max(0.02),
                Promise::NoTarget => 0.002 * self.score(other) * (1.0 + 2.0 * self.lead(other)).max(0.5),
                _ => 0.005,
            };
            let gains: f32 = distinct(other).into_iter().map(gain).sum();
            self.trust(other) * gains - distinct(me).into_iter().map(cost).sum::<f32>() - 0.3 * self.grudge(other)
        };
        let too_long = terms.turns.saturating_sub(self.liked_turns() * 3 / 2);
        terms.others(me).map(with).sum::<f32>() - 0.05 * too_long as f32
    }

    /// Without one, a deal only puts off the end. Between teams that holds for every player of a party's team.
    fn has_other_opponent(&self, terms: &Terms) -> bool {
        let is_apart = |player: PlayerId| terms.parties.iter().all(|party| !self.seen.are_teammates(*party, player));
        self.seen.players().any(|player| self.seen.are_opponents(self.me, player) && is_apart(player))
    }

    fn liked_turns(&self) -> u32 {
        ROUNDS * self.threats.len() as u32
    }

    fn truce(&self, with: PlayerId) -> Terms {
        let parties = vec![self.me, with];
        let promises = parties.iter().map(|party| (*party, Promise::NoAttack)).collect();
        Terms { parties, promises, turns: self.liked_turns(), secret: self.personality.honesty < 40, alliance: false }
    }

    /// It counters with the same terms for less long, and with what it is asked asked in return.
    fn reply(&self, deal: &Deal, haggles: bool) -> Dealing {
        if self.worth(&deal.terms) > 0.0 {
            return Dealing::Accept(deal.id);
        }
        let mut fair = Terms { turns: deal.terms.turns.min(self.liked_turns()), ..deal.terms.clone() };
        for promise in deal.terms.promises_of(self.me) {
            let returned = (deal.proposer, promise.clone());
            fair.promises.extend((!fair.promises.contains(&returned)).then_some(returned));
        }
        if haggles && self.worth(&fair) > 0.0 { Dealing::Counter(deal.id, fair) } else { Dealing::Reject(deal.id) }
    }

    /// As its turn begins: a truce with one who could soon finish it, or else a pact against a clear leader.
    pub fn offer(&self) -> Option<Terms> {
        let (me, politics) = (self.me, self.politics);
        let last = politics.players.get(&me).map_or(0, |it| it.last_offer);
        let is_busy = politics.deals.iter().any(|deal| deal.is_live() && deal.terms.parties.contains(&me));
        if is_busy || self.seen.turn() <= last.saturating_add(self.liked_turns() * 3 / 2) {
            return None;
        }
        let others =
            || self.threats.iter().map(|threat| threat.player).filter(|player| self.seen.are_opponents(me, *player));
        let leader = others().max_by(|a, b| self.score(*a).total_cmp(&self.score(*b)))?;
        let is_behind = self.lead(leader) > 0.25 && self.score(leader) > self.score(me);
        let terms = |other: PlayerId| match self.truce(other) {
            truce if self.danger(other, me) * factor(self.personality.caution) > 0.7 => Some(truce),
            _ if !is_behind || other == leader => None,
            truce if self.lead(leader) > 0.5 => Some(Terms { alliance: true, promises: Vec::new(), ..truce }),
            truce => Some(truce),
        };
        let good = others().filter_map(terms).map(|terms| (self.worth(&terms), terms)).filter(|it| it.0 > 0.0);
        good.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, terms)| terms)
    }

    /// The less honest it is, the less it takes: a kill, a partner who has taken the lead, or nobody else left.
    pub fn keeps(&self, deal: &Deal) -> bool {
        let temptation = |other: PlayerId| {
            let can_finish = self.threat(self.me).is_some_and(|mine| mine.could_finish.contains(&other));
            let is_last = !self.has_other_opponent(&deal.terms);
            (0.45 * f32::from(can_finish) + 0.4 * f32::from(is_last) + 0.5 * self.lead(other).max(0.0)).min(0.85)
        };
        let honesty = f32::from(self.personality.honesty) / 100.0;
        self.rule == DealRule::Binding || deal.terms.others(self.me).all(|other| temptation(other) <= honesty)
    }

    pub fn stance(&self) -> Stance {
        let (boldness, wariness) = (factor(self.personality.aggression), factor(self.personality.caution));
        let mut stance = Stance { boldness, wariness, ..Stance::default() };
        self.threats.iter().for_each(|it| stance.enmity[it.player.index()] += self.grudge(it.player));
        for deal in self.politics.deals.iter().filter(|deal| deal.binds(self.me) && self.keeps(deal)) {
            for promise in deal.terms.promises_of(self.me) {
                match promise {
                    Promise::NoAttack => deal.terms.others(self.me).for_each(|other| stance.spared.insert(other)),
                    Promise::NoTarget => deal.terms.others(self.me).for_each(|it| stance.enmity[it.index()] = 0.05),
                    Promise::Attack(victim) => stance.enmity[victim.index()] = 2.0,
                    Promise::VoteTogether | Promise::Favour(_) | Promise::Words(_) => {}
                }
            }
        }
        stance
    }
}
