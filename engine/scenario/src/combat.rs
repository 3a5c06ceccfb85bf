//! Turning a step's `attack` or `block` entries into one declaration.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use rummage_rules::{Attackers, Blockers, Entity, ObjectId};

use crate::board::{Roster, group};
use crate::search::{Decisions, Doubt};
use crate::{Board, Thing};

/// A creature, and what it attacks or blocks.
pub(crate) type Declaration<'a> = (&'a Thing, Option<&'a Thing>);

/// The creatures that could still be declared. Each description is looked up once, however many entries share it.
struct Reserves<'a> {
    roster: Roster<'a>,
    likeness: HashMap<ObjectId, u64>,
    /// Those that fit, like ones together.
    fitting: BTreeMap<&'a Thing, Vec<VecDeque<ObjectId>>>,
    declared: BTreeSet<ObjectId>,
}

impl<'a> Reserves<'a> {
    fn new(board: Board<'a>, creatures: Vec<ObjectId>) -> Reserves<'a> {
        let likeness = board.likeness(&creatures.iter().map(|id| (*id).into()).collect::<Vec<_>>());
        let likeness = creatures.into_iter().zip(likeness).collect();
        Reserves { roster: Roster::of(board), likeness, fitting: BTreeMap::new(), declared: BTreeSet::new() }
    }

    /// One of each kind that fits and is not yet declared.
    fn options(&mut self, thing: &'a Thing) -> Vec<ObjectId> {
        let kinds = self.fitting.entry(thing).or_insert_with(|| {
            let mut found = self.roster.fitting(thing);
            found.retain(|id| self.likeness.contains_key(id));
            let kinds = group(found.iter().map(|id| self.likeness[id]));
            kinds.into_iter().map(|kind| kind.into_iter().map(|place| found[place]).collect()).collect()
        });
        kinds.retain_mut(|kind| {
            while kind.pop_front_if(|id| self.declared.contains(id)).is_some() {}
            !kind.is_empty()
        });
        kinds.iter().take(crate::decide::OPTION_LIMIT).map(|kind| kind[0]).collect()
    }
}

impl Board<'_> {
    /// Leaves in `wanted` those that can't attack yet, and adds the creatures that must.
    pub(crate) fn attacks(
        self,
        attackers: &Attackers,
        wanted: &mut Vec<Declaration>,
        decisions: &mut Decisions,
    ) -> Vec<(ObjectId, Entity)> {
        let mut reserves = Reserves::new(self, attackers.options.iter().map(|it| it.creature).collect());
        let (mut attacks, mut budget, mut fitters) = (Vec::new(), attackers.budget, BTreeMap::new());
        wanted.retain(|(with, against)| {
            let fits = against.map(|against| &*fitters.entry(against).or_insert_with(|| self.fitter(against)));
            let suits = |whom: Entity| fits.map_or(whom.player().is_some(), |fits| fits(whom));
            let options = reserves.options(with).into_iter().filter_map(|creature| attackers.option(creature));
            let options = options.flat_map(|it| it.defenders.iter().map(|(whom, cost)| (it.creature, *whom, *cost)));
            let options = options.filter(|(_, whom, cost)| suits(*whom) && *cost <= budget).collect();
            let Some((creature, whom, cost)) = decisions.take(options, Doubt::Choice) else { return true };
            budget -= cost;
            reserves.declared.insert(creature);
            attacks.push((creature, whom));
            false
        });
        for option in attackers.options.iter().filter(|it| it.must && !reserves.declared.contains(&it.creature)) {
            let free = option.defenders.iter().filter(|(_, cost)| *cost == 0).map(|(whom, _)| (option.creature, *whom));
            attacks.extend(decisions.take(free.collect(), Doubt::Choice));
        }
        attacks
    }

    /// Blocks that are not legal are left out, and stay in `wanted` for a later combat.
    pub(crate) fn blocks(
        self,
        blockers: &Blockers,
        wanted: &mut Vec<Declaration>,
        decisions: &mut Decisions,
    ) -> Vec<(ObjectId, ObjectId)> {
        let mut reserves = Reserves::new(self, blockers.options.iter().map(|it| it.creature).collect());
        let mut foes = Reserves::new(self, blockers.attackers.iter().map(|it| it.creature).collect());
        let (mut blocks, mut blocked) = (Vec::new(), BTreeMap::<ObjectId, u32>::new());
        let can_block = |(blocker, attacker): &(ObjectId, ObjectId)| {
            blockers.option(*blocker).is_some_and(|it| it.attackers.binary_search_by_key(attacker, |it| it.0).is_ok())
        };
        wanted.retain(|(with, against)| {
            let Some(against) = against else { return true };
            // One that is already blocked differs from those that are not.
            let fits = self.fitter(against);
            let has_room =
                |(id, count): &(&ObjectId, &u32)| blockers.attacker(**id).is_some_and(|it| **count < it.max_blockers);
            let joined = blocked.iter().filter(has_room).map(|(id, _)| *id).filter(|id| fits((*id).into()));
            let attackers: Vec<_> = joined.take(crate::decide::OPTION_LIMIT).chain(foes.options(against)).collect();
            let pairs = reserves.options(with).into_iter().flat_map(|it| attackers.iter().map(move |foe| (it, *foe)));
            let Some((blocker, attacker)) = decisions.take(pairs.filter(can_block).collect(), Doubt::Choice) else {
                return true;
            };
            reserves.declared.insert(blocker);
            foes.declared.insert(attacker);
            *blocked.entry(attacker).or_default() += 1;
            blocks.push((blocker, attacker));
            false
        });
        let mut blocks = blockers.mend(&blocks);
        // Some creatures can block more than one.
        wanted.retain(|(with, against)| {
            let attackers = against.map(|against| foes.roster.fitting(against)).unwrap_or_default();
            let own = reserves.roster.fitting(with).into_iter().filter(|id| reserves.declared.contains(id));
            let mut pairs =
                own.flat_map(|it| attackers.iter().map(move |foe| (it, *foe))).take(crate::decide::OPTION_LIMIT);
            let further =
                pairs.find(|pair| !blocks.contains(pair) && blockers.check(&[&blocks[..], &[*pair]].concat()).is_ok());
            blocks.extend(further);
            further.is_none()
        });
        blocks
    }
}
