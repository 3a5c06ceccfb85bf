//! The one mana planner, for legality, auto-tap and bots. It knows sources only as what they take, need and give.

use std::collections::{BTreeMap, BTreeSet};

use rummage_model::ManaType;
use smallvec::SmallVec;

use super::MANA_LIMIT;
use super::mana_due::{ManaDue, Pip};
use super::matching::{Costs, Unit, total};
use super::needs::{Consumable, Need};
use super::search::Search;
use crate::ObjectId;

/// In place of what a unit pays, for mana that has terms. What those allow depends on the mana due.
pub(super) const RESTRICTED: Costs = 0;

/// One way to use a source.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Yield {
    /// The object whose ability it is.
    pub by: ObjectId,
    pub takes: SmallVec<[Pip; 2]>,
    /// Which cost `takes` is, to mana that has terms.
    pub cost: Costs,
    pub needs: Vec<Need>,
    pub gives: SmallVec<[Unit; 2]>,
}

impl Yield {
    pub fn gain(&self) -> u32 {
        total(&self.gives).saturating_sub(self.takes.len() as u32)
    }
}

/// A way that may be used for one mana due.
#[derive(Clone, Copy)]
pub(super) struct Usable<'a> {
    /// Its number among all the player's ways.
    pub number: usize,
    pub mana: &'a Yield,
    /// What its restricted mana may be spent on.
    pub restricted: Costs,
}

impl Usable<'_> {
    pub fn gives(self) -> impl Iterator<Item = Unit> + Clone {
        let pays = move |unit: &Unit| if unit.pays == RESTRICTED { self.restricted } else { unit.pays };
        self.mana.gives.iter().map(move |unit| Unit { pays: pays(unit), ..*unit })
    }
}

/// What can be used once, in one of its ways. An ability that can be repeated is several of these, side by side.
#[derive(Clone)]
pub(super) struct Source<'a> {
    /// What each of its ways uses up, and no other source is built on.
    pub slot: Option<Consumable>,
    /// Using it removes a permanent whose own ability may have to come first.
    pub waits: bool,
    /// Those that gain most come first.
    pub options: SmallVec<[Usable<'a>; 2]>,
}

impl<'a> Source<'a> {
    /// Whether it matters when the way is used.
    pub fn is_ordered(&self, option: Usable) -> bool {
        self.waits || !option.mana.takes.is_empty()
    }

    pub fn best_gain(&self) -> u32 {
        self.options.first().map_or(0, |option| option.mana.gain())
    }

    /// Other than the slot.
    pub fn needs(&self, option: Usable<'a>) -> impl Iterator<Item = &'a Need> + use<'a> {
        let slot = self.slot;
        option.mana.needs.iter().filter(move |need| !matches!(need, Need::Amount { of, .. } if Some(*of) == slot))
    }

    fn repeats(&self, earlier: &Source) -> bool {
        let number = |it: &Source| it.options.first().map(|option| option.number);
        self.slot.is_none() && earlier.slot.is_none() && number(self) == number(earlier)
    }
}

#[derive(Clone, Default)]
pub(super) struct Supply<'a> {
    pub pool: Vec<Unit>,
    pub sources: Vec<Source<'a>>,
    /// What the rest of the cost needs.
    pub demands: &'a [Need],
}

/// Use this way.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Use {
    pub option: usize,
    pub slot: Option<Consumable>,
    /// It must keep its place among the others that must, after all that need not.
    pub is_ordered: bool,
    /// Each with whether it is mana that has terms.
    pub spend: Vec<(ManaType, bool)>,
    pub make: Vec<ManaType>,
    /// For each of its needs that is a choice.
    pub picks: Vec<Vec<Consumable>>,
}

pub(super) struct Plan {
    pub uses: Vec<Use>,
    /// By the uses, and by the rest of the cost.
    pub consumed: BTreeSet<Consumable>,
}

pub(super) enum Verdict<T> {
    Payable(T),
    Unpayable,
    /// The search was given up. The player may still try by hand.
    Unknown,
}

/// For each source, the others' claims on what it needs. Two with the same list and the same ways are interchangeable.
pub(super) type Conflicts = Vec<Vec<[usize; 3]>>;

impl<'a> Supply<'a> {
    /// No mana due larger than this can be paid.
    pub fn max_mana(&self) -> u32 {
        self.sources.iter().map(Source::best_gain).fold(total(&self.pool), u32::saturating_add).min(MANA_LIMIT)
    }

    /// A search that is given up denies the player nothing.
    pub fn may_pay(&self, mana_due: &ManaDue) -> bool {
        !matches!(self.search(mana_due, |_| ()), Verdict::Unpayable)
    }

    pub fn can_pay(&self, mana_due: &ManaDue) -> bool {
        matches!(self.search(mana_due, |_| ()), Verdict::Payable(()))
    }

    /// It may use more than the mana due needs; see `trim`.
    pub fn plan(&self, mana_due: &ManaDue) -> Option<Plan> {
        if let Verdict::Payable(plan) = self.search(mana_due, |search| search.plan()) { plan } else { None }
    }

    fn search<T>(&self, mana_due: &ManaDue, found: impl Fn(&Search) -> T) -> Verdict<T> {
        if mana_due.size() > self.max_mana() {
            return Verdict::Unpayable;
        }
        let (conflicts, mut work) = (self.conflicts(), 0);
        for (pips, generic) in mana_due.readings() {
            let mut search = Search::new(self, &conflicts, pips, generic, work);
            match search.run() {
                Verdict::Payable(()) => return Verdict::Payable(found(&search)),
                Verdict::Unknown => return Verdict::Unknown,
                Verdict::Unpayable => work = search.work,
            }
        }
        Verdict::Unpayable
    }

    /// Empty if nothing is wanted twice.
    fn conflicts(&self) -> Conflicts {
        const OTHER: usize = usize::MAX;
        let mut claims: BTreeMap<Consumable, SmallVec<[[usize; 3]; 1]>> = BTreeMap::new();
        let mut claim =
            |need: &Need, by| need.candidates().iter().for_each(|it| claims.entry(*it).or_default().push(by));
        self.demands.iter().enumerate().for_each(|(place, need)| claim(need, [OTHER, 0, place]));
        let is_repeat = |place: usize| place > 0 && self.sources[place].repeats(&self.sources[place - 1]);
        let originals = || self.sources.iter().enumerate().filter(|(place, _)| !is_repeat(*place));
        for (place, source) in originals() {
            for option in &source.options {
                source
                    .needs(*option)
                    .enumerate()
                    .for_each(|(number, need)| claim(need, [place, option.number, number]));
            }
        }
        for (place, source) in originals().filter(|(_, source)| !source.options.is_empty()) {
            if let Some(claims) = source.slot.and_then(|slot| claims.get_mut(&slot)) {
                claims.push([place, OTHER, 0]);
            }
        }
        if claims.values().all(|claims| claims.len() < 2) {
            return Conflicts::new();
        }
        let mut conflicts = Conflicts::with_capacity(self.sources.len());
        for (place, source) in self.sources.iter().enumerate() {
            if is_repeat(place) {
                conflicts.push(conflicts[place - 1].clone());
                continue;
            }
            let on = |it: &Consumable| claims.get(it).into_iter().flatten().filter(|by| by[0] != place).copied();
            let mut list: Vec<[usize; 3]> = source.slot.iter().flat_map(on).collect();
            for (rank, option) in source.options.iter().enumerate() {
                for need in
                    source.needs(*option).filter(|need| need.candidates().iter().any(|it| on(it).next().is_some()))
                {
                    match need {
                        Need::Amount { of, held: 1, .. } => list.extend(on(of).chain([[OTHER, OTHER, rank]])),
                        _ => list.push([place, OTHER, OTHER]),
                    }
                }
            }
            conflicts.push(list);
        }
        conflicts
    }

    /// Rules out each of these ways (or with `None`, a whole source) in turn, if the mana due can be paid without it.
    pub fn trim(&mut self, mana_due: &ManaDue, rather_not: &[(usize, Option<usize>)]) {
        let mut spare = self.max_mana().saturating_sub(mana_due.size());
        let mut batches = vec![rather_not];
        // Many go at once where they can, so that a wide board takes few searches.
        while let Some(batch) = batches.pop() {
            let is_needed = |(source, option): &(usize, Option<usize>)| {
                let source = &self.sources[*source];
                let others = source.options.iter().filter(|other| option.is_some_and(|option| option != other.number));
                source.best_gain() - others.map(|it| it.mana.gain()).max().unwrap_or(0) > spare
            };
            let first = batch.iter().position(|it| !is_needed(it));
            let Some(batch) = first.map(|first| &batch[first..]) else { continue };
            if !batch.iter().any(is_needed) && self.do_without(mana_due, batch) {
                spare = self.max_mana().saturating_sub(mana_due.size());
            } else if batch.len() > 1 {
                let (early, late) = batch.split_at(batch.len() / 2);
                batches.extend([late, early]);
            }
        }
    }

    /// Rules out all of these, if the mana due can be paid without them.
    pub fn do_without(&mut self, mana_due: &ManaDue, options: &[(usize, Option<usize>)]) -> bool {
        let before: SmallVec<[_; 4]> =
            options.iter().map(|(source, _)| self.sources[*source].options.clone()).collect();
        for (source, option) in options {
            self.sources[*source].options.retain(|other| option.is_some_and(|option| option != other.number));
        }
        let can_pay = self.can_pay(mana_due);
        if !can_pay {
            options.iter().zip(before).for_each(|((source, _), options)| self.sources[*source].options = options);
        }
        can_pay
    }
}

#[cfg(test)]
mod tests;
