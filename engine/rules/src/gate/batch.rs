//! Simultaneous events on their way through the gate.

use std::collections::{BTreeMap, VecDeque};

use rummage_model::{CounterKind, Effect};
use smallvec::SmallVec;

use super::Proposal;
use crate::state::{Context, Key};
use crate::{Entity, ObjectId, PlayerId};

/// For each of some proposals or events, the place of the plan that it comes from.
pub(super) type Origins = SmallVec<[usize; 8]>;

#[derive(Default)]
pub(super) struct Batch {
    /// Still to be replaced, each with its plan and the effects that it has already been through (CR 614.5).
    pub proposed: VecDeque<(Proposal, usize, Vec<Key>)>,
    /// The plan of the proposal in hand, and so of all that it turns into.
    pub plan: usize,
    pub settled: Vec<Proposal>,
    /// How many tokens it makes so far.
    pub tokens: usize,
    /// The damage dealt by each source with lifelink, which is one gain of life (CR 702.15e).
    pub lifelink: BTreeMap<ObjectId, u32>,
    /// The damage dealt to each player, which is one loss of life (CR 120.4c).
    pub life_lost: BTreeMap<PlayerId, u32>,
    pub afterwards: Vec<FollowUp>,
    /// The players whose loss of life is the result of damage.
    pub damaged: Vec<PlayerId>,
    /// What each effect has prevented of the damage to each recipient (CR 615.13). Those of the rules have no key.
    pub prevented: BTreeMap<(Option<Key>, Entity), u32>,
    /// For each permanent that is to enter, what the effect that puts it there says of how it does.
    pub entries: BTreeMap<ObjectId, super::AsItEnters>,
    /// For each that is to enter as a copy, the counters that the exceptions of that copy effect give it.
    pub counters_of_copies: BTreeMap<ObjectId, Vec<(CounterKind, u32)>>,
    /// What each effect makes of a player's tokens, which is decided once for all their kinds.
    pub other_tokens: BTreeMap<(Key, PlayerId), Option<(Effect, Context)>>,
    /// The cards that replacement effects have sent to a library.
    pub sent_to_library: Vec<ObjectId>,
    /// The effects that have added tokens to a player's.
    pub additions: Vec<(Option<Key>, PlayerId)>,
    /// Shields that cover one whole batch, and are then used up.
    pub spent: Vec<Key>,
    /// That takes a creature out of combat, which is no event.
    pub has_regenerated: bool,
    /// They count as having been about to happen once what replaces them is done.
    pub replaced_draws: Vec<Key>,
}

/// What a replacement effect does besides or instead, straight afterwards (CR 615.5).
pub(super) struct FollowUp {
    pub effect: Effect,
    pub context: Context,
    pub applied: Vec<Key>,
    pub plan: usize,
}

/// What proposals have in common that add up to one event (CR 608.2f, 119.9).
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sum {
    Gain(PlayerId),
    Loss(PlayerId),
    Mill(PlayerId),
    Counters(Entity, CounterKind, PlayerId),
    Damage(ObjectId, Entity),
}

fn summand(proposal: &mut Proposal) -> Option<(Sum, &mut u32)> {
    Some(match proposal {
        Proposal::GainLife(player, life) => (Sum::Gain(*player), life),
        Proposal::LoseLife(player, life) => (Sum::Loss(*player), life),
        Proposal::Mill(player, count) => (Sum::Mill(*player), count),
        Proposal::Counters { on, kind, count, by, .. } => (Sum::Counters(*on, *kind, *by), count),
        Proposal::Damage(damage) => (Sum::Damage(damage.source, damage.to), &mut damage.amount),
        _ => return None,
    })
}

impl Batch {
    /// With the proposals of several plans. Those that add up go with the first of them.
    pub fn of_plans(plans: Vec<Vec<Proposal>>) -> Batch {
        let (mut batch, mut sums) = (Batch::default(), BTreeMap::new());
        for (plan, proposals) in plans.into_iter().enumerate() {
            batch.plan = plan;
            for mut proposal in proposals {
                let next = batch.proposed.len();
                let sum = summand(&mut proposal).map(|(sum, amount)| (*sums.entry(sum).or_insert(next), *amount));
                match sum.and_then(|(first, amount)| Some((summand(&mut batch.proposed.get_mut(first)?.0)?.1, amount)))
                {
                    Some((total, amount)) => *total = total.saturating_add(amount),
                    None => batch.propose(proposal),
                }
            }
        }
        batch
    }

    pub fn note_prevented(&mut self, by: Option<Key>, to: Entity, amount: u32) {
        if amount > 0 {
            let total = self.prevented.entry((by, to)).or_default();
            *total = total.saturating_add(amount);
        }
    }

    /// The permanents that are to lose a shield counter.
    pub fn losing_shields(&self) -> Vec<Entity> {
        let loser = |proposal: &Proposal| match proposal {
            Proposal::RemoveCounters { from, kind: CounterKind::Shield, .. } => Some(*from),
            _ => None,
        };
        self.settled.iter().filter_map(loser).collect()
    }

    /// The cards that it is to put onto the battlefield.
    pub fn entering_cards(&self) -> impl Iterator<Item = ObjectId> {
        self.proposed.iter().map(|(proposal, ..)| proposal).chain(&self.settled).filter_map(Proposal::entering_card)
    }

    pub fn propose(&mut self, proposal: Proposal) {
        self.propose_last(proposal, Vec::new());
    }

    pub fn propose_first(&mut self, proposal: Proposal, applied: Vec<Key>) {
        self.proposed.push_front((proposal, self.plan, applied));
    }

    pub fn propose_last(&mut self, proposal: Proposal, applied: Vec<Key>) {
        self.proposed.push_back((proposal, self.plan, applied));
    }

    pub fn follow_with(&mut self, effect: Effect, context: Context, applied: Vec<Key>) {
        self.afterwards.push(FollowUp { effect, context, applied, plan: self.plan });
    }
}
